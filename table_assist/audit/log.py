"""Everything on the chain that is not part of a round: slips, counts, alerts, sign-ins and settings."""

from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import Struct

from table_assist.books.events import event_of
from table_assist.books.sql import Books, Chain
from table_assist.ledger.entry import Entry, utc
from table_assist.ledger.frames import frame_of
from table_assist.pit.alerts import Acknowledged, AlertRaised
from table_assist.table.record import Event
from table_assist.words import Reason, because, money

PAGE = 100

GROUPS: dict[str, tuple[Reason, dict[str, Reason]]] = {
    "slips": (
        because("Fills and credits"),
        {
            "slip_written": because("slip written"),
            "slip_signed": because("slip signed"),
            "slip_completed": because("slip completed"),
            "slip_voided": because("slip voided"),
        },
    ),
    "counts": (
        because("Counts"),
        {
            "opener_counted": because("opener counted"),
            "closer_counted": because("closer counted"),
            "box_pulled": because("drop box pulled"),
            "box_counted": because("drop box counted"),
            "counts_differed": because("the two counts differed"),
            "drop_counted": because("drop agreed"),
            "gap_recorded": because("play during an outage recorded"),
        },
    ),
    "cash": (
        because("Buy-ins, markers and tips"),
        {
            "bought_in": because("buy-in"),
            "buy_in_corrected": because("buy-in corrected"),
            "marker_repaid": because("marker repaid"),
            "marker_redeemed": because("marker redeemed"),
            "tipped": because("tip"),
        },
    ),
    "corrections": (
        because("Corrections and disputes"),
        {
            "payout_owed": because("payout owed"),
            "owed_paid": because("owed payout paid"),
            "dispute_opened": because("dispute opened"),
            "claim_recorded": because("claim recorded"),
            "dispute_ruled": because("dispute ruled on"),
            "round_corrected": because("corrected after payment"),
            "paid_round_voided": because("voided after payment"),
        },
    ),
    "alerts": (
        because("Alerts"),
        {"alert_raised": because("alert"), "alert_acknowledged": because("alert acknowledged")},
    ),
    "access": (
        because("Sign-ins and accounts"),
        {
            "signed_in": because("signed in"),
            "signed_out": because("signed out"),
            "access_changed": because("access changed"),
            "member_added": because("account added"),
            "member_changed": because("account changed"),
        },
    ),
    "settings": (
        because("Settings"),
        {
            "ledger_created": because("ledger created"),
            "house_set": because("house settings changed"),
            "profile_pinned": because("profile pinned"),
            "table_set_up": because("table set up"),
            "camera_calibrated": because("camera calibrated"),
            "results_allowed": because("result-only rounds"),
        },
    ),
    "people": (
        because("Dealers and players"),
        {
            "dealer_assigned": because("dealer assigned"),
            "table_taken": because("dealer stepped in"),
            "player_seated": because("player seated"),
            "seat_left": because("seat left"),
        },
    ),
    "devices": (
        because("Devices and decks"),
        {
            "link_changed": because("device link"),
            "silence_changed": because("table agent"),
            "alarm_changed": because("device alarm"),
            "camera_changed": because("camera"),
            "stray_card": because("card drawn outside a deal"),
            "deck_counted": because("deck counted"),
            "deck_dealt": because("deck dealt"),
            "deck_cleared": because("deck cleared"),
        },
    ),
}
TITLES = {type: title for _, titles in GROUPS.values() for type, title in titles.items()}

# The ledger's fields that hold cents, that hold milliseconds, and that count chips by denomination.
_CENTS = frozenset(
    "amount was total expected last_closer estimated counted cash markers repayments drop fills credits win "
    "paid due limits chips payout_approval_over tray_low_under variance_over cash_log_over cash_report_over "
    "tax_form_from".split()
)
_TIMES = frozenset({"at", "began", "ended", "ends"})
_TRAYS = frozenset({"chips", "before", "after"})
_BY_SEAT = frozenset({"paid", "players"})
# Fields that only gather others.
_WRAPPERS = frozenset({"house", "setup", "slip", "debt", "dispute", "count"})
_UNINDEXED = " || ''"


class Detail(Struct, frozen=True):
    """`name` is the field's own, as an export has it. With `time`, the value is one, in UTC."""

    name: str
    value: str | Reason
    time: bool = False


class Line(Struct, frozen=True):
    n: int
    entry: Entry
    round: str | None
    title: Reason | str
    details: list[Detail]
    framed: bool


