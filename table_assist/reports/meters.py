"""The meters report: each progressive meter rolled forward by gaming day."""

from decimal import Decimal

from table_assist.core import because
from table_assist.pit.meters.models import plain
from table_assist.projections.models.meters import PER_CENT
from table_assist.reports.columns import DAY, Column
from table_assist.reports.declaration import Report, Rows, totals
from table_assist.reports.queries.scope import Scope
from table_assist.reports.queries.sql import ReportDatabase, ResultRow, sums

_CHANGES = ("seeded", "adjusted", "shares", "gained", "taken_back")
_EXACT = ("opening", "gains", "taken_back", "closing")


def _rows(db: ReportDatabase, scope: Scope) -> Rows:
    sql = f"""SELECT meter, min(n) AS first_n, {sums(**{name: name for name in _CHANGES})}
        FROM meter_changes m WHERE {{scope}} GROUP BY 1"""
    rows = [_rolled(row, None if scope.table else _opening(db, row)) for row in db.per_day(scope, sql)]
    rows.sort(key=lambda row: (row["site"], row["day"], row["meter"]))
    notes = [
        because(
            "A meter has a row for each day on which it changed. Fractions of a cent are carried, "
            "and count as gains once they make a whole cent."
        )
    ]
    if scope.table:
        notes.append(because("Tables share a meter, so one table has no opening or closing."))
    return Rows(
        rows, totals(rows, "seeds", "gains", "taken_back", "adjustments", "shares_paid"), tuple(notes)
    )


def _opening(db: ReportDatabase, day: ResultRow) -> int:
    """Return the level before the day's first change, which spares adding up every earlier day."""
    sql = "SELECT * FROM meter_changes WHERE site = :site AND n = :n"
    [first] = db.select(sql, site=day["site"], n=day["first_n"])
    return int(first["level"]) - _change(first)


def _change(row: ResultRow) -> int:
    return int(
        (row["seeded"] + row["adjusted"] - row["shares"]) * PER_CENT + row["gained"] - row["taken_back"]
    )


def _rolled(day: ResultRow, opening: int | None) -> ResultRow:
    """Return a day's row. It adds up in whole cents, and also gives four of its figures exactly."""
    closing = None if opening is None else opening + _change(day)
    taken_back, carried = day["taken_back"] // PER_CENT, (opening or 0) % PER_CENT
    exact = zip(_EXACT, (opening, day["gained"], day["taken_back"], closing), strict=True)
    return {
        **{key: day[key] for key in ("site", "day", "meter")},
        "opening": None if opening is None else opening // PER_CENT,
        "seeds": day["seeded"],
        "gains": (carried + day["gained"] - day["taken_back"]) // PER_CENT + taken_back,
        "taken_back": taken_back,
        "adjustments": day["adjusted"],
        "shares_paid": day["shares"],
        "closing": None if closing is None else closing // PER_CENT,
        **{f"exact_{name}": _in_cents(parts) for name, parts in exact},
    }


def _in_cents(parts: int | None) -> str | None:
    return None if parts is None else str(plain(Decimal(parts) / PER_CENT))


REPORT = Report(
    name="meters",
    menu=because("Meters"),
    order=85,
    title=because("Progressive meters"),
    columns=(
        DAY,
        Column("meter", "text", because("Meter")),
        Column("opening", "money", because("Opening")),
        Column("seeds", "money", because("Seeds")),
        Column("gains", "money", because("Gains")),
        Column("taken_back", "money", because("Taken back")),
        Column("adjustments", "money", because("Adjustments")),
        Column("shares_paid", "money", because("Shares paid")),
        Column("closing", "money", because("Closing")),
        *(Column(f"exact_{name}", "text") for name in _EXACT),
    ),
    rows=_rows,
    oldest_first=True,
)
