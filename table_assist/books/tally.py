"""Adding up play, by whatever it is to be grouped by."""

from collections import defaultdict
from typing import Any

from msgspec import Struct

from table_assist.books import chips
from table_assist.books.names import Names
from table_assist.books.scope import Scope
from table_assist.books.sql import Books

# Seats face the same dealer's hand or community cards, so their main wagers tend to win and lose together.
# A par sheet is for one seat alone. This is the highest correlation that benchmarks/reports.py finds.
SEATS_TOGETHER = 0.33


class Grouping(Struct, frozen=True):
    """SQL for a group's key: over rounds `m` and their seats `s`, and over chips `m`."""

    of_seats: str
    of_chips: str


class Tally(Struct):
    """`actual` is the win, by the rules, from what `theoretical` covers. Variances are in square cents."""

    rounds: int = 0
    voided: int = 0
    drop: int = 0
    win: int = 0
    wagered: int = 0
    commission: int = 0
    tips: int = 0
    actual: int = 0
    theoretical: float = 0
    variance: float = 0
    covariance: float = 0

    def add(self, other: "Tally") -> None:
        for name in self.__struct_fields__:
            setattr(self, name, getattr(self, name) + getattr(other, name))

    def spread(self, whole_rounds: bool = True) -> int:
        """One standard deviation. A single seat or player has no others to move with."""
        return round(float((self.variance + whole_rounds * self.covariance) ** 0.5))


# The order of a cross join is the order in which SQLite reads: the day's rounds first.
_SEATS = "FROM rounds m CROSS JOIN seats s"
_OF_THE_ROUND = "{scope} AND s.site = m.site AND s.n = m.n"


def tallies(books: Books, names: Names, scope: Scope, by: Grouping) -> dict[tuple[str, Any], Tally]:
    """By site and key."""
    found: dict[tuple[str, Any], Tally] = defaultdict(Tally)
    for row in books.per_day(
        scope,
        f"""SELECT {by.of_seats} AS grouped,
            count(DISTINCT CASE WHEN m.status <> 'voided' THEN m.n END) AS rounds,
            count(DISTINCT CASE WHEN m.status = 'voided' THEN m.n END) AS voided,
            -sum(s.net) AS win, sum(s.wagered) AS wagered, sum(s.commission) AS commission,
            sum(s.tips) AS tips, -sum(s.due * s.rated) AS actual
        {_SEATS} WHERE {_OF_THE_ROUND} GROUP BY 1""",
    ):
        key = row.pop("site"), row.pop("grouped")
        del row["day"]
        found[key].add(Tally(**row))

    for row in books.per_day(
        scope,
        f"""SELECT {by.of_seats} AS grouped, m.profile, w.wager, sum(w.stake) AS staked,
            sum(CAST(w.stake AS DOUBLE PRECISION) * w.stake) AS squared,
            sum(CAST(w.stake AS DOUBLE PRECISION) * w.alongside) AS crossed
        {_SEATS} CROSS JOIN wagers w
        WHERE {_OF_THE_ROUND} AND w.site = s.site AND w.n = s.n AND w.seat = s.seat GROUP BY 1, 2, 3""",
    ):
        sheet = names.sheet(row["site"], row["profile"])
        # A raise or a fee is part of the opening wager's odds, and has none of its own.
        if odds := sheet.get(row["wager"]):
            tally = found[row["site"], row["grouped"]]
            tally.theoretical += odds.edge * row["staked"]
            tally.variance += odds.deviation**2 * row["squared"]
            if row["wager"] == next(iter(sheet)):
                tally.covariance += SEATS_TOGETHER * odds.deviation**2 * row["crossed"]

    for row in books.per_day(
        scope,
        f"""SELECT {by.of_chips} AS grouped, {chips.total("drop")} AS dropped,
            {chips.total(*chips.PLAY)} AS win, {chips.total("tip")} AS tips
        FROM chips m WHERE {{scope}} AND {chips.among("drop", "tip", *chips.PLAY)} GROUP BY 1""",
    ):
        found[row["site"], row["grouped"]].add(Tally(drop=row["dropped"], win=row["win"], tips=row["tips"]))
    return dict(found)
