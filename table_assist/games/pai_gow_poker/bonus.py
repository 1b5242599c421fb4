"""The lines of the side bet `bonus`, whose odds and envy are the settings `bonus_pays` and `envy_pays`."""

from typing import Annotated, Generic, TypeVar

from msgspec import Meta, Struct

from table_assist.core import because
from table_assist.core.money import Amount
from table_assist.games.side_bets.definition import SideBetLine
from table_assist.games.side_bets.pays import LONGEST_ODDS

# Each line's name and condition, highest first.
_LINES = {
    "seven_card_straight_flush": (
        because("seven-card straight flush, no joker"),
        "no joker, 7-card straight flush",
    ),
    "royal_flush_with_royal_match": (
        because("royal flush with a suited king and queen"),
        "royal flush with royal match",
    ),
    "seven_card_straight_flush_with_joker": (
        because("seven-card straight flush with the joker"),
        "with the joker, 7-card straight flush",
    ),
    "five_aces": (because("five aces"), "five aces"),
    "royal_flush": (because("royal flush"), "royal flush"),
    "straight_flush": (because("straight flush"), "straight flush"),
    "four_of_a_kind": (because("four of a kind"), "four of a kind"),
    "full_house": (because("full house"), "full house"),
    "flush": (because("flush"), "flush"),
    "three_of_a_kind": (because("three of a kind"), "three of a kind"),
    "straight": (because("straight"), "straight"),
}

Odds = Annotated[int, Meta(ge=0, le=LONGEST_ODDS)] | None
T = TypeVar("T")


class _PayTable(Struct, Generic[T], frozen=True, forbid_unknown_fields=True):
    seven_card_straight_flush: T
    royal_flush_with_royal_match: T
    seven_card_straight_flush_with_joker: T
    five_aces: T
    royal_flush: T
    straight_flush: T
    four_of_a_kind: T
    full_house: T
    flush: T
    three_of_a_kind: T
    straight: T


class BonusPays(_PayTable[Odds], frozen=True):
    """The bonus's odds, to 1. A line at 0 is a push, and one at None is not offered."""


class EnvyPays(_PayTable[Amount], frozen=True):
    """What envy pays, in cents, whatever the stake."""


def bonus_lines(pays: BonusPays, envy: EnvyPays | None) -> tuple[SideBetLine, ...]:
    """Return the lines, highest-paying first. An operator's table need not rise in the usual order."""
    lines = [
        SideBetLine(name=name.english, seat=seat, pays=odds, envy=getattr(envy, key) if envy else 0)
        for key, (name, seat) in _LINES.items()
        if (odds := getattr(pays, key)) is not None
    ]
    return tuple(sorted(lines, key=lambda line: -int(line.pays)))
