// What one seat is due. Pay and take differ in word, sign and shape as well as in colour.
import { classes, html } from "../lib/html.js";
import { money, shortMoney } from "../lib/money.js";
import { Chips } from "../lib/pieces.js";
import { t } from "../lib/words.js";

const actionOf = (net) => (net > 0 ? "pay" : net < 0 ? "take" : "push");
const SIGNS = { pay: "▲", take: "▼", push: "=" };
const verb = (net) => ({ pay: t("Pay"), take: t("Take"), push: t("Push") })[actionOf(net)];

export const due = (net) => (net ? `${verb(net)} ${money(Math.abs(net))}` : verb(net));

/** What changed hands, once it has. */
export function done(net) {
  const amount = money(Math.abs(net));
  return { pay: t("Paid {amount}", { amount }), take: t("Took {amount}", { amount }), push: t("Push") }[actionOf(net)];
}

function Verdict({ net, held }) {
  const amount = money(Math.abs(net));
  return html`<span class=${classes("verdict", actionOf(net), held && "held")} style=${{ "--digits": amount.length }}>
    <span><span aria-hidden="true">${SIGNS[actionOf(net)]}</span> ${verb(net)}</span> ${net !== 0 && html`<b>${amount}</b>`}
  </span>`;
}

/** A payout that is `held` awaits approval. */
export function Payout({ payout, held }) {
  return html`<${Verdict} net=${payout.net} held=${held} />
    <span class="wagers">${payout.wagers.map((wager) => html`<${Wager} ...${wager} />`)}</span>
    <span class="why">${payout.why}</span>`;
}

function Wager({ label, stake, net, commission, uncapped, chips }) {
  return html`<span class=${`wager ${actionOf(net)}`}>
    <span class="line">
      <span>${label}${stake > 0 && `\u00a0${shortMoney(stake)}`}</span>
      <b>${verb(net)} ${net !== 0 && shortMoney(Math.abs(net))}</b>
    </span>
    ${commission > 0 && html`<small>${t("Commission {amount}", { amount: money(commission) })}</small>`}
    ${uncapped !== undefined && html`<small class="capped">${t("Capped from {amount}", { amount: shortMoney(uncapped) })}</small>`}
    ${chips.length > 0 && html`<${Chips} stacks=${chips} />`}
  </span>`;
}
