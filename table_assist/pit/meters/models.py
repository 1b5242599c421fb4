"""What the pit keeps about a meter, and about a round's part in one.

Events hold some of these, and so they are stored: add fields, but change none.
"""

from collections.abc import Collection
from decimal import Decimal
from math import floor
from typing import Annotated, Self

from msgspec import Struct
from msgspec.structs import replace

from table_assist.core import Reason, because
from table_assist.core.messages import money
from table_assist.core.money import MAX_STAKE

# A percentage has at most this many decimal places, so a level is a whole number of millionths of a cent.
PERCENT_PLACES = 4


def exact_money(cents: Decimal) -> str:
    """Return an amount with any fraction of a cent: 1000020.5 cents is 10,000.205."""
    whole, _, fraction = f"{abs(cents):f}".partition(".")
    return "-" * (cents < 0) + money(int(whole)) + fraction.rstrip("0")


def percent_in_words(percent: Decimal) -> str:
    return f"{percent:f}%"


# Cents with their fraction. JSON has it as a string, which no reader will round.
ExactMoney = Annotated[Decimal, exact_money]
Percent = Annotated[Decimal, percent_in_words]


def plain(number: Decimal) -> Decimal:
    """Return the number as it is stored: with no exponent, and no zero at the end of its fraction."""
    return Decimal(int(number)) if number == int(number) else number.normalize()


def as_percent(typed: float) -> Decimal:
    return plain(Decimal(str(typed)))


def gain_on(stakes: dict[int, int], percent: Decimal) -> Decimal:
    return plain(sum(stakes.values()) * percent / 100)


def reading(level: Decimal) -> int:
    """Return a level as it is shown and won: in whole cents, and within what `resolve` takes."""
    return min(max(0, floor(level)), MAX_STAKE)


class MeterState(Struct, frozen=True):
    """A meter. `seed` and `percent` are the terms that a table must bring to join it."""

    seed: int
    percent: Decimal
    level: Decimal
    # How many times supervisors have adjusted it or changed its terms.
    version: int = 0
    # The tables whose open rounds hold a share of it, in ledger order.
    held_by: tuple[str, ...] = ()
    # The id of the latest round to take a share.
    last_won: str | None = None


class MeterPart(Struct, frozen=True, omit_defaults=True):
    """A round's part in one meter, by seat. `seeds` restarted the meter when that seat's share emptied it.

    `stood` is the reading from which an open round's shares were taken.
    """

    percent: Decimal
    stakes: dict[int, int] = {}
    shares: dict[int, int] = {}
    seeds: dict[int, int] = {}
    stood: int | None = None

    def with_stakes(self, added: dict[int, int], sign: int = 1) -> Self:
        seats = sorted(self.stakes | added)
        stakes = {seat: self.stakes.get(seat, 0) + sign * added.get(seat, 0) for seat in seats}
        return replace(self, stakes={seat: stake for seat, stake in stakes.items() if stake})

    def without_shares(self, seats: Collection[int]) -> Self:
        shares = {seat: share for seat, share in self.shares.items() if seat not in seats}
        seeds = {seat: seed for seat, seed in self.seeds.items() if seat not in seats}
        return replace(self, shares=shares, seeds=seeds, stood=self.stood if shares else None)

    def only(self, seats: Collection[int]) -> Self:
        stakes = {seat: stake for seat, stake in self.stakes.items() if seat in seats}
        return replace(self.without_shares(self.shares.keys() - seats), stakes=stakes)

    def in_words(self) -> Reason:
        return because(
            "stakes of {stakes:money} and shares of {shares:money}",
            stakes=sum(self.stakes.values()),
            shares=sum(self.shares.values()),
        )


# A round's parts, by the meter's name.
MeterParts = dict[str, Annotated[MeterPart, MeterPart.in_words]]


def as_paid(parts: MeterParts) -> MeterParts:
    """Return the parts as a paid round keeps them: none that is empty, and no reading."""
    return {name: replace(part, stood=None) for name, part in parts.items() if part.stakes or part.shares}


def readings_held(parts: MeterParts) -> dict[str, int]:
    return {name: part.stood for name, part in parts.items() if part.stood is not None}
