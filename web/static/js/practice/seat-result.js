// One seat's settlement with its reasons, for the calculator and the trainer.
import { money, shortMoney } from "../lib/money.js";
import { actionOf, SIGNS, wagerNotes } from "../lib/outcome.js";
import { html, t } from "../lib/ui.js";

export function amountDue(net) {
  const amount = money(Math.abs(net));
  return { pay: t("Pay {amount}", { amount }), take: t("Take {amount}", { amount }), push: t("Push") }[actionOf(net)];
}

export function SeatResult({ net, why, wagers }) {
  return html`<div class="result">
    <p class=${`due ${actionOf(net)}`}><span aria-hidden="true">${SIGNS[actionOf(net)]}</span> ${amountDue(net)}</p>
    <p class="reason">${why}</p>
    <table><tbody>${wagers.map(wagerRow)}</tbody></table>
  </div>`;
}

function wagerRow({ label, stake, net, commission, ...more }) {
  return html`<tr>
    <th scope="row">${label} ${stake > 0 && shortMoney(stake)}
      ${commission > 0 && html`<small>${t("Commission {amount}", { amount: money(commission) })}</small>`}
      ${wagerNotes(more).map((note) => html`<small>${note}</small>`)}
    </th>
    <td class="number">${amountDue(net)}</td>
  </tr>`;
}