class Sought(Struct, frozen=True):
    group: str | None = None
    table: str | None = None
    who: str | None = None
    day: str | None = None
    round: str | None = None
    before: int = 2**62


def lines(books: Books, ledger: Chain, site: str, sought: Sought) -> tuple[list[Line], int | None]:
    """A page, newest first, and the `before` of the next."""
    columns = {"round": "round_id", "day": "day", "who": "actor", "type": "type", "table": "table_id"}
    given = msgspec.structs.asdict(sought) | {"site": site}
    found = []
    for type in GROUPS[sought.group][1] if sought.group else [None]:
        given["type"] = type
        asked = [name for name in columns if given[name]]
        # Only the first, which picks out fewest, is left in a form that an index can serve.
        tests = "".join(f" AND {columns[name]}{_UNINDEXED * (name != asked[0])} = :{name}" for name in asked)
        sql = f"SELECT n, round_id FROM log WHERE site = :site AND n < :before{tests} ORDER BY n DESC"
        found += books.select(f"{sql} LIMIT {PAGE + 1}", **given)
    found.sort(key=lambda row: -row["n"])
    entries = [(row, next(ledger.links(row["n"] - 1, row["n"])).entry) for row in found[:PAGE]]
    alerts = _alerts(books, ledger, site, [event_of(entry) for _, entry in entries])
    page = [_line(row["n"], entry, row["round_id"], alerts) for row, entry in entries]
    return page, page[-1].n if len(found) > PAGE else None


def _alerts(books: Books, ledger: Chain, site: str, events: list[Event]) -> dict[int, Reason]:
    """What each alert that is acknowledged here said. They are numbered in the order of the chain."""
    numbers = [event.alert for event in events if isinstance(event, Acknowledged)]
    if not numbers:
        return {}
    first, last = min(numbers), max(numbers)
    sql = "SELECT n FROM alerts WHERE site = :site ORDER BY n LIMIT :many OFFSET :skipped"
    found = books.select(sql, site=site, many=last - first + 1, skipped=first - 1)
    places = {number: row["n"] for number, row in enumerate(found, first) if number in numbers}
    raised = {number: event_of(next(ledger.links(n - 1, n)).entry) for number, n in places.items()}
    return {number: event.say for number, event in raised.items() if isinstance(event, AlertRaised)}


def _line(n: int, entry: Entry, round: str | None, alerts: dict[int, Reason]) -> Line:
    match event_of(entry):
        case AlertRaised(say=say):
            details = [Detail("", say)]
        case Acknowledged(alert) if alert in alerts:
            details = [Detail("", alerts[alert])]
        case _:
            details = list(details_of(msgspec.json.decode(entry.data)))
    title = TITLES.get(entry.type, entry.type.replace("_", " "))
    return Line(n, entry, round, title, details, frame_of(entry) is not None)


def details_of(fields: dict[str, Any], within: tuple[str, ...] = ()) -> Iterator[Detail]:
    """Every field, so that a kind of entry added later is shown in full too."""
    for key, value in fields.items():
        path = (*within, key)
        name = " ".join(path[1:] if path[0] in _WRAPPERS and within else path).replace("_", " ")
        if key == "frame" or value in ({}, []):
            continue
        if key == "settings":
            yield Detail(name, msgspec.json.encode(value).decode())
        elif key == "of":
            yield Detail("shift", f"{value.get('day', '')} {value.get('shift', '')}")
        elif isinstance(value, dict) and key in _TRAYS:
            yield Detail(name, ", ".join(f"{count:,} × {money(int(chip))}" for chip, count in value.items()))
        elif isinstance(value, dict) and key in _BY_SEAT:
            each = [
                because("seat {seat} {value}", seat=seat, value=_shown(path, v)) for seat, v in value.items()
            ]
            yield Detail(name, because("{each}", each=each))
        elif isinstance(value, dict):
            yield from details_of(value, path)
        elif key in _TIMES and isinstance(value, int):
            yield Detail(name, utc(value), time=True)
        else:
            yield Detail(name, _shown(path, value))


def _shown(path: tuple[str, ...], value: Any) -> str | Reason:
    if value is None:
        return because("none")
    if isinstance(value, bool):
        return because("yes") if value else because("no")
    if isinstance(value, list):
        return ", ".join(str(_shown(path, each)) for each in value)
    return money(value) if isinstance(value, int) and not _CENTS.isdisjoint(path) else str(value)
