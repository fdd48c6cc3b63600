// The Back button shows a page as it was first served. This keeps its Read and Saved buttons true.

const LABELS = { done: ["Mark read", "Read"], save: ["Save", "Saved"] };

export function isMarked(holder, kind) {
  return holder.querySelector(`.actions .${kind}`).ariaPressed === "true";
}

export function showMark(holder, kind, on) {
  const button = holder.querySelector(`.actions .${kind}`);
  button.ariaPressed = on;
  button.textContent = LABELS[kind][Number(on)];
  button.formAction = button.formAction.replace(/\/(?:un)?(read|save)\//, on ? "/un$1/" : "/$1/");
  if (kind === "done") holder.classList.toggle("read", on);
}

export function remember(holder) {
  sessionStorage.setItem(holder.id, Object.keys(LABELS).filter((kind) => isMarked(holder, kind)));
}

addEventListener("pageshow", (event) => {
  const cameBack = event.persisted || performance.getEntriesByType("navigation")[0]?.type === "back_forward";
  for (const holder of document.querySelectorAll("[data-article]")) {
    const marks = sessionStorage.getItem(holder.id);
    if (marks === null) continue;
    if (cameBack) Object.keys(LABELS).forEach((kind) => showMark(holder, kind, marks.includes(kind)));
    else remember(holder);
  }
});
