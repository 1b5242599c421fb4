"""The two sheets that a game prints from a profile: its rules and its odds."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import sqrt
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from table_assist.core import Reason


class Section(Struct, frozen=True):
    """Part of the rules screen: sentences, then rows of a name and its value.

    A `pay_table` is also shown on the players' display. `maximum` is the one of its `rows` that gives the
    maximum payout.
    """

    title: Reason
    lines: tuple[Reason, ...] = ()
    rows: tuple[tuple[Reason, Reason], ...] = ()
    pay_table: bool = False
    maximum: tuple[Reason, Reason] | None = None


class ParLine(Struct, frozen=True):
    """One outcome of a wager. `pays` is the net for a stake of 1, and `returns` is its share of -edge."""

    name: str
    pays: int | float
    count: int
    probability: float
    returns: float


class Par(Struct, frozen=True, omit_defaults=True):
    """One wager's odds. `edge` is the house's, as a fraction of the opening stake.

    `marked` has the odds at a seat whose mark changes them, such as a box that is played blind.
    """

    edge: float
    method: Literal["exact", "simulated"]
    standard_deviation: float
    outcomes: tuple[ParLine, ...]
    standard_error: float | None = None
    strategy: str | None = None
    marked: dict[str, "Par"] = {}


def par_from_lines(
    lines: Sequence[tuple[str, int | Fraction, int]], strategy: str | None = None, error: float | None = None
) -> Par:
    """Return one wager's odds, from each outcome's name, net and count. A simulation gives its `error`."""
    total = sum(count for _, _, count in lines)
    net = sum(pays * count for _, pays, count in lines)
    squares = sum(pays**2 * count for _, pays, count in lines)
    spread = sqrt(squares * total - net**2) / total
    outcomes = tuple(
        ParLine(
            name,
            int(pays) if pays.denominator == 1 else float(pays),
            count,
            count / total,
            float(pays * count / total),
        )
        for name, pays, count in lines
    )
    return Par(
        float(-net / total), "exact" if error is None else "simulated", spread, outcomes, error, strategy
    )


def par_from_counts(
    counts: Mapping[tuple[str, int], int], strategy: str | None = None, *, exact: bool = True
) -> Par:
    """Return one wager's odds, from the count of each pair of an outcome's name and its net."""
    par = par_from_lines([(name, pays, count) for (name, pays), count in counts.items()], strategy)
    if exact:
        return par
    return replace(
        par, method="simulated", standard_error=par.standard_deviation / sqrt(sum(counts.values()))
    )
