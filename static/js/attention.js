// Tells the site how long a text was read, and which cards were on screen and passed over.

import { isMarked, remember, showMark } from "./marks.js";

const IDLE_AFTER_MS = 45_000;
const REPORT_EVERY_MS = 15_000;
const SEEN_AFTER_MS = 1_500;
const TICK_MS = 500;

let lastActive = performance.now();
for (const kind of ["scroll", "pointermove", "pointerdown", "keydown"]) {
  addEventListener(kind, () => (lastActive = performance.now()), { passive: true });
}

function report(content) {
  const body = new FormData(document.getElementById("act"));
  body.set("report", JSON.stringify(content));
  navigator.sendBeacon("/beacon/", body);
}

/** Calls back with the milliseconds since the last call, only while the page is visible and in use. */
function whileAttending(callback) {
  let last = performance.now();
  setInterval(() => {
    const now = performance.now();
    // A timer that fires late means that the device slept or the tab was frozen.
    if (!document.hidden && now - lastActive < IDLE_AFTER_MS) callback(Math.min(now - last, 2 * TICK_MS));
    last = now;
  }, TICK_MS);
}

function onLeaving(callback) {
  document.addEventListener("visibilitychange", () => document.hidden && callback());
  addEventListener("pagehide", callback);
}

function watchText(text) {
  let attended = 0;
  let reported = 0;
  let scroll = 0;
  function send() {
    // Each report marks the story read, which a reader who has just marked it unread does not want.
    if (attended === reported || (reported && !isMarked(text, "done"))) return;
    reported = attended;
    report({ ticket: text.dataset.ticket, dwell: Math.round(attended / 100) / 10, scroll });
    showMark(text, "done", true);
    remember(text);
  }
  whileAttending((elapsed) => {
    attended += elapsed;
    const { top, height } = text.getBoundingClientRect();
    scroll = Math.max(scroll, Math.min(100, Math.round((100 * (innerHeight - top)) / height)));
    if (!reported || attended - reported >= REPORT_EVERY_MS) send();
  });
  onLeaving(send);
}

function watchCards(cards) {
  const onScreen = new Set();
  const shownFor = new Map();
  const observer = new IntersectionObserver(
    (changes) => changes.forEach((change) => onScreen[change.intersectionRatio >= 0.6 ? "add" : "delete"](change.target)),
    { threshold: 0.6 },
  );
  for (const card of cards) {
    observer.observe(card);
    for (const kind of ["click", "auxclick"]) {
      card.addEventListener(kind, (event) => event.target.closest("a") && (card.dataset.answered = ""));
    }
  }
  whileAttending((elapsed) => onScreen.forEach((card) => shownFor.set(card, (shownFor.get(card) ?? 0) + elapsed)));
  onLeaving(() => {
    const passed = cards.filter((card) => shownFor.get(card) >= SEEN_AFTER_MS && !("answered" in card.dataset) && !card.matches(".read"));
    passed.forEach((card) => (card.dataset.answered = ""));
    if (passed.length) report({ passed: passed.map((card) => Number(card.dataset.article)) });
  });
}

if ("wantsZone" in document.getElementById("act").dataset) report({ zone: Intl.DateTimeFormat().resolvedOptions().timeZone });

const text = document.querySelector("[data-ticket]");
if (text) watchText(text);
watchCards([...document.querySelectorAll("[data-counts-skips] .card:not(.read)")]);

for (const link of document.querySelectorAll("[data-visit]")) {
  for (const kind of ["click", "auxclick"]) {
    link.addEventListener(kind, (event) => event.button < 2 && report({ visited: Number(link.dataset.visit) }));
  }
}
