"""The live views as JSON, each made once however many screens and answers want it."""

from collections.abc import Callable, Hashable, Iterable
from functools import partial
from typing import Any, TypeVar

import msgspec

from table_assist.floor.service import Floor
from table_assist.pit.state import Pit
from table_assist.pit.view import at_the_table, open_alerts, summary
from table_assist.table.view import phase
from table_assist.words import worded
from web.language import catalogue
from web.views import heading

T = TypeVar("T")

# The clock alone changes a table's pace and its gaming day.
_FRESH_MS = 5000
# The parts of a round that are large, and that a card seldom changes.
_STEADY = ("wagers", "marks", "seats")


class EncodedViews:
    """The same JSON as `web.views` gives in that language. Any thread may ask."""

    def __init__(self, floor: Floor):
        self._floor = floor
        self._latest: dict[Hashable, tuple[object, int, Any]] = {}

    def table(self, id: str, language: str) -> bytes:
        head, pit, now = heading(self._floor), self._floor.pit, self._floor.clock()
        felt = self._kept(
            ("felt", id, language),
            (pit.round_at(id), *_around(pit, id)),
            now,
            lambda: self._felt(pit, id, now, language),
        )
        parts = _encoded(head, language), self._summary(pit, id, now, language), felt
        return b"{%s}" % b",".join(part[1:-1] for part in parts)

    def floor(self, ids: Iterable[str] | None, language: str) -> bytes:
        head, pit, now = heading(self._floor), self._floor.pit, self._floor.clock()
        shown = pit.tables if ids is None else ids
        tables = {id: msgspec.Raw(self._summary(pit, id, now, language)) for id in shown}
        encoded = msgspec.Raw(msgspec.json.encode(tables))
        return _encoded(head | {"alerts": open_alerts(pit), "tables": encoded}, language)

    def _felt(self, pit: Pit, id: str, now: int, language: str) -> bytes:
        shown = at_the_table(pit, id, now)
        for within, part in ((shown, "pack"), *((shown["round"], each) for each in _STEADY)):
            made = partial(_encoded, within[part], language)
            within[part] = msgspec.Raw(self._kept((part, id, language), within[part], now, made))
        return _encoded(shown, language)

    def _summary(self, pit: Pit, id: str, now: int, language: str) -> bytes:
        """Most cards leave it as it was."""
        round = pit.round_at(id)
        glance = round and (phase(round), round.terms, round.stakes)
        return self._kept(
            ("summary", id, language),
            (glance, *_around(pit, id)),
            now,
            lambda: _encoded(summary(pit, id, now), language),
        )

    def _kept(self, name: Hashable, source: object, now: int, make: Callable[[], T]) -> T:
        """States are immutable, so what was made from the same ones still holds."""
        latest = self._latest.get(name)
        if latest is None or not 0 <= now - latest[1] < _FRESH_MS or latest[0] != source:
            latest = self._latest[name] = source, now, make()
        made: T = latest[2]
        return made


def _around(pit: Pit, id: str) -> tuple[object, ...]:
    """All that a table's views read besides its round."""
    return pit.table(id), pit.house, pit.staff, pit.profiles


def _encoded(view: object, language: str) -> bytes:
    return msgspec.json.encode(worded(view, catalogue(language).translate))
