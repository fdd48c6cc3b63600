// Sends a card's buttons without leaving the page.

const form = document.getElementById("act");

form.addEventListener("submit", async (event) => {
  const button = event.submitter;
  const holder = button.closest("[data-article]");
  if (!holder) return;
  event.preventDefault();
  holder.dataset.answered = "";
  const answer = await send(button, holder.matches(".card") ? "card" : "page");
  holder.querySelector(".outcome")?.remove();
  const actions = holder.querySelector(".actions");
  if (answer === null) {
    actions.insertAdjacentHTML("afterend", '<p class="outcome failed" role="alert">That did not reach the site. Check your connection and try again.</p>');
    return;
  }
  const hadFocus = holder.contains(document.activeElement) && document.activeElement !== holder;
  actions.outerHTML = answer;
  holder.querySelector(".outcome").setAttribute("role", "status");
  holder.classList.toggle("read", holder.querySelector(".done").ariaPressed === "true");
  if (hadFocus) holder.querySelector(`.actions .${button.classList[0]}`)?.focus();
});

async function send(button, place) {
  try {
    const body = new FormData(form, button);
    const reply = await fetch(button.formAction, { method: "POST", body, headers: { "X-In-Place": place }, redirect: "error" });
    return reply.ok ? await reply.text() : null;
  } catch {
    return null;
  }
}
