// The trainer's payout question: the learner types the amount, then chooses pay, take or push.
import { Numpad } from "../components/numpad.js";
import { money, shortMoney } from "../lib/money.js";
import { seatName, spotName, spotOf } from "../lib/places.js";
import { classes, html, t, useState } from "../lib/ui.js";
import { Die, Hand } from "../pieces/index.js";
import { amountDue, SeatResult } from "../practice/seat-result.js";
import { useKeyboard } from "./keyboard.js";

const ACTIONS = { "+": "pay", "-": "take", "*": "push" };

export function PayoutQuestion({ question, marked, onAnswer, onProblem }) {
  const spots = [...new Set([...question.hands.map(({ place }) => spotOf(place)), ...question.seats.map(({ seat }) => `${seat}`)])];
  // The house's pieces first, and the seat in question last.
  spots.sort((a, b) => (Number(a) || 0) - (Number(b) || 0));
  return html`
    <h2 class="prompt">${t("{seat}: pay, take or push?", { seat: seatName(question.seat) })}</h2>
    ${(question.dice || question.meters.length > 0) && html`<div class="row givens">
      ${question.dice?.map((value) => html`<${Die} value=${value} />`)}
      ${question.meters.map(({ label, level }) => html`<span class="badge">${t("{meter}: the meter stands at {level}", { meter: label, level: money(level) })}</span>`)}
    </div>`}
    <div class="to-pay">
      <div class=${`hands of-${spots.length}`}>${spots.map((spot) => html`<${SpotInQuestion} spot=${spot} question=${question} others=${marked?.payout.others} />`)}</div>
      ${marked
        ? html`<div class="card stack">
            ${!marked.right && html`<p class="bad">${t("You said: {stated}", { stated: amountDue(marked.stated) })}</p>`}
            <${SeatResult} ...${marked.payout} />
          </div>`
        : html`<${AnswerPad} onAnswer=${onAnswer} onProblem=${onProblem} />`}
    </div>`;
}

function SpotInQuestion({ spot, question, others = [] }) {
  const why = others.find((each) => `${each.seat}` === spot)?.why;
  const seat = question.seats.find((each) => `${each.seat}` === spot);
  const places = question.hands.filter(({ place }) => spotOf(place) === spot);
  // Places at one spot lie together, but for a bought card, which takes another's place, and where a rule tells them apart.
  const labels = { bought: t("bought card"), ...(question.apart && { drawn: t("drawn"), up: t("up card") }) };
  const labelOf = ({ place }) => labels[place.split(":")[1]];
  const dealt = places.filter((each) => !labelOf(each));
  const parts = dealt.length > 1 ? [dealt.flatMap((each) => each.parts.flat())] : (dealt[0]?.parts ?? []);
  return html`<div class=${classes("laid", seat?.seat === question.seat && "asked")}>
    <h3>${spotName(spot)}</h3>
    <div class="row">
      ${parts.map((part) => html`<${Hand} faces=${part} />`)}
      ${places.filter(labelOf).map((each) => html`${labelOf(each)} <${Hand} faces=${each.parts[0]} />`)}
    </div>
    ${seat && html`<div class="row stakes">
      ${seat.stakes.map(({ label, stake }) => html`<span>${label} <b>${shortMoney(stake)}</b></span>`)}
      ${seat.declared.map((words) => html`<span class="badge">${words}</span>`)}
      ${why && html`<small>${why}</small>`}
    </div>`}
  </div>`;
}

function AnswerPad({ onAnswer, onProblem }) {
  const [amount, setAmount] = useState("");
  const type = (change) => setAmount((text) => change(text).slice(0, 14));
  const state = (action) => (amount || action === "push" ? onAnswer({ action, amount }) : onProblem(t("Type the amount first.")));
  useKeyboard((key) => {
    if (/^[\d.]$/.test(key)) type((text) => text + key);
    else if (key === "Backspace" || key === "/") type((text) => text.slice(0, -1));
    else if (key in ACTIONS) state(ACTIONS[key]);
    else return false;
    return true;
  });
  const labels = { pay: t("Pay"), take: t("Take"), push: t("Push") };
  return html`<div class="statement">
    <p class="note">${t("All its wagers and fees, after commission")}</p>
    <output aria-label=${t("Amount")}>${amount}</output>
    <${Numpad} point onKey=${type} />
    <div class="actions">
      ${Object.entries(ACTIONS).map(
        ([key, action]) => html`<button type="button" class=${`due ${action}`} onClick=${() => state(action)}>${labels[action]}<kbd aria-hidden="true">${key}</kbd></button>`,
      )}
    </div>
  </div>`;
}
