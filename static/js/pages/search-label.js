/** Django labels the console's search box with an icon alone. Its button has the word. */

const word = document.querySelector("#changelist-search [type=submit]")?.getAttribute("value");
if (word) document.querySelector("#searchbar")?.setAttribute("aria-label", word);
