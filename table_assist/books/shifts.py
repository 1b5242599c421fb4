"""Each table's win and hold for a shift, by its counts, set against its rounds."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Any

from msgspec.structs import replace

from table_assist.books import chips
from table_assist.books.names import Names, natural
from table_assist.books.report import Column, Report, share
from table_assist.books.scope import Scope
from table_assist.books.sql import Books
from table_assist.words import because

STATES = {
    "uncounted": because("No opener"),
    "open": because("Open"),
    "closed": because("Awaits the count"),
    "balanced": because("Balanced"),
    "differs": because("Differs"),
}
WHICH_SHIFT = (
    Column("table", "text", because("Table")),
    Column("day", "day", because("Gaming day")),
    Column("shift", "text", because("Shift")),
)
_COLUMNS = (
    *WHICH_SHIFT,
    Column("rounds", "count", because("Rounds")),
    Column("opener", "money", because("Opener")),
    Column("closer", "money", because("Closer")),
    Column("fills", "money", because("Fills")),
    Column("credits", "money", because("Credits")),
    Column("drop_estimated", "money", because("Estimated drop")),
    Column("drop_counted", "money", because("Counted drop")),
    Column("win", "money", because("Win")),
    Column("rounds_win", "money", because("Rounds’ win")),
    Column("variance", "money", because("Variance")),
    Column("hold", "percent", because("Hold")),
    Column("tray_over", "money", because("Tray over")),
    Column("box_over", "money", because("Box over")),
    Column("before_opener", "money"),
    Column("mispaid", "money", because("Mispaid")),
    Column("voided", "count"),
    Column("unverified", "count"),
    Column("state", "text"),
    Column("standing", "text", because("State")),
)
_NOTES = (
    because(
        "Win = closer + credits + counted drop − opener − fills, and hold = win ÷ counted drop. The "
        "variance is that win less the rounds’ win. It is made of what the tray and the box were over, where "
        "a minus is short."
    ),
    because(
        "The rounds’ win is what was really taken and paid, so it includes what was mispaid, where a minus "
        "is an overpayment. A dash is not yet known, and each total adds the shifts for which it is known."
    ),
)


@dataclass
class _Shift:
    """Amounts and numbers of rows, by kind of chips or status of round."""

    sums: Counter[str] = field(default_factory=Counter)
    counts: Counter[str] = field(default_factory=Counter)
    # What moved before the table's first opener ever, which no count covers.
    earlier: Counter[str] = field(default_factory=Counter)
    first_opener: int | None = None


def shifts(books: Books, scope: Scope) -> Report:
    """A table that closed and opened again in one shift has both openers and both closers added up."""
    names, found = Names(books), _gathered(books, scope)
    order = sorted(found, key=lambda k: (k[0], k[1], names.shift_order(k[0], k[2]), natural(k[3])))
    rows = [
        {"site": site, "day": day, "shift": shift, "table": table, **_figures(found[site, day, shift, table])}
        for site, day, shift, table in order
    ]
    summed = [
        each.key for each in _COLUMNS if each.is_number and each.key not in ("opener", "closer", "hold")
    ]
    known = {key: [row[key] for row in rows if row[key] is not None] for key in summed}
    total: dict[str, Any] = {key: sum(each) if each else None for key, each in known.items()}
    total["hold"] = share(total["win"], sum(row["drop_counted"] for row in rows if row["win"] is not None))
    return Report(because("Win and hold by table and shift"), _COLUMNS, rows, total, _NOTES)


def _gathered(books: Books, scope: Scope) -> dict[tuple[str, str, str, str], _Shift]:
    found: dict[tuple[str, str, str, str], _Shift] = defaultdict(_Shift)

    def shift_of(row: dict[str, Any]) -> _Shift:
        return found[row["site"], row["day"], row["shift"], row["table_id"]]

    for row in books.per_day(
        scope,
        """SELECT shift, table_id, status, count(*) AS played, sum(house_net) AS won, sum(mispaid) AS mispaid
        FROM rounds m WHERE {scope} GROUP BY 1, 2, 3""",
    ):
        shift_of(row).counts[row["status"]] += row["played"]
        shift_of(row).sums.update(rounds=row["won"], mispaid=row["mispaid"])
    for row in books.per_day(
        scope,
        """SELECT shift, table_id, kind, opening, count(*) AS entries, sum(amount) AS amount,
            min(n) AS first_n
        FROM chips m WHERE {scope} AND opening IS NOT NULL GROUP BY 1, 2, 3, 4""",
    ):
        shift, kind = shift_of(row), row["kind"]
        shift.sums[kind] += row["amount"]
        shift.counts[kind] += row["entries"]
        if row["opening"] == 0:
            shift.earlier[kind] += row["amount"]
        elif (row["opening"], kind) == (1, "opener"):
            shift.first_opener = row["first_n"]

    for (site, day, name, table), shift in found.items():
        if shift.first_opener:
            before = replace(books, sites={site: shift.first_opener})
            for row in before.per_day(
                Scope(day, day, name, table), "SELECT sum(house_net) AS won FROM rounds m WHERE {scope}"
            ):
                shift.earlier["rounds"] += row["won"] or 0
    return found


def _figures(shift: _Shift) -> dict[str, Any]:
    sums, counts, earlier = shift.sums, shift.counts, shift.earlier
    opened = counts["opener"] > 0
    closed = opened and counts["closer"] == counts["opener"]
    # With no closer to say so, the drop is whole only if every buy-in has left in a box.
    whole = closed if opened else sums["pulled"] == sums["drop"]
    counted = whole and counts["counted"] == counts["pulled"] > 0
    rounds_win = _play(sums)
    win = variance = None
    if closed and counted:
        win = sums["closer"] + sums["credit"] + sums["counted"] - sums["opener"] - sums["fill"]
        variance = win - rounds_win
        state = "differs" if variance or sums["tray_over"] or sums["box_over"] else "balanced"
    else:
        state = "closed" if closed else "open" if opened else "uncounted"
    before_opener = earlier["pulled"] + earlier["credit"] - earlier["fill"] - _play(earlier)
    return {
        "rounds": counts["settled"] + counts["unverified"],
        "opener": sums["opener"] if opened else None,
        "closer": sums["closer"] if closed else None,
        "fills": sums["fill"],
        "credits": sums["credit"],
        "drop_estimated": sums["drop"],
        "drop_counted": sums["counted"] if counted else None,
        "win": win,
        "rounds_win": rounds_win,
        "variance": variance,
        "hold": share(win, sums["counted"]),
        "tray_over": sums["tray_over"] if counts["closer"] else None,
        "box_over": sums["box_over"] if counts["counted"] else None,
        "before_opener": before_opener if opened else None,
        "mispaid": sums["mispaid"],
        "voided": counts["voided"],
        "unverified": counts["unverified"],
        "state": state,
        "standing": STATES[state],
    }


def _play(sums: Counter[str]) -> int:
    return sums["rounds"] + sum(sums[kind] for kind in chips.PLAY)
