"""The read models, and the rows that each entry on the chain adds to them.

Rows are only ever added. Columns are TEXT and INTEGER alone, and every key starts with the site, which is
the ledger's id, so that several sites can share one database.
"""

from collections.abc import Iterator
from functools import singledispatch

from table_assist.ledger.entry import Entry, utc
from table_assist.pit.alerts import Acknowledged, AlertRaised
from table_assist.pit.drop import BoughtIn
from table_assist.pit.rounds import seat_nets
from table_assist.table.events import RoundEnded, RoundSettled, RoundVoided
from table_assist.table.record import Event
from table_assist.words import say

# Each also has the columns of `COMMON`. `n` is the entry's place on the chain.
COMMON = "site TEXT, n INTEGER, at TEXT, day TEXT, shift TEXT, table_id TEXT, actor TEXT"
MODELS = {
    "rounds": (
        "id TEXT, number INTEGER, first_n INTEGER, began TEXT, game TEXT, profile TEXT, status TEXT, "
        "wagered INTEGER, house_net INTEGER, exceptions TEXT, PRIMARY KEY (site, n)"
    ),
    "seats": "seat INTEGER, wagered INTEGER, net INTEGER, PRIMARY KEY (site, n, seat)",
    "buy_ins": "seat INTEGER, amount INTEGER, PRIMARY KEY (site, n)",
    "alerts": "kind TEXT, round INTEGER, say TEXT, PRIMARY KEY (site, n)",
    "acknowledgements": "alert INTEGER, PRIMARY KEY (site, n)",
}
INDEXES = {"rounds": ("site, id", "site, table_id, n", "site, day")}

Row = tuple[str, dict[str, str | int | None]]


@singledispatch
def rows(event: Event, entry: Entry, n: int) -> Iterator[Row]:
    """Each row's model, and its columns other than the common ones."""
    return iter(())


@rows.register
def _round(event: RoundEnded, entry: Entry, n: int) -> Iterator[Row]:
    if not isinstance(event, RoundSettled | RoundVoided):
        return
    seats = seat_nets(event)
    yield (
        "rounds",
        {
            "id": entry.stream,
            "number": event.number,
            # A round's entries join the chain together.
            "first_n": n - entry.seq + 1,
            "began": utc(event.began),
            "game": event.game,
            "profile": event.profile,
            "status": "settled" if isinstance(event, RoundSettled) else "voided",
            "wagered": sum(seat.wagered for seat in seats),
            "house_net": -sum(seat.net for seat in seats),
            "exceptions": " ".join(event.exceptions),
        },
    )
    for seat in seats:
        yield "seats", {"seat": seat.seat, "wagered": seat.wagered, "net": seat.net}


@rows.register
def _buy_in(event: BoughtIn, entry: Entry, n: int) -> Iterator[Row]:
    yield "buy_ins", {"seat": event.seat, "amount": event.amount}


@rows.register
def _alert(event: AlertRaised, entry: Entry, n: int) -> Iterator[Row]:
    yield "alerts", {"kind": event.kind, "round": event.round, "say": say(event.say)}


@rows.register
def _acknowledgement(event: Acknowledged, entry: Entry, n: int) -> Iterator[Row]:
    yield "acknowledgements", {"alert": event.alert}
