"""What each numbered player bought in for, and how they played."""

from collections import defaultdict
from typing import Any

from table_assist.books import chips
from table_assist.books.names import Names, natural
from table_assist.books.report import Column, Report
from table_assist.books.scope import Scope
from table_assist.books.sql import Books
from table_assist.books.tally import Grouping, tallies
from table_assist.ledger.entry import milliseconds
from table_assist.words import because

# A player who is away for longer between rounds has taken a break.
_BREAK_MS = 5 * 60_000

_PLAYER = Column("player", "text", because("Player"))
_CASH = (
    Column("day", "day", because("Gaming day")),
    _PLAYER,
    Column("tables", "text", because("Tables")),
    Column("cash", "money", because("Cash")),
    Column("markers", "money", because("Markers")),
    Column("action", "text", because("To do")),
)
_RATINGS = (
    _PLAYER,
    Column("minutes", "count", because("Minutes played")),
    Column("hands", "count", because("Hands")),
    Column("average_bet", "money", because("Average bet")),
    Column("wagered", "money", because("Wagered")),
    Column("drop_estimated", "money", because("Bought in")),
    Column("rounds_win", "money", because("House win")),
    Column("actual", "money", because("Actual")),
    Column("theoretical", "money", because("Theoretical")),
    Column("spread", "money", because("Spread")),
)


def cash(books: Books, scope: Scope) -> Report:
    """A threshold is for a whole gaming day across tables, so a shift or table only chooses the players."""
    names = Names(books)
    sql = f"""SELECT player, table_id, {chips.total("cash")} AS cash,
            {chips.total("marker")} AS markers
        FROM chips m WHERE {{scope}} AND {chips.among("cash", "marker")} GROUP BY 1, 2"""
    chosen = {(row["site"], row["day"], row["player"]) for row in books.per_day(scope, sql)}
    found = defaultdict(list)
    for row in books.per_day(Scope(scope.first, scope.last), sql):
        found[row["site"], row["day"], row["player"]].append(row)

    rows = []
    for site, day, player in chosen:
        tables, house = found[site, day, player], names.houses[site]
        sums = {key: sum(each[key] for each in tables) for key in ("cash", "markers")}
        thresholds = ((house.cash_report_over, "report"), (house.cash_log_over, "log"))
        action = next((action for over, action in thresholds if player and sums["cash"] > over), None)
        played = ", ".join(sorted((each["table_id"] or "cage" for each in tables), key=natural))
        rows.append({"site": site, "day": day, "player": player, "tables": played, **sums, "action": action})
    rows.sort(key=lambda row: (row["site"], row["day"], not row["player"], -row["cash"], row["player"]))
    total = {key: sum(row[key] for row in rows) for key in ("cash", "markers")}
    note = because(
        "Each row is a whole gaming day across tables. One with no player holds the unnamed buy-ins."
    )
    return Report(because("Cash by player"), _CASH, rows, total, (note,))


def ratings(books: Books, scope: Scope) -> Report:
    found = tallies(books, Names(books), scope, Grouping("s.player", "m.player"))
    played = _played(books, scope)
    rows: list[dict[str, Any]] = []
    for (site, player), tally in found.items():
        if player is not None:
            hands, time = played.get((site, player), (0, 0))
            rows.append(
                {
                    "site": site,
                    "player": player,
                    "minutes": round(time / 60_000),
                    "hands": hands,
                    "average_bet": tally.wagered // hands if hands else None,
                    "wagered": tally.wagered,
                    "drop_estimated": tally.drop,
                    "rounds_win": tally.win,
                    "actual": tally.actual,
                    "theoretical": round(tally.theoretical),
                    "spread": tally.spread(whole_rounds=False),
                }
            )
    rows.sort(key=lambda row: (row["site"], -row["theoretical"], natural(row["player"])))
    summed = ("minutes", "hands", "wagered", "drop_estimated", "rounds_win", "actual", "theoretical")
    note = because(
        "Wins are the house’s. The average bet is all that a hand staked, raises and fees included. "
        "Actual and theoretical leave out rounds that a player banked."
    )
    total = {key: sum(row[key] for row in rows) for key in summed}
    return Report(because("Player ratings"), _RATINGS, rows, total, (note,))


def _played(books: Books, scope: Scope) -> dict[tuple[str, str], tuple[int, int]]:
    """Hands and milliseconds. Time at two seats or tables at once counts once."""
    played: dict[tuple[str, str], tuple[int, int]] = {}
    until: dict[tuple[str, str], int] = {}
    for row in books.per_day(
        scope,
        """SELECT s.player, m.began, m.at, count(CASE WHEN s.wagered > 0 THEN 1 END) AS hands
        FROM rounds m CROSS JOIN seats s
        WHERE {scope} AND s.site = m.site AND s.n = m.n AND s.player IS NOT NULL
        GROUP BY 1, 2, 3 ORDER BY 2""",
    ):
        key, began, ended = (row["site"], row["player"]), milliseconds(row["began"]), milliseconds(row["at"])
        since = until[key] if key in until and began - until[key] <= _BREAK_MS else began
        hands, time = played.get(key, (0, 0))
        played[key], until[key] = (hands + row["hands"], time + max(0, ended - since)), max(since, ended)
    return played
