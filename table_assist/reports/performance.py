"""Four reports of drop, win and hold, with the theoretical win: by table, game, dealer and seat."""

from collections import defaultdict
from collections.abc import Callable

from table_assist.core import because
from table_assist.reports.columns import AGAINST_THEORY, TABLE, Column
from table_assist.reports.declaration import Report, Rows
from table_assist.reports.queries.names import Names, natural, title_of
from table_assist.reports.queries.play_totals import Grouping, PlayTotals, play_totals, share
from table_assist.reports.queries.scope import Scope
from table_assist.reports.queries.shift_totals import shift_totals
from table_assist.reports.queries.sql import ReportDatabase, ResultRow
from table_assist.reports.queries.trend import trend

# A buy-in's corrections go with the buy-in itself.
_OF_ITS_BUY_IN = """coalesce((SELECT b.{0} FROM chips b
    WHERE b.site = m.site AND b.table_id = m.table_id AND b.buy_in = m.buy_in ORDER BY b.n LIMIT 1), m.{0})"""
_GAME_IN_FORCE = f"""(SELECT game FROM setups t WHERE t.site = m.site AND t.table_id = m.table_id
    AND t.n < {_OF_ITS_BUY_IN.format("n")} ORDER BY t.n DESC LIMIT 1)"""
_OF_ITS_ROUND = "coalesce((SELECT {} FROM rounds r WHERE r.site = m.site AND r.id = m.round_id), {})"
_FIGURES = (
    Column("rounds", "count", because("Rounds")),
    Column("voided", "count"),
    Column("drop_estimated", "money", because("Estimated drop")),
    Column("rounds_win", "money", because("Rounds’ win")),
    Column("hold_estimated", "percent", because("Estimated hold")),
    Column("wagered", "money", because("Wagered")),
    Column("commission", "money", because("Commission")),
    Column("tips", "money", because("Tips")),
    *AGAINST_THEORY,
    Column("spreads_off", "ratio", because("Spreads off")),
)
_COUNTED = (
    Column("shifts_counted", "count", because("Counted shifts")),
    Column("drop_counted", "money", because("Counted drop")),
    Column("win", "money", because("Counted win")),
    Column("hold", "percent", because("Counted hold")),
)
_NOTES = (
    because(
        "The spread is one standard deviation. By chance, actual stays within two spreads of theoretical "
        "about 19 times in 20; over a few hundred rounds, one large payout can take it well outside."
    ),
    because(
        "Actual is by the rules, or as corrected or ruled since. Like theoretical, it leaves out voids, "
        "mispays, dead hands, result-only rounds and main wagers against a player’s bank. The rounds’ win "
        "has them all."
    ),
    because("A card room’s collection counts in both actual and theoretical."),
)


def _grouped(
    db: ReportDatabase,
    scope: Scope,
    by: Grouping,
    head: Callable[[str, str], ResultRow],
    whole_rounds: bool = True,
) -> Rows:
    """Return a row for each group. `head` gives a row's first cells, from its site and its key."""
    found, rows, whole = play_totals(db, scope, by), [], PlayTotals()
    for site, key in sorted(found, key=lambda each: (each[0], natural(each[1]))):
        rows.append({"site": site, **head(site, key), **found[site, key].figures(whole_rounds)})
        whole.add(found[site, key])
    # Several seats play each round, so their rounds cannot be added up.
    return Rows(rows, whole.figures() | ({} if whole_rounds else {"rounds": None, "voided": None}), _NOTES)


def _by_table(db: ReportDatabase, scope: Scope) -> Rows:
    played = _grouped(db, scope, Grouping("m.table_id", "m.table_id"), lambda _, id: {"table": id})
    found = {(row["site"], row["table"]): row for row in played.rows}
    shifts, counted = [each for each in shift_totals(db, scope) if each["win"] is not None], defaultdict(list)
    for shift in shifts:
        site, id = shift["site"], shift["table"]
        counted[site, id].append(shift)
        found.setdefault((site, id), {"site": site, "table": id, **PlayTotals().figures()})
    rows = [row | _counted(counted[key]) for key, row in found.items()]
    rows.sort(key=lambda row: (row["site"], natural(row["table"])))
    return Rows(rows, (played.total or {}) | _counted(shifts), _NOTES)


def _counted(shifts: list[ResultRow]) -> ResultRow:
    drop, win = (sum(shift[key] for shift in shifts) if shifts else None for key in ("drop_counted", "win"))
    return {"shifts_counted": len(shifts), "drop_counted": drop, "win": win, "hold": share(win, drop)}


def _by_game(db: ReportDatabase, scope: Scope) -> Rows:
    by = Grouping("m.game", _OF_ITS_ROUND.format("game", _GAME_IN_FORCE))
    return _grouped(db, scope, by, lambda _, game: {"game": game, "title": title_of(game)})


def _by_dealer(db: ReportDatabase, scope: Scope) -> Rows:
    names, by = Names(db), Grouping("m.actor", _OF_ITS_ROUND.format("actor", _OF_ITS_BUY_IN.format("actor")))
    return _grouped(db, scope, by, lambda site, id: {"dealer": id, "name": names.member(site, id)})


def _by_seat(db: ReportDatabase, scope: Scope) -> Rows:
    def head(site: str, key: str) -> ResultRow:
        table, seat = key.split()
        return {"table": table, "seat": int(seat) or None}

    by = Grouping("m.table_id || ' ' || s.seat", "m.table_id || ' ' || coalesce(m.seat, 0)")
    return _grouped(db, scope, by, head, whole_rounds=False)


TABLES = Report(
    name="tables",
    menu=because("Tables"),
    order=30,
    title=because("By table"),
    columns=(TABLE, *_FIGURES, *_COUNTED),
    rows=_by_table,
    chart=trend,
)
GAMES = Report(
    name="games",
    menu=because("Games"),
    order=40,
    title=because("By game"),
    columns=(Column("game", "text"), Column("title", "text", because("Game")), *_FIGURES),
    rows=_by_game,
    chart=trend,
)
DEALERS = Report(
    name="dealers",
    menu=because("Dealers"),
    order=50,
    title=because("By dealer"),
    columns=(Column("dealer", "text"), Column("name", "text", because("Dealer")), *_FIGURES),
    rows=_by_dealer,
)
SEATS = Report(
    name="seats",
    menu=because("Seats"),
    order=60,
    title=because("By seat"),
    columns=(TABLE, Column("seat", "count", because("Seat")), *_FIGURES),
    rows=_by_seat,
)
