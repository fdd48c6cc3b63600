// Long documents take seconds, so a form says that it is working, and cannot be sent twice.
for (const form of document.querySelectorAll("form[data-busy]")) {
  const button = form.querySelector("button");
  const label = button.textContent;
  form.addEventListener("submit", () => Object.assign(button, { disabled: true, textContent: form.dataset.busy }));
  addEventListener("pageshow", () => Object.assign(button, { disabled: false, textContent: label }));
}

const copy = document.querySelector("[data-copy]");
if (copy && navigator.clipboard) {
  copy.hidden = false;
  copy.addEventListener("click", async () => {
    const sentences = [...document.querySelectorAll(".cited a")].map(
      (cite) => `${cite.previousElementSibling.textContent} [${cite.textContent}]`,
    );
    const sources = [...document.querySelectorAll(".document-sources li")].map((source, index) =>
      `[${index + 1}] ${source.querySelector("a").textContent} ${source.querySelector("[rel]")?.href ?? ""}`.trim(),
    );
    await navigator.clipboard.writeText([...sentences, "", ...sources].join("\n"));
    copy.textContent = "Copied";
  });
}
