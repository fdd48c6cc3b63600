// Ticking a whole category at once, and counting what is ticked. The form works without this.

const form = document.getElementById("catalogue");
const submit = form.querySelector("[data-count]");
const label = submit.textContent;

function count() {
  const ticked = form.querySelectorAll("input:checked:enabled").length;
  submit.textContent = ticked ? `Add ${ticked} source${ticked === 1 ? "" : "s"}` : label;
}

for (const button of form.querySelectorAll("[data-tick]")) {
  const boxes = [...button.closest("fieldset").querySelectorAll("input:enabled")];
  button.hidden = !boxes.length;
  button.addEventListener("click", () => {
    const tick = boxes.some((box) => !box.checked);
    for (const box of boxes) box.checked = tick;
    count();
  });
}
form.addEventListener("change", count);
addEventListener("pageshow", count);
