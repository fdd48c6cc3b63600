// A button beside each address and token.

for (const input of document.querySelectorAll("input[readonly]")) {
  const row = Object.assign(document.createElement("div"), { className: "copyable" });
  const button = Object.assign(document.createElement("button"), { type: "button", textContent: "Copy" });
  button.addEventListener("click", async () => {
    input.select();
    // A site on plain HTTP, as on a home network, has only the older way.
    if (navigator.clipboard) await navigator.clipboard.writeText(input.value);
    else document.execCommand("copy");
    button.textContent = "Copied";
    setTimeout(() => (button.textContent = "Copy"), 2000);
  });
  input.replaceWith(row);
  row.append(input, button);
}

// Reloading the answer to the form would make another token.
if (document.getElementById("secret")) history.replaceState(null, "", location.pathname);
