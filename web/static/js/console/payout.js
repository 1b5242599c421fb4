// Shows what one seat is due. Pay and take differ in word, sign and shape as well as in colour.
import { money, shortMoney } from "../lib/money.js";
import { actionOf, outcomeText, paidText, SIGNS, wagerNotes } from "../lib/outcome.js";
import { classes, html, t, useLayoutEffect } from "../lib/ui.js";
import { Chips } from "../pieces/index.js";
import { useTable } from "./table-state.js";

const verb = (net) => ({ pay: t("Pay"), take: t("Take"), push: t("Push") })[actionOf(net)];

export const dueText = (net) => (net ? `${verb(net)} ${money(Math.abs(net))}` : verb(net));

export const noteText = ({ paid, withheld }) =>
  withheld ? outcomeText({ net: paid, held: withheld }) : t("Mispay: {paid}", { paid: paid ? paidText(paid) : t("Nothing changed hands") });

function Verdict({ net, held }) {
  const amount = money(Math.abs(net));
  return html`<span class=${classes("verdict", actionOf(net), held && "held")} style=${{ "--digits": amount.length }}>
    <span><span aria-hidden="true">${SIGNS[actionOf(net)]}</span> ${verb(net)}</span> ${net !== 0 && html`<b>${amount}</b>`}
  </span>`;
}

/** A payout that is `held` awaits approval. At a `disputed` seat no chips move. */
export function Payout({ payout, held, disputed }) {
  const dead = useTable().round.seats.some(({ seat, dead }) => dead && seat === payout.seat);
  const instead = disputed ? t("Disputed") : dead && t("Give back");
  return html`${instead ? html`<span class="verdict push">${instead}</span>` : html`<${Verdict} net=${payout.net} held=${held} />`}
    <span class="wagers">${payout.wagers.map((wager) => html`<${Wager} ...${wager} dead=${dead} />`)}</span>
    <span class="why">${payout.why}</span>`;
}

function Wager({ label, stake, net, commission, prepaid, chips, dead, ...more }) {
  return html`<span class=${`wager ${actionOf(net)}`}>
    <span class="line">
      <span class="named"><span class="title">${label}</span>${stake > 0 && `\u00a0${shortMoney(stake)}`}</span>
      <b>${dead ? t("Give back") : verb(net)} ${net !== 0 && shortMoney(Math.abs(net))}</b>
    </span>
    ${prepaid > 0 && html`<small>${t("Commission {amount} prepaid", { amount: money(prepaid) })}</small>`}
    ${commission > 0 && !prepaid && html`<small>${t("Commission {amount}", { amount: money(commission) })}</small>`}
    ${wagerNotes(more).map((note) => html`<small class="capped">${note}</small>`)}
    ${chips.length > 0 && html`<${Chips} stacks=${chips} />`}
  </span>`;
}

const LARGEST_PX = 20;
const LEGIBLE_PX = 14;
const SMALLEST_PX = 11;
// What a seat that is too full tries to do without, in turn. The hands are on the real felt, and a tap shows the rest.
const SPARED = ["hands", "hands long-titles", "hands long-titles why", "hands long-titles chips", "hands long-titles why chips"];
// A seat must be about this many ems wide for its lines to fit.
const EMS_ACROSS = 8.5;

/** Makes the payouts as large as the fullest seat allows, so that none is cut off. */
export function useFittedPayout() {
  useLayoutEffect(() => {
    const felt = document.querySelector(".felt");
    // The felt's size changes with notices and with the window.
    const watcher = new ResizeObserver(() => fit(felt));
    watcher.observe(felt);
    fit(felt);
    return () => watcher.disconnect();
  });
}

function fit(felt) {
  const seats = [...felt.querySelectorAll("button.seat")];
  const largest = Math.min(LARGEST_PX, Math.floor(seats[0].clientWidth / EMS_ACROSS));
  const overflowing = () => seats.filter((seat) => seat.scrollHeight > seat.clientHeight);
  for (const seat of seats) seat.dataset.without = "";
  for (const parts of [...SPARED, null]) {
    for (let size = Math.max(largest, LEGIBLE_PX); size >= (parts ? LEGIBLE_PX : SMALLEST_PX); size--) {
      felt.style.setProperty("--words", `${size}px`);
      if (!overflowing().length) return;
    }
    if (parts) for (const seat of overflowing()) seat.dataset.without = parts;
  }
}
