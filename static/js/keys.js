// The keyboard shortcuts that other feed readers have taught people.

const cards = [...document.querySelectorAll(".card")];
const openStory = document.querySelector("[data-article]:not(.card)");
let current = null;

function select(card) {
  current?.classList.remove("current");
  current = card;
  card.classList.add("current");
}

/** From an open story to its neighbour on the list that it came from. Back still leads to that list. */
function turnPage(by) {
  const listed = JSON.parse(sessionStorage.getItem("list")) ?? [];
  const place = listed.findIndex(({ id }) => id === openStory.id);
  if (place >= 0 && listed[place + by]) location.replace(listed[place + by].href);
}

function step(by) {
  if (openStory) return turnPage(by);
  const firstInView = () => cards.find((card) => card.getBoundingClientRect().top >= 0) ?? cards.at(-1);
  const card = current ? cards[cards.indexOf(current) + by] : firstInView();
  if (card) {
    select(card);
    card.focus({ preventScroll: true });
    card.scrollIntoView({ block: "nearest" });
  } else if (by > 0) {
    document.querySelector("a[rel=next]")?.click();
  }
}

function press(selector) {
  (current ?? openStory)?.querySelector(selector)?.click();
}

function search() {
  const box = [...document.querySelectorAll("input[name=q]")].findLast((input) => input.offsetParent);
  if (box) box.focus();
  else location.assign("/search/");
}

/** It only goes to the button, so that one slip of a finger puts nothing away. */
function offerToMarkAll() {
  const button = document.querySelector(".mark-all");
  button?.closest("details")?.setAttribute("open", "");
  button?.focus();
}

const SHORTCUTS = {
  j: () => step(1),
  k: () => step(-1),
  o: () => current && press("h2 a"),
  v: () => press("[data-visit]"),
  s: () => press(".save"),
  m: () => press(".done"),
  A: offerToMarkAll,
  "+": () => press(".more"),
  "-": () => press(".less"),
  "/": search,
  "?": () => document.getElementById("keys").showModal(),
};
Object.assign(SHORTCUTS, { n: SHORTCUTS.j, p: SHORTCUTS.k, f: SHORTCUTS.s });

if (matchMedia("(hover: hover)").matches) {
  const help = Object.assign(document.createElement("button"), { className: "plain", textContent: "Keyboard shortcuts", onclick: SHORTCUTS["?"] });
  document.querySelector(".menu hr:last-of-type").before(help);
}

document.addEventListener("keydown", (event) => {
  const typing = event.target.closest("input, textarea, select, dialog");
  if (typing || event.ctrlKey || event.metaKey || event.altKey || !Object.hasOwn(SHORTCUTS, event.key)) return;
  event.preventDefault();
  SHORTCUTS[event.key]();
});

// So that j goes on from the story that was opened, after the Back button.
const opened = cards.find((card) => card.id === history.state?.opened);
if (opened) select(opened);

for (const card of cards) {
  card.addEventListener("click", (event) => {
    if (!event.target.closest("a")) return;
    if (card === current) history.replaceState({ opened: card.id }, "");
    sessionStorage.setItem("list", JSON.stringify(cards.map((each) => ({ id: each.id, href: each.querySelector("h2 a").href }))));
  });
  card.addEventListener("focusin", (event) => event.target.matches(":focus-visible") && select(card));
}
