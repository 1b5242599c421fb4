// Names and counts of spots and places. A spot is a position on the layout: a seat's number, "dealer", "community" or "burn".
// A spot holds one or more places, such as "3" and "3:drawn".
import { t } from "./language.js";

export const isSeat = (spot) => /^\d+$/.test(spot);
export const seatName = (seat) => t("Seat {seat}", { seat });
export const seatNumbers = (count) => Array.from({ length: count }, (_, index) => index + 1);
export const spotOf = (place) => place.split(":")[0];

export function spotName(spot) {
  if (isSeat(spot)) return seatName(spot);
  return { dealer: t("Dealer"), community: t("Community"), burn: t("Burn") }[spot] ?? spot;
}

/** "3:drawn" is "Seat 3, drawn". */
export function placeName(place) {
  const [spot, part, number] = place.split(":");
  const known = { up: t("up card"), drawn: t("drawn"), bought: t("bought card") };
  return part ? t("{spot}, {part}", { spot: spotName(spot), part: [known[part] ?? part, number].filter(Boolean).join(" ") }) : spotName(spot);
}

export const isWatched = (view, spot) => Boolean(view.camera?.watches.includes(spot));

export const placeOf = (round, name) => round.places.find(({ place }) => place === name);

/** The number that each spot gets as the dice are counted round the table, the last time that it is passed. */
export function diceCount(round, seats) {
  const total = round.dice.reduce((sum, die) => sum + die);
  const first = isSeat(round.first_spot) ? Number(round.first_spot) : 0;
  const counts = {};
  for (let back = 0; back < Math.min(total, seats + 1); back++) {
    counts[(first + back) % (seats + 1) || "dealer"] = total - back;
  }
  return counts;
}

/** Counts the copies of each piece that are not face up. It ignores the place `but` and unconfirmed camera readings. */
export function piecesNotFaceUp(view, but) {
  const left = { ...view.pack.copies };
  for (const { place, faces, unconfirmed } of view.round.places) {
    if (place !== but && !unconfirmed) for (const face of faces ?? []) if (face) left[face] -= 1;
  }
  return left;
}
