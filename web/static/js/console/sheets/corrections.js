// Making the record match the felt, until the round is paid.
import { html, useState } from "../../lib/html.js";
import { Hand } from "../../lib/pieces.js";
import { t } from "../../lib/words.js";
import { Key } from "../key.js";
import { Options } from "../options.js";
import { Pad } from "../pad.js";
import { placeOf, seatName, spotName } from "../places.js";
import { SplitPicker } from "../split.js";
import { NO_STAKES, StakesEditor } from "../stakes.js";
import { useTable } from "../table.js";
import { PickSheet, Sheet, useClosingTap } from "./sheet.js";

export function CorrectStake() {
  const { round } = useTable();
  const tap = useClosingTap();
  const [seat, setSeat] = useState(null);
  const [draft, setDraft] = useState(null);
  if (!seat) {
    return html`<${PickSheet} title=${t("Whose stake is wrong?")} among=${round.wagers[0].seats} label=${seatName} onPick=${setSeat} />`;
  }
  const { bets, marks, tips } = round.seats.find((each) => each.seat === seat) ?? NO_STAKES;
  return html`<${Sheet} wide title=${t("Seat {seat}: what is on the felt?", { seat })}>
    <div class="stack">
      <${StakesEditor} seat=${seat} stakes=${draft ?? { bets, marks, tips }} onChange=${setDraft} />
      <${Key} class="primary" keys="Enter" disabled=${!draft} onTap=${() => tap("correct_stakes", { seat, stakes: draft })}>
        ${t("Correct the stake")}
      <//>
    </div>
  <//>`;
}

export function CorrectDecision() {
  const { round } = useTable();
  const tap = useClosingTap();
  const [wrong, setWrong] = useState(null);
  if (!wrong) {
    const all = round.seats.flatMap(({ seat, decisions }) => decisions.map((decision) => ({ seat, ...decision })));
    const label = ({ seat, label }) => `${seatName(seat)}: ${label}`;
    // Two digits each: the seat, then which of its decisions.
    const keys = (each) => `${each.seat}${all.filter(({ seat }) => seat === each.seat).indexOf(each) + 1}`;
    return html`<${PickSheet} title=${t("Which decision is wrong?")} among=${all} label=${label} keys=${keys} onPick=${setWrong} />`;
  }
  const { seat, key, options } = wrong;
  return html`<${Sheet} wide title=${t("Seat {seat}: what was decided?", { seat })}>
    <${Options} seat=${seat} options=${options} onChoice=${(choice) => tap("correct_decision", { of: key, seat, choice })} />
  <//>`;
}

/** Asks which of the places that pass `test` is meant, then shows `children(place)` in a sheet. */
function AtPlace({ question, title, test, children }) {
  const { round } = useTable();
  const [name, setName] = useState(null);
  const place = placeOf(round, name);
  if (place && test(place)) {
    return html`<${Sheet} key="correct" wide title=${title}>${children(place)}<//>`;
  }
  const places = round.places.filter(test).sort((a, b) => a.place.localeCompare(b.place));
  const label = ({ spot, faces }) => html`${spotName(spot)}<${Hand} faces=${faces} />`;
  return html`<${PickSheet} title=${question} among=${places} label=${label} onPick=${(each) => setName(each.place)} />`;
}

export function CorrectEntry() {
  const { close } = useTable();
  return html`<${AtPlace} question=${t("Which hand is wrong?")} title=${t("Enter the hand as it lies")} test=${({ faces }) => faces}>
    ${(place) => html`<${Pad} afresh place=${place} onEntered=${close} />`}
  <//>`;
}

export function CorrectSplit() {
  const { close } = useTable();
  return html`<${AtPlace} question=${t("Which hand is set another way?")} title=${t("Tap the low hand")}
    test=${({ split }) => split?.settable}>
    ${(place) => html`<${SplitPicker} place=${place} onDone=${close} />`}
  <//>`;
}
