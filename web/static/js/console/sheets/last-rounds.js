// The last five rounds, for a dispute.
import { html, useState } from "../../lib/html.js";
import { Die, Hand } from "../../lib/pieces.js";
import { t } from "../../lib/words.js";
import { Key, nth } from "../key.js";
import { done, due } from "../payout.js";
import { seatName, spotName } from "../places.js";
import { useFetched } from "./fetched.js";
import { Sheet } from "./sheet.js";

export function LastRounds() {
  const rounds = useFetched("rounds")?.rounds.toSorted((a, b) => b.number - a.number);
  const [shown, setShown] = useState(0);
  const tab = ({ number, at }, index) =>
    html`<${Key} class="two-lines" keys=${nth(index)} aria-pressed=${index === shown} onTap=${() => setShown(index)}>
      ${t("Round {number}", { number })}<small>${new Date(at).toLocaleTimeString(document.documentElement.lang, { timeStyle: "short" })}</small>
    <//>`;
  return html`<${Sheet} wide title=${t("Last rounds")}>
    ${rounds?.length === 0 && html`<p class="lead">${t("No round has been played here yet.")}</p>`}
    ${rounds?.length > 0 && html`<div class="keys">${rounds.map(tab)}</div>
      <div class="reading" tabindex="0" role="group" aria-label=${t("Round {number}", rounds[shown])}><${Past} ...${rounds[shown]} /></div>`}
  <//>`;
}

function Past({ voided, round, settlement, paid }) {
  if (!settlement) {
    return html`<p class="lead">${voided ? t("This round was void.") : t("Result only, unverified.")}</p>
      ${Object.entries(paid).map(([seat, net]) => html`<p>${seatName(seat)}: ${done(net)}</p>`)}`;
  }
  const row = (name, pieces, result, why) => html`<tr><th scope="row">${name}</th><td>${pieces}</td><td>${result}</td><td>${why}</td></tr>`;
  const seatRow = (result) => {
    const net = paid[result.seat];
    const mispay = net !== result.net && html`<small class="bad">${t("Mispay. Due: {due}", { due: due(result.net) })}</small>`;
    const played = round.seats.find(({ seat }) => seat === result.seat);
    return row(seatName(result.seat), hands(played, result), html`<b>${done(net)}</b>${mispay}`, result.why);
  };
  return html`<table class="past"><tbody>
    ${round.dice && row(t("Dice"), html`<span class="dice">${round.dice.map((value) => html`<${Die} value=${value} />`)}</span>`)}
    ${round.dealer && row(spotName("dealer"), hands(round.dealer, settlement.dealer), null, settlement.dealer?.rule)}
    ${round.community && row(spotName("community"), hands({ hand: round.community }))}
    ${settlement.seats.map(seatRow)}
  </tbody></table>`;
}

function hands(played, result) {
  const parts = result?.low && result.high ? [result.low, result.high] : [played.hand, played.bought];
  return html`<span class="keys">${parts.filter(Boolean).map((faces) => html`<${Hand} faces=${faces} />`)}</span>`;
}
