"""A settlement: what each wager of a round won or lost, and why."""

from typing import Literal

from msgspec import Struct

from table_assist.core import Reason, Words, say
from table_assist.pieces.pack import Piece

Outcome = Literal["win", "push", "lose"]


class Split(Struct, frozen=True):
    """A hand set low and high, with the rule that set it."""

    low: tuple[Piece, ...]
    high: tuple[Piece, ...]
    rule: Reason

    def to_json(self) -> dict[str, str]:
        return {"low": " ".join(self.low), "high": " ".join(self.high), "rule": _in_english(self.rule)}


# A house way gives the same few sentences again and again. A `Reason` cannot be hashed, so the key is its
# identity, which stays its own while it is held here.
_SAID: dict[int, tuple[Reason, str]] = {}


def _in_english(rule: Reason) -> str:
    known = _SAID.get(id(rule))
    if known is None:
        if len(_SAID) > 1000:
            _SAID.clear()
        known = _SAID[id(rule)] = rule, say(rule)
    return known[1]


class Result(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What one wager won or lost. `net` is the player's gain, after `commission` and after any cap.

    `prepaid` is commission that the player put beside the stake in advance. `share` is what came out of a
    progressive meter. `covered` is how much of the stake a card room's bank covered, where that was not all.
    """

    stake: int
    outcome: Outcome
    net: int
    commission: int | None = None
    uncapped: int | None = None
    prepaid: int = 0
    share: int | None = None
    covered: int | None = None


class PaidFor(Struct, frozen=True):
    """A combination within a hand, and the odds that it pays."""

    name: Words
    cards: str
    pays: int


class ShownHand(Struct, frozen=True, omit_defaults=True):
    """What a settlement says about a hand. Each game fills in the fields that it has."""

    hand: str = ""
    low: str = ""
    high: str = ""
    rule: Words | None = None
    ranking: Words | None = None
    qualifies: bool | None = None
    discarded: Piece | None = None
    combinations: list[PaidFor] | None = None

    @classmethod
    def of(cls, split: Split) -> "ShownHand":
        return cls(low=" ".join(split.low), high=" ".join(split.high), rule=split.rule)


class SeatResult(Struct, frozen=True):
    """The results of one seat's wagers. `house_wager` is the house's own wager against a seat that banks."""

    seat: int
    wagers: dict[str, Result]
    why: Reason
    hand: ShownHand = ShownHand()
    house_wager: Result | None = None

    @property
    def net(self) -> int:
        return sum(result.net for result in self.wagers.values())


class Settlement(Struct, frozen=True):
    """The results of a whole round. `first_spot` is where the dice sent the first hand.

    `meters` is what is left in each progressive meter that the round gave.
    """

    game: str
    seats: tuple[SeatResult, ...]
    dealer: ShownHand | None = None
    first_spot: int | None = None
    meters: dict[str, int] | None = None

    @property
    def house_net(self) -> int:
        return -sum(seat.net for seat in self.seats)
