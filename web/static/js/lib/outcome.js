// A seat's result in words, the same on every screen.
import { t } from "./language.js";
import { money, shortMoney } from "./money.js";

export const actionOf = (net) => (net > 0 ? "pay" : net < 0 ? "take" : "push");
export const SIGNS = { pay: "▲", take: "▼", push: "=" };

/** Says what was paid or taken. */
export function paidText(net) {
  const amount = money(Math.abs(net));
  return net > 0 ? t("Paid {amount}", { amount }) : net < 0 ? t("Took {amount}", { amount }) : t("Push");
}

/** Describes a seat that is disputed, owed or dead, and otherwise returns null. `held` is why it is still open. */
export function exceptionText({ net, held, dead }) {
  const amount = money(net);
  if (held === "disputed") return t("Disputed");
  if (held === "owed") return net ? t("Paid {amount}, the rest is owed", { amount }) : t("Win is owed");
  if (held === "commission") return t("Paid {amount}, commission is owed", { amount });
  return dead && !net ? t("Dead hand") : null;
}

export const outcomeText = (seat) => exceptionText(seat) ?? paidText(seat.net);

/** Says why a settled wager's amount is not its stake times its odds: a cap, a meter or a short bank. */
export function wagerNotes({ uncapped, share, covered }) {
  return [
    uncapped !== undefined && t("Capped from {amount}", { amount: shortMoney(uncapped) }),
    share !== undefined && t("{amount} from the meter, less the stake", { amount: shortMoney(share) }),
    covered > 0 && t("The bank covers only {amount}", { amount: shortMoney(covered) }),
    covered === 0 && t("The bank has run out"),
  ].filter(Boolean);
}
