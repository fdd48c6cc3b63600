// Conveniences for the editors' pages, all of which work without them.

for (const form of document.querySelectorAll("[data-ticks]")) {
  const boxes = [...form.querySelectorAll("tbody [type=checkbox]")];
  const all = form.querySelector("[data-tick-all]");
  if (all) all.hidden = false;
  form.addEventListener("change", ({ target }) => {
    if (target === all) for (const box of boxes) box.checked = all.checked;
    form.querySelector("[data-ticked]").textContent = `${boxes.filter((box) => box.checked).length} ticked`;
  });
}

document.addEventListener("htmx:afterRequest", ({ target, detail }) => {
  if (detail.successful && target.matches("[data-once]")) target.remove();
});

let leaving = false;
addEventListener("pageshow", () => (leaving = false));

document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (key === "Enter" && target.dataset.submits) {
    // Left to itself, Enter would press the form's first button.
    event.preventDefault();
    target.form.querySelector(`button[value=${target.dataset.submits}]`).click();
  }
  if (target.closest("input, textarea, select") || event.ctrlKey || event.metaKey || event.altKey) return;
  const pressed = [...document.querySelectorAll("[data-key]")].find((each) => each.dataset.key === key);
  // A second key before the next article has arrived would file this one twice.
  if (pressed && !event.repeat && !leaving) {
    event.preventDefault();
    leaving = true;
    pressed.click();
  }
});
