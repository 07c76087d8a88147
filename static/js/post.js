/** Posts with the page's own token. Gives null if the network fails. @param {string} url @param {BodyInit} body */
export function post(url, body) {
  const token = document.querySelector("[name=csrfmiddlewaretoken]")?.getAttribute("value") ?? "";
  const headers = { "X-CSRFToken": token };
  return fetch(url, { method: "POST", body, headers, keepalive: true }).catch(() => null);
}
