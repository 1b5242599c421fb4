// Disputes, and correcting or voiding a round that has been paid.
import { html, useState } from "../../lib/html.js";
import { money } from "../../lib/money.js";
import { t } from "../../lib/words.js";
import { clockTime } from "../clock.js";
import { chosen, Net, netIn, netWords, Nothing, Pick, seatName, SeatPick, seatsOf, Select, Text, textIn } from "../fields.js";
import { Form, refuse } from "../form.js";

const bySecondSupervisor = ({ me }) => (me.role === "supervisor" ? t("A second supervisor must approve that.") : t("A supervisor must approve that."));
const seatsIn = (round) => Object.keys(round.paid).map(Number);
const NoRounds = () => html`<${Nothing}>${t("No round has been paid at this table.")}<//>`;

function movedWords(seat, net) {
  const values = { seat, amount: money(Math.abs(net)) };
  if (!net) return t("Nothing moves at seat {seat}.", values);
  return net > 0 ? t("Pay seat {seat} {amount}.", values) : t("Take {amount} from seat {seat}.", values);
}

function RoundPick({ desk, rounds = desk.rounds, value, onPick }) {
  const words = ({ number, at }) => t("Round {number}, paid at {time}", { number, time: clockTime(at, desk.timezone) });
  return html`<${Select} label=${t("Round")} value=${value.number} options=${rounds.map((each) => [each.number, words(each)])}
    onPick=${(number) => onPick(rounds.find((each) => each.number === Number(number)))} />`;
}

export const disputeWords = ({ round, seat }) => t("Seat {seat} disputes round {round}", { seat, round });

/** Goes on with an open dispute, or starts one. */
export function Dispute({ view, dispute: given, ...task }) {
  const [dispute, setDispute] = useState(given === undefined ? (view.disputes[0] ?? null) : given);
  const options = [...view.disputes.map((each) => [each, disputeWords(each)]), [null, t("A new dispute")]];
  const which = given === undefined && view.disputes.length > 0 &&
    html`<${Pick} label=${t("Dispute")} options=${options} value=${dispute} onPick=${setDispute} />`;
  return html`<${dispute?.claim ? Ruling : Claim} key=${dispute && disputeWords(dispute)} ...${task} dispute=${dispute}>${which}<//>`;
}

function Claim({ desk, table, dispute, children }) {
  const [round, setRound] = useState(desk.rounds[0]);
  const [picked, setPicked] = useState(null);
  if (!round) return html`<${NoRounds} />`;
  const build = (fields) => {
    const about = dispute ?? { round: round.number, seat: chosen(round.paid[picked] === undefined ? null : picked, t("Choose the seat.")) };
    const claim = textIn(fields.claim);
    return { command: { type: "record_claim", round: about.round, seat: about.seat, claim }, says: `${disputeWords(about)}: ${claim}` };
  };
  return html`<${Form} table=${table} action=${t("Record the claim")} build=${build}>
    ${children}
    ${!dispute && html`<${RoundPick} desk=${desk} value=${round} onPick=${setRound} />
      <${SeatPick} seats=${seatsIn(round)} value=${picked} onPick=${setPicked} />`}
    <${Text} first name="claim" label=${t("What the player claims")} />
  <//>`;
}

function Ruling({ table, dispute, children }) {
  const { round, seat, due, paid, claim } = dispute;
  const build = async (fields) => {
    const [net, ruling] = [await netIn(fields.net), textIn(fields.ruling)];
    return { command: { type: "rule_on_dispute", round, seat, net, ruling }, says: `${movedWords(seat, net - paid)} ${ruling}` };
  };
  return html`<${Form} table=${table} action=${t("Record the ruling")} build=${build}>
    ${children}
    <p>${t("The claim: {claim}", { claim })}</p>
    <p class="muted">${t("By the record, seat {seat} {net}.", { seat, net: netWords(due) })} ${paid !== due && t("That has not been settled.")}</p>
    <${Net} name="net" label=${t("In all, the seat")} start=${due} />
    <${Text} first name="ruling" label=${t("The ruling")} />
  <//>`;
}

export function CorrectRound({ view, desk, table }) {
  const [number, setNumber] = useState(String(desk.rounds[0]?.number));
  if (!desk.rounds.length) return html`<${NoRounds} />`;
  const round = desk.rounds.find((each) => each.number === Number(number));
  const seats = round ? seatsIn(round) : seatsOf(view);
  const build = async (fields) => {
    if (!/^\d{1,9}$/.test(number.trim())) refuse(t("Type the round's number."));
    const paid = {};
    for (const seat of seats) paid[seat] = await netIn(fields[`net${seat}`], 0);
    const moves = seats.filter((seat) => paid[seat]).map((seat) => movedWords(seat, paid[seat]));
    if (!moves.length) refuse(t("Say what a seat is to be given, or what is to be taken from it."));
    const reason = textIn(fields.reason);
    return {
      command: { type: "correct_round", version: desk.versions.amendments, round: Number(number), paid, reason },
      says: `${t("Round {number} is corrected: {reason}.", { number, reason })} ${moves.join(" ")}`,
      signer: bySecondSupervisor(desk),
    };
  };
  const line = (seat) => {
    const label = round ? `${seatName(seat)} ${netWords(round.paid[seat])}` : seatName(seat);
    return html`<${Net} key=${seat} name=${`net${seat}`} label=${label} ways=${[t("Pay"), t("Take")]} />`;
  };
  return html`<${Form} table=${table} action=${t("Correct the round")} build=${build}>
    <${Text} label=${t("Round")} inputmode="numeric" value=${number} onInput=${(event) => setNumber(event.target.value)} />
    <p class="muted">${t("Give the chips that move now, between the tray and each seat.")}</p>
    ${seats.map(line)}
    <${Text} name="reason" label=${t("Reason")} />
  <//>`;
}

export function VoidPaidRound({ desk, table }) {
  const rounds = desk.rounds.filter(({ voided }) => !voided);
  const [round, setRound] = useState(rounds[0]);
  const [stays, setStays] = useState({});
  if (!round) return html`<${NoRounds} />`;
  const seats = seatsIn(round).filter((seat) => round.paid[seat]);
  const build = (fields) => {
    const [kept, reason] = [seats.filter((seat) => stays[seat]), textIn(fields.reason)];
    const moves = seats.map((seat) => movedWords(seat, stays[seat] ? 0 : -round.paid[seat]));
    return {
      command: { type: "void_paid_round", version: desk.versions.amendments, round: round.number, reason, kept },
      says: `${t("Round {number} is void: {reason}.", { number: round.number, reason })} ${moves.join(" ")}`,
      signer: bySecondSupervisor(desk),
    };
  };
  const pick = (each) => {
    setRound(each);
    setStays({});
  };
  const line = (seat) =>
    html`<${Pick} label=${movedWords(seat, -round.paid[seat])} value=${Boolean(stays[seat])}
      options=${[[false, t("Done")], [true, t("Cannot be done")]]} onPick=${(each) => setStays({ ...stays, [seat]: each })} />`;
  return html`<${Form} table=${table} action=${t("Void the round")} build=${build}>
    <${RoundPick} desk=${desk} rounds=${rounds} value=${round} onPick=${pick} />
    ${seats.map(line)}
    <${Text} name="reason" label=${t("Reason")} />
  <//>`;
}
