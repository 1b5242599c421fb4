"""A profile's side bets and push rules, as the auditor reads them from its settings."""

import re
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import Any, Literal, NamedTuple

from hardware_sim.auditor import card_phrases, dice_phrases, tile_phrases
from hardware_sim.auditor.wording import Test, UnreadableLine, condition, tidy

Settings = Mapping[str, Any]
# The pieces of each thing that a line can look at.
Subjects = Mapping[str, Sequence[Any]]

_NOT_SUBJECTS = ("name", "pays", "pays_sum", "envy")
_PAYS_IN_WORDS = {"push": "0", "pushes": "0", "lose": "0 for 1", "loses": "0 for 1", "even money": "1"}
# The lines of a bonus whose keys in `bonus_pays` are not phrases already.
_BONUS_PHRASES = {
    "seven_card_straight_flush": "7-card straight flush, no joker",
    "seven_card_straight_flush_with_joker": "7-card straight flush, joker",
}


class Pays(NamedTuple):
    """`figure` is a multiple of the stake for "to" and "for", cents for "sum", and a fraction for "share"."""

    kind: Literal["to", "for", "sum", "share"]
    figure: Fraction


class Line(NamedTuple):
    tests: dict[str, Test]
    pays: Pays
    envy: int

    def fits(self, subjects: Subjects) -> bool:
        """A subject such as `seat_and_community` is the pieces of both its parts."""
        return all(
            test([piece for part in subject.split("_and_") for piece in subjects[part]])
            for subject, test in self.tests.items()
        )


class Meter(NamedTuple):
    name: str
    seed: int
    gains: Fraction


class SideBet(NamedTuple):
    lines: list[Line]
    meter: Meter | None
    max_payout: int | None
    envy_minimum: int
    stands_on_fold: bool

    @property
    def looks_at(self) -> set[str]:
        return {part for line in self.lines for subject in line.tests for part in subject.split("_and_")}

    @property
    def pays_envy(self) -> bool:
        return any(line.envy for line in self.lines)

    def line_for(self, subjects: Subjects) -> Line | None:
        return next((line for line in self.lines if line.fits(subjects)), None)


def read_side_bets(game: str, settings: Settings) -> dict[str, SideBet]:
    offered = {name: bet for name, bet in settings.get("side_bets", {}).items() if bet}
    if "bonus" in offered and "bonus_pays" in settings:
        offered["bonus"] = _whole_bonus(game, settings, offered["bonus"])
    if not settings.get("bonus_offered", True):
        offered.pop("bonus", None)
    return {name: _side_bet(game, bet) for name, bet in offered.items()}


def read_push_rules(game: str, settings: Settings) -> list[Line]:
    return [_line(game, {**rule, "pays": "push"}) for rule in settings.get("mains_push_when", ())]


def read_pays(typed: int | str) -> Pays:
    text = tidy(str(typed)).replace(",", "")
    text = _PAYS_IN_WORDS.get(text, text)
    if share := re.fullmatch(r"(?:all|all of|whole|([\d.]+) ?% of) meter", text):
        return Pays("share", Fraction(share[1] or 100) / 100)
    if odds := re.fullmatch(r"([\d.]+)(?:[ -]?(to|for|[:/-])[ -]?(\d+))?", text):
        return Pays("for" if odds[2] == "for" else "to", Fraction(odds[1]) / int(odds[3] or 1))
    raise UnreadableLine(text)


def _whole_bonus(game: str, settings: Settings, bonus: Settings) -> Settings:
    """Return the bonus with what the game's other settings say of it."""
    stands = bonus["stands_on_fold"] and settings.get("bonus_survives_fold", True)
    if bonus["lines"]:
        return {**bonus, "stands_on_fold": stands}
    envy = settings["envy_pays"] if settings.get("envy") else {}
    lines = [
        {"seat": _BONUS_PHRASES.get(hand, hand), "pays": odds, "envy": envy.get(hand, 0)}
        for hand, odds in settings["bonus_pays"].items()
        if odds is not None
    ]
    if game == "pai-gow-poker":
        lines.sort(key=lambda line: line["pays"], reverse=True)
    least = bonus["envy_minimum"] or settings.get("envy_minimum")
    return {**bonus, "lines": lines, "envy_minimum": least, "stands_on_fold": stands}


def _side_bet(game: str, bet: Settings) -> SideBet:
    meter = bet["meter"]
    return SideBet(
        [_line(game, line) for line in bet["lines"]],
        meter and Meter(meter["name"], meter["seed"], Fraction(str(meter["gains_percent"])) / 100),
        bet["max_payout"],
        bet["envy_minimum"] or 0,
        bet["stands_on_fold"],
    )


def _line(game: str, line: Settings) -> Line:
    conditions = {subject: text for subject, text in line.items() if text and subject not in _NOT_SUBJECTS}
    tests = {subject: condition(text, _phrases(game, subject)) for subject, text in conditions.items()}
    pays = Pays("sum", Fraction(line["pays_sum"])) if line.get("pays_sum") else read_pays(line["pays"])
    return Line(tests, pays, line.get("envy", 0))


def _phrases(game: str, subject: str) -> Callable[[str], Test]:
    if subject == "dice":
        return dice_phrases.phrase
    return tile_phrases.phrase if game == "pai-gow-tiles" else card_phrases.phrase
