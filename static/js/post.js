import { csrfToken } from "./site/once.js";

/** Gives null if the network fails. @param {string} url @param {BodyInit} body */
export function post(url, body) {
  const headers = { "X-CSRFToken": csrfToken() };
  return fetch(url, { method: "POST", body, headers, keepalive: true }).catch(() => null);
}
