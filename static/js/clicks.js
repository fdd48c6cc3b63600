// A double click sends a form once. Twice would undo a Save, or spend an invitation and then find it used.
document.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("button")?.form) event.preventDefault();
});
