"""The dispute calculator: a form that grows, step by step of the game, until the round can be settled."""

from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import replace

from table_assist.core import Reason, Refusal, because, quoted
from table_assist.core.money import MAX_STAKE, parse_amount
from table_assist.games.engine import steps
from table_assist.games.engine.round_input import HandReader
from table_assist.games.engine.steps import Choice, Place, PublicState
from table_assist.games.profiles.profile import Profile
from table_assist.games.wagers.card_room_rotation import ACTION
from table_assist.pieces.dice import Dice
from table_assist.rounds.commands import Name, Seat, Written
from table_assist.rounds.places import named
from table_assist.rounds.step_view import offers, payout
from table_assist.trainer.dealing import after_a_round
from table_assist.trainer.play_through import Pieces, betting, halves, meters_in_play, run_steps, settlement

_FEW = Meta(max_length=32)


class Decision(Struct, frozen=True, forbid_unknown_fields=True):
    option: Name
    amount: Written = ""


class SeatForm(Struct, frozen=True, forbid_unknown_fields=True):
    """One seat's entries. Amounts are as they were typed, and `decisions` are by the key of their step."""

    bets: Annotated[dict[Name, Written], _FEW] = {}
    marks: Annotated[dict[Name, int], _FEW] = {}
    decisions: Annotated[dict[Name, Decision], _FEW] = {}
    dead: bool = False


class HandForm(Struct, frozen=True, forbid_unknown_fields=True):
    """A hand as entered. With no `low`, it is set the house way."""

    place: Name
    pieces: Written
    low: Written = ""


class Form(Struct, frozen=True, forbid_unknown_fields=True):
    """A round as entered. Entries that it never reaches are ignored, so an earlier decision can change."""

    seats: dict[Seat, SeatForm] = {}
    hands: Annotated[tuple[HandForm, ...], _FEW] = ()
    dice: Dice | None = None
    # Each meter's level, as it was typed.
    meters: Annotated[dict[Name, Written], _FEW] = {}


def calculate(profile: Profile, form: Form) -> dict[str, Any]:
    """Return what is on offer, what the round has asked so far, each entry's error, and any settlement."""
    seen = PublicState(dead=frozenset(seat for seat, each in form.seats.items() if each.dead))
    seen.carried = after_a_round(profile, MAX_STAKE)
    offer, answers = betting(profile, seen), _FormAnswers(profile, form)
    faults = {seat: _place_bets(offer, seen, seat, form.seats[seat]) for seat in sorted(form.seats)}
    shown: dict[str, Any] = {
        "wagers": [{"name": each.name, "label": each.label} for each in offer.wagers],
        "marks": [{"name": each.name, "label": each.label, "values": each.values} for each in offer.marks],
        "seat_problems": {seat: fault for seat, fault in faults.items() if fault},
        "asks": answers.asks,
        "problem": None,
        "settlement": None,
    }
    if shown["seat_problems"] or seen.bets.keys() != form.seats.keys():
        return shown
    if problem := _missing_house_wager(profile, offer, seen) or _missing_action(profile, offer, seen):
        return shown | {"problem": problem}
    meters = {name: answers.meter(name, label) for name, label in meters_in_play(profile, seen).items()}
    try:
        step = run_steps(profile, seen, answers)
        if isinstance(step, steps.Settle) and not any(ask["problem"] for ask in answers.asks):
            settled = settlement(profile, seen, {name: level for name, level in meters.items() if level})
            payouts = [payout(settled, result, offer) for result in settled.seats]
            shown["settlement"] = {"house_net": settled.house_net, "payouts": payouts}
        elif isinstance(step, steps.Bet):
            shown["problem"] = step.problem
    except Refusal as refusal:
        unknown_level = refusal.code == "missing_field" and None in meters.values()
        shown["problem"] = (
            because("A share of a meter is won: enter its level.") if unknown_level else refusal.reason
        )
    return shown


def _missing_action(profile: Profile, offer: steps.Bet, seen: PublicState) -> Reason | None:
    """Ask a card room's banker for the action seat, which a table would take from the dice or by turns."""
    if len(seen.seats) > 2 and any(mark.name == ACTION for mark in offer.marks):
        for seat in seen.seats:
            if profile.game.bank_in(seen.bets[seat]) and not seen.mark(seat, ACTION):
                return because("Seat {seat} banks: choose the seat that has the action.", seat=seat)
    return None


