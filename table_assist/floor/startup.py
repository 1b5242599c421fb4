"""From a ledger on disk to the pit's state, when the floor starts."""

from pathlib import Path

from table_assist.books import keeper, standing
from table_assist.books.events import event_of, stamp_of
from table_assist.ledger.writer import Ledger
from table_assist.pit.state import Pit, evolve


def start(ledger: Ledger, folder: Path) -> Pit:
    if not keeper.are_current(ledger.sql):
        with ledger.transaction():
            keeper.rebuild(ledger.sql, ledger)
    return load(ledger)


def load(ledger: Ledger) -> Pit:
    pit = standing.load(ledger.sql)
    for entry in ledger.sealed_entries():
        pit = evolve(event_of(entry), pit, stamp_of(entry))
    return pit


def save(ledger: Ledger, before: Pit, after: Pit) -> None:
    standing.save(ledger.sql, before, after)
