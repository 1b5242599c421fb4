// The Games pages that the server renders. This waits for a check, lists drafts and sends a decision.
import { command } from "../lib/commands.js";
import { handleRefusal, signInAgain, sleep } from "../lib/http.js";
import { html, render, t } from "../lib/ui.js";
import { editedDrafts } from "./drafts.js";
import { drawHands } from "./pieces.js";

const ASK_EVERY_MS = 1500;
const review = document.getElementById("review");
const decision = document.getElementById("decision");

async function fetchReview() {
  const response = await fetch(location.href, { headers: { "X-Unattended": "1" } }).catch(() => null);
  if (response?.redirected) return signInAgain();
  if (!response?.ok) return;
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html").getElementById("review");
  // Replacing a part that is still pending would close whatever the reader has opened in it.
  if (!fresh.querySelector("[data-pending]") || !review.querySelector("[data-pending]")) review.replaceChildren(...fresh.childNodes);
}

async function finishReview() {
  for (;;) {
    const pending = Boolean(review.querySelector("[data-pending]"));
    drawHands(review);
    document.querySelector("[data-print]")?.toggleAttribute("disabled", pending);
    document.querySelector('[data-send="approve_profile"]')?.toggleAttribute("disabled", !document.getElementById("reviewed"));
    if (!pending) return;
    await sleep(ASK_EVERY_MS);
    await fetchReview();
  }
}

async function decide(type) {
  const reviewed = document.getElementById("reviewed")?.dataset;
  const fields = {
    approve_profile: () => ({ digest: reviewed.digest, versions: reviewed.versions.split(" ").map(Number) }),
    reject_profile: () => ({ reason: decision.elements.reason.value.trim() }),
  }[type]?.();
  decision.inert = true;
  try {
    await command(null, { type, proposal: Number(decision.dataset.proposal), ...fields });
    scrollTo(0, 0);
    location.reload();
  } catch (refused) {
    decision.querySelector(".problem").textContent = handleRefusal(refused);
    decision.inert = false;
    if (refused.code === "stale") await fetchReview().then(finishReview);
  }
}

function Drafts({ drafts }) {
  return html`<section class="card">
    <h2>${t("Your drafts in this browser")}</h2>
    <ul>${drafts.map(([digest, { title }]) => html`<li><a href=${`/games/profiles/${digest}/copy`}>${title}</a></li>`)}</ul>
  </section>`;
}

if (review) finishReview();

decision?.addEventListener("submit", (event) => {
  event.preventDefault();
  decide("reject_profile");
});
for (const button of document.querySelectorAll('[data-send][type="button"]')) {
  button.addEventListener("click", () => decide(button.dataset.send));
}

const list = document.getElementById("drafts");
if (list && editedDrafts().length) render(html`<${Drafts} drafts=${editedDrafts()} />`, list);
else list?.remove();
