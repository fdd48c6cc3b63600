// Sends a card's buttons without leaving the page.

import { isMarked, remember } from "./marks.js";

const form = document.getElementById("act");
// One at a time, so that the last answer shown is the latest.
let queue = Promise.resolve();

form.addEventListener("submit", (event) => {
  const button = event.submitter;
  const holder = button.closest("[data-article]");
  if (!holder) return;
  event.preventDefault();
  holder.dataset.answered = "";
  const headers = { "X-In-Place": holder.matches(".card") ? "card" : "page" };
  const request = new Request(button.formAction, { method: "POST", body: new FormData(form, button), headers, redirect: "manual" });
  queue = queue.then(() => send(request, holder, button.classList[0]));
});

async function send(request, holder, kind) {
  try {
    const reply = await fetch(request);
    if (reply.ok) show(holder, await reply.text(), kind);
    else if (reply.status >= 500) fail(holder, "The site could not do that. Try again in a moment.");
    else fail(holder, "This page is out of date, or you have been signed out. Reload it and try again.");
  } catch {
    fail(holder, "That did not reach the site. Check your connection and try again.");
  }
}

function show(holder, answer, kind) {
  const hadFocus = holder.contains(document.activeElement) && document.activeElement !== holder;
  holder.querySelector(".outcome")?.remove();
  holder.querySelector(".actions").outerHTML = answer;
  holder.querySelector(".outcome").setAttribute("role", "status");
  holder.classList.toggle("read", isMarked(holder, "done"));
  if (hadFocus) holder.querySelector(`.actions .${kind}`)?.focus();
  remember(holder);
}

function fail(holder, reason) {
  holder.querySelector(".outcome")?.remove();
  holder.querySelector(".actions").insertAdjacentHTML("afterend", `<p class="outcome failed" role="alert">${reason}</p>`);
}
