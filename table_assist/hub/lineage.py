"""Which ledger was restored from which.

An entry is stored once, under the ledger that wrote it. It is counted once, under the newest ledger that
holds it. So a restored ledger takes over its parent's books, and the parent keeps what the restore lost.
"""

from typing import NamedTuple

from table_assist.hub.database import Connection

ENDLESS = 2**62


class Stretch(NamedTuple):
    """The places on a chain that one ledger wrote."""

    ledger: str
    first: int
    last: int


class Lineage:
    def __init__(self, connection: Connection):
        found = connection.execute("SELECT id, parent, first_n FROM ledgers ORDER BY joined")
        self._born: dict[str, tuple[str | None, int]] = {id: (parent, first) for id, parent, first in found}

    @property
    def ledgers(self) -> list[str]:
        """Oldest first."""
        return list(self._born)

    def stretches(self, ledger: str, last: int = ENDLESS) -> list[Stretch]:
        """Its whole chain, from entry 1."""
        parent, first = self._born[ledger]
        return [*(self.stretches(parent, first - 1) if parent else ()), Stretch(ledger, first, last)]

    def handed_on(self, ledger: str) -> int:
        """The last of its entries that a newer ledger counts, or 0."""
        its = {each.ledger: each.last for each in self.stretches(ledger)}
        newer = self.ledgers[self.ledgers.index(ledger) + 1 :]
        theirs = (each for other in newer for each in self.stretches(other))
        return max((min(each.last, its[each.ledger]) for each in theirs if each.ledger in its), default=0)
