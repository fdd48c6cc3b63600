// Gives each weight a slider, and applies a preset without reloading the page.

function set(box, value) {
  box.value = value;
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

for (const box of document.querySelectorAll(".slider input")) {
  const slider = Object.assign(document.createElement("input"), { type: "range", min: 0, max: box.max, step: 0.1 });
  slider.value = box.value;
  slider.ariaLabel = `${box.labels[0].textContent} slider`;
  box.before(slider);
  box.addEventListener("input", () => (slider.value = box.value));
  slider.addEventListener("input", () => {
    // A and B are 0 or at least 1, so the slider steps over what lies between.
    const skips = ["a", "b"].includes(box.name) && slider.value > 0 && slider.value < 1;
    if (skips) slider.value = slider.value < Number(box.value) ? 0 : 1;
    box.value = slider.value;
  });
}

for (const preset of document.querySelectorAll("[name=preset]")) {
  preset.addEventListener("click", (event) => {
    event.preventDefault();
    set(preset.form.elements.a, preset.dataset.a);
    set(preset.form.elements.b, preset.dataset.b);
  });
}
