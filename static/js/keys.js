// The keyboard shortcuts that other feed readers have taught people.

const cards = [...document.querySelectorAll(".card")];
let current = null;

function select(card) {
  current?.classList.remove("current");
  current = card;
  card.classList.add("current");
}

function step(by) {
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
  const holder = current ?? document.querySelector("[data-article]:not(.card)");
  holder?.querySelector(selector)?.click();
}

function search() {
  const box = [...document.querySelectorAll("input[name=q]")].findLast((input) => input.offsetParent);
  if (box) box.focus();
  else location.assign("/search/");
}

const SHORTCUTS = {
  j: () => step(1),
  k: () => step(-1),
  o: () => current && press("h2 a"),
  v: () => press("[data-visit]"),
  s: () => press(".save"),
  m: () => press(".done"),
  "+": () => press(".more"),
  "-": () => press(".less"),
  "/": search,
  "?": () => document.getElementById("keys").showModal(),
};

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
  card.addEventListener("click", (event) => event.target.closest("a") && card === current && history.replaceState({ opened: card.id }, ""));
  card.addEventListener("focusin", (event) => event.target.matches(":focus-visible") && select(card));
}
