// What every page does: signing out.
import { request } from "./http.js";

export async function signOut() {
  try {
    await request("DELETE", "/api/session");
  } catch (refused) {
    if (refused.code !== "signed_out") throw refused;
  }
  location.assign("/signin");
}

document.getElementById("sign-out")?.addEventListener("click", () => {
  signOut().catch((refused) => alert(refused.message));
});
