"""The settings that decide how the house sets seven cards."""

from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar

from table_assist.games.conditions.phrases import Vocabulary
from table_assist.games.house_ways.settings import HouseWaySettings
from table_assist.games.pai_gow_poker.house_ways.conditions import WHEN
from table_assist.games.pai_gow_poker.house_ways.exceptions import Exceptions, index
from table_assist.games.pai_gow_poker.house_ways.fronts import FRONTS
from table_assist.games.pai_gow_poker.house_ways.way import Way, way_of
from table_assist.games.pai_gow_poker.ranking import Wheel


class PokerWaySettings(HouseWaySettings, frozen=True, kw_only=True):
    LIBRARY: ClassVar[Path] = Path(__file__).parents[1] / "profiles" / "library"

    house_way_exceptions: Exceptions
    wheel: Wheel

    def __post_init__(self) -> None:
        super().__post_init__()
        index(self.house_way_exceptions)

    @cached_property
    def way(self) -> Way:
        return way_of(self.house_way_lines)

    @property
    def way_vocabularies(self) -> Mapping[str, Vocabulary[Any]]:
        return {"when": WHEN, "front": FRONTS}

    def check(self) -> None:
        super().check()
        if not self.way_is_built_in:
            self.way.check()
