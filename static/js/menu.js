import "./clicks.js";

// A <details> menu stays open until its own button is pressed; people expect it to go sooner.

const menu = document.querySelector(".menu");
document.addEventListener("click", (event) => menu.contains(event.target) || (menu.open = false));
document.addEventListener("keydown", (event) => event.key === "Escape" && (menu.open = false));

// On a phone the sections scroll sideways, and the current one may start out of sight.
const section = document.querySelector(".sections [aria-current]");
section?.parentElement.scrollTo({ left: section.offsetLeft - innerWidth / 2 + section.offsetWidth / 2 });
