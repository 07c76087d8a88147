/** Gives each cell of the console's tables its column's name, for a phone to stack them under. */

for (const table of document.querySelectorAll("#result_list, .listing table")) {
  const names = [...table.querySelectorAll("thead th")].map((each) => each.textContent?.trim());
  for (const row of table.querySelectorAll("tbody tr"))
    [...row.children].forEach((cell, at) => cell.setAttribute("data-label", names[at] ?? ""));
  table.classList.add("is-labelled");
}
