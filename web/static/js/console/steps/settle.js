// The payout, under each seat and numbered in the order of settlement.
import { html, useState } from "../../lib/html.js";
import { money } from "../../lib/money.js";
import { t } from "../../lib/words.js";
import { House } from "../felt.js";
import { useFittedPayout } from "../fit.js";
import { NextKey } from "../key.js";
import { done, due, Payout } from "../payout.js";
import { seatName } from "../places.js";
import { PaidForm } from "../sheets/paid.js";
import { Sheet } from "../sheets/sheet.js";
import { Stage } from "../stage.js";
import { useTable } from "../table.js";

const ORDINALS = [t("1st"), t("2nd"), t("3rd"), t("4th"), t("5th"), t("6th"), t("7th")];

export function Settle({ step }) {
  // The round cannot be settled as it stands, and the step says why.
  if (!step.payouts.length) return html`<${Stage} hints=${[t("Both are under More.")]} />`;
  const nets = Object.fromEntries(step.payouts.map(({ seat, net }) => [seat, net]));
  // A correction changes what is due, and so drops what was noted against the old amounts.
  return html`<${Paying} key=${JSON.stringify(nets)} step=${step} nets=${nets} />`;
}

function Paying({ step, nets }) {
  const { tap } = useTable();
  const [paid, setPaid] = useState(nets);
  const [opened, setOpened] = useState(null);
  useFittedPayout();
  const order = (seat) => step.payouts.findIndex((payout) => payout.seat === Number(seat));
  const under = (seat) =>
    seat in nets &&
    html`<span class="order">${ORDINALS[order(seat)]}</span>
      ${paid[seat] !== nets[seat] && html`<span class="tag alarm">${t("Mispay: {paid}", { paid: done(paid[seat]) })}</span>`}
      <${Payout} payout=${step.payouts[order(seat)]} held=${step.held} />
      ${step.tips[seat] && html`<span class="tag own">${t("{amount} of this seat's chips is your tip", { amount: money(step.tips[seat]) })}</span>`}`;
  const note = (net) => {
    setPaid({ ...paid, [opened]: net });
    setOpened(null);
  };
  const approving = step.payouts.map(({ seat, net }) => `${seatName(seat)}: ${due(net)}`).join(" · ");
  const mispaid = step.payouts.some(({ seat, net }) => paid[seat] !== net);
  const next = step.held
    ? html`<${NextKey} onTap=${() => tap("approve_payout", { nets }, { approving })}>${t("Get approval")}<//>`
    : html`<${NextKey} onTap=${() => tap("confirm_paid", { paid })}>${mispaid ? t("Confirm, with a mispay") : t("Paid as shown")}<//>`;
  const hint = step.held ? t("Pay nothing yet.") : t("Tap a seat if you paid a different amount.");
  return html`<${Stage} hints=${[hint]} dock="settle" felt=${{ compact: true, under, tappable: Object.keys(nets), onSpot: setOpened }}>
    <div class="controls"><${House} /></div>
    ${next}
    ${opened && html`<${Sheet} wide title=${seatName(opened)} onClose=${() => setOpened(null)}>
      <div class="payout-sheet">
        <div class="stack"><${Payout} payout=${step.payouts[order(opened)]} /></div>
        <${PaidForm} due=${nets[opened]} onPaid=${note} />
      </div>
    <//>`}
  <//>`;
}
