// Players' numbers, leaving and changing seats, and tips.
import { html, useState } from "../../lib/html.js";
import { money } from "../../lib/money.js";
import { t } from "../../lib/words.js";
import { Amount, chosen, Nothing, Pick, SeatPick, seatsOf, stakeIn, Text } from "../fields.js";
import { Form } from "../form.js";

const seatChosen = (seat) => chosen(seat, t("Choose the seat."));

export function PlayerNumber({ view, table }) {
  const [seat, setSeat] = useState(null);
  const build = (fields) => {
    const player = fields.player.value.trim() || null;
    return {
      command: { type: "seat_player", seat: seatChosen(seat), player },
      says: player ? t("Seat {seat} is player {player}.", { seat, player }) : t("Seat {seat} has no number.", { seat }),
    };
  };
  const options = seatsOf(view).map((each) => [each, [each, view.players[each]].filter(Boolean).join(": ")]);
  return html`<${Form} table=${table} action=${t("Record the number")} build=${build}>
    <${Pick} label=${t("Seat")} options=${options} value=${seat} onPick=${setSeat} />
    <${Text} first name="player" maxlength="64" label=${t("Player's number, or nothing to take it off")} />
  <//>`;
}

export function LeaveSeat({ view, desk, table }) {
  const [seat, setSeat] = useState(null);
  const [to, setTo] = useState(null);
  if (!desk.taken.length) return html`<${Nothing}>${t("Every seat is empty.")}<//>`;
  const free = seatsOf(view).filter((each) => !desk.taken.includes(each));
  const build = () =>
    to
      ? { command: { type: "move_seat", seat: seatChosen(seat), to }, says: t("Seat {seat} has moved to seat {to}.", { seat, to }) }
      : { command: { type: "vacate_seat", seat: seatChosen(seat) }, says: t("Seat {seat} is empty.", { seat }) };
  return html`<${Form} table=${table} action=${to ? t("Move the seat") : t("Vacate the seat")} build=${build}>
    <${SeatPick} seats=${desk.taken} value=${seat} onPick=${setSeat} />
    <${Pick} label=${t("Goes to")} value=${to} onPick=${setTo} options=${[[null, t("Leaves the table")], ...free.map((each) => [each, each])]} />
  <//>`;
}

export function Tip({ view, desk, table }) {
  const [seat, setSeat] = useState(null);
  const build = async (fields) => {
    const amount = await stakeIn(fields.amount);
    return { command: { type: "tip", version: desk.versions.tips, amount, seat }, says: t("A tip of {amount}.", { amount: money(amount) }) };
  };
  return html`<${Form} table=${table} action=${t("Record the tip")} build=${build}>
    <${SeatPick} label=${t("Seat, if you know it")} seats=${seatsOf(view)} value=${seat} onPick=${setSeat} />
    <${Amount} first name="amount" label=${t("Amount")} />
    <p class="muted">${t("This is for chips handed over. A bet for the dealer goes with the seat's other bets.")}</p>
  <//>`;
}
