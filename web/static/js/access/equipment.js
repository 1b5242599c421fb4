import { post, request } from "../lib/api.js";
import { t } from "../lib/words.js";
import { confirm, done, onButtons, showOnce } from "./forms.js";

const url = (table, what) => `/api/tables/${table.id}/${what}`;

onButtons({
  async pair(table) {
    const { code } = await post(url(table, "pairing"));
    const advice = t("Within 10 minutes, open {address} on the tablet and type this.", { address: `${location.origin}/pair` });
    showOnce(t("Pairing code for {id}", table), code, advice);
  },
  unpair: (table) =>
    confirm(t("Unpair all"), t("Nobody can deal at {id} until a tablet is paired again.", table), () =>
      request("DELETE", url(table, "pairing")).then(done),
    ),
  token: (table) =>
    confirm(t("New agent token"), t("Any earlier token for {id} stops working.", table), async () => {
      const { token } = await post(url(table, "token"));
      showOnce(t("Agent token for {id}", table), token, t("Put it in the agent's settings file."));
    }),
  revoke: (table) =>
    confirm(t("Revoke the token"), t("The agent at {id} will no longer be heard.", table), () =>
      request("DELETE", url(table, "token")).then(done),
    ),
});
