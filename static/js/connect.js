// A button beside each address and token, where the browser allows copying.

for (const input of navigator.clipboard ? document.querySelectorAll("input[readonly]") : []) {
  const row = Object.assign(document.createElement("div"), { className: "copyable" });
  const button = Object.assign(document.createElement("button"), { type: "button", textContent: "Copy" });
  button.addEventListener("click", async () => {
    input.select();
    await navigator.clipboard.writeText(input.value);
    button.textContent = "Copied";
    setTimeout(() => (button.textContent = "Copy"), 2000);
  });
  input.replaceWith(row);
  row.append(input, button);
}

// Reloading the answer to the form would make another token.
if (document.getElementById("secret")) history.replaceState(null, "", location.pathname);