def _missing_house_wager(profile: Profile, offer: steps.Bet, seen: PublicState) -> Reason | None:
    """Say which entry is missing, where a table would take the house's wager from the previous round."""
    offered: list[steps.Wager | steps.Mark] = [*offer.wagers, *offer.marks]
    once = [each for each in offered if not each.repeats]
    for seat in seen.seats:
        given = seen.bets[seat] | seen.marks[seat]
        if any(each.name in given for each in once):
            other = PublicState(seen.bets, seen.marks, seen.dead, after_a_round(profile, MAX_STAKE - 1))
            one, another = (replace(betting(profile, each), last_mains={}) for each in (seen, other))
            if one != another:
                missing = [each.label for each in once if each.name not in given]
                return because("Seat {seat} needs one of these too: {missing}.", seat=seat, missing=missing)
    return None


def _place_bets(offer: steps.Bet, seen: PublicState, seat: int, entry: SeatForm) -> Reason | None:
    if seat not in offer.wagers[0].seats:
        return because("This game has no seat {seat}.", seat=seat)
    typed = {name: text for name, text in entry.bets.items() if text.strip()}
    marks = {name: value for name, value in entry.marks.items() if value}
    wagers = {each.name: each for each in offer.wagers}
    values = {each.name: each.values for each in offer.marks}
    unknown = [name for name in typed if name not in wagers]
    unknown += [name for name, value in marks.items() if value not in values.get(name, ())]
    if unknown:
        return because("{name} is not on offer.", name=quoted(unknown[0]))
    bets = {}
    for name, text in typed.items():
        try:
            bets[name] = _amount(text, 1, MAX_STAKE)
        except Refusal as refusal:
            return because("{wager}: {problem}", wager=wagers[name].label, problem=refusal.reason)
    if bets:
        seen.bets[seat], seen.marks[seat] = bets, marks
    return None


def _amount(text: str, least: int, most: int) -> int:
    if not least <= (amount := parse_amount(text)) <= most:
        raise Refusal(
            "bad_amount", "the amount must be from {least:money} to {most:money}.", least=least, most=most
        )
    return amount


class _FormAnswers:
    """Answers the game's questions from the form, and records each question in `asks`."""

    def __init__(self, profile: Profile, form: Form):
        self._profile, self._form, self._seats = profile, form, form.seats
        self._hands = {hand.place: hand for hand in form.hands}
        self._reader = HandReader(profile.game.pack)
        self._shown: dict[Place, dict[str, Any]] = {}
        self.asks: list[dict[str, Any]] = []

    def meter(self, name: str, label: Reason) -> int | None:
        """Return a meter's level, if it is given. It is needed only when a share is won."""
        ask, text = self._ask(kind="meter", name=name, label=label), self._form.meters.get(name, "")
        try:
            return _amount(text, 1, MAX_STAKE) if text.strip() else None
        except Refusal as refusal:
            ask["problem"] = refusal.reason
            return None

    def dice(self) -> Dice | None:
        self._ask(kind="dice")
        return self._form.dice

    def choice(self, step: steps.Choose, seat: int) -> Choice | None:
        options = step.options[seat]
        ask = self._ask(kind="choice", key=step.key, say=step.say, seat=seat, options=offers(options))
        given = self._seats[seat].decisions.get(step.key)
        option = next((each for each in options if given and each.name == given.option), None)
        if given is None or option is None or (option.bounds and not given.amount.strip()):
            return None
        try:
            return Choice(option.name, _amount(given.amount, *option.bounds) if option.bounds else 0)
        except Refusal as refusal:
            ask["problem"] = refusal.reason
            return None

    def hand(self, step: steps.Show, place: Place, size: int) -> Pieces | None:
        if size == 0:
            return ()
        ask = self._shown[place] = self._ask(kind="hand", place=place, size=size, faces=(), split=None)
        given = self._hands.get(place)
        if given is None or not given.pieces.strip():
            return None
        try:
            ask["faces"] = hand = self._reader.hand(given.pieces, size, named(place))
        except Refusal as refusal:
            ask["problem"] = refusal.reason
            return None
        return hand

    def low(self, step: steps.Set, place: Place, hand: Pieces) -> Pieces | None:
        ask, text = self._shown[place], self._hands[place].low
        ask["low_size"] = 0 if place in step.house else step.low_size
        low: Pieces = ()
        if ask["low_size"] and text.strip():
            try:
                low, _ = self._reader.halves(hand, text, named(place), step.low_size)
            except Refusal as refusal:
                ask["problem"] = refusal.reason
                return None
        ask["split"] = halves(self._profile, hand, low)
        return low

    def _ask(self, **fields: Any) -> dict[str, Any]:
        self.asks.append(fields | {"problem": None})
        return self.asks[-1]
