// What every page does: signing out, and changing language.
import { leaveFor, request } from "./http.js";

export async function signOut() {
  try {
    await request("DELETE", "/api/session");
  } catch (refused) {
    if (refused.code !== "signed_out") throw refused;
  }
  leaveFor("/signin");
}

document.getElementById("sign-out")?.addEventListener("click", () => {
  signOut().catch((refused) => alert(refused.message));
});

/** [tag, name] of each language but the page's own. */
export const OTHER_LANGUAGES = Object.entries(JSON.parse(document.getElementById("other-languages").textContent));

export async function changeLanguage(language) {
  await request("POST", "/api/language", { language });
  location.reload();
}

for (const button of document.querySelectorAll("[data-language]")) {
  button.addEventListener("click", () => changeLanguage(button.dataset.language).catch((refused) => alert(refused.message)));
}
