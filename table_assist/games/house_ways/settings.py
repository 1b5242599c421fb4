"""The settings that give a Pai Gow game its house way."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, ClassVar

from msgspec import Meta
from msgspec.structs import force_setattr

from table_assist.games.conditions.phrases import Vocabulary
from table_assist.games.house_ways.library import built_in_lines, built_in_ways, named_way
from table_assist.games.house_ways.lines import MOST_LINES, HouseWayLine
from table_assist.games.wagers.banking import BankingSettings


class HouseWaySettings(BankingSettings, frozen=True, kw_only=True):
    """A house way's name and lines. A built-in's lines are filled in, so that a round pins them."""

    # The folder of the game's built-in ways.
    LIBRARY: ClassVar[Path]

    house_way: Annotated[str, Meta(min_length=1, max_length=40)]
    house_way_lines: Annotated[tuple[HouseWayLine, ...], Meta(max_length=MOST_LINES)] = ()

    def __post_init__(self) -> None:
        name, lines = named_way(self.LIBRARY, self.house_way, self.house_way_lines)
        force_setattr(self, "house_way", name)
        force_setattr(self, "house_way_lines", lines)

    @property
    def way_vocabularies(self) -> Mapping[str, Vocabulary[Any]]:
        """The phrases of `when` and of `front`, for help pages."""
        return {}

    @property
    def built_in_ways(self) -> tuple[str, ...]:
        return built_in_ways(self.LIBRARY)

    @property
    def way_is_built_in(self) -> bool:
        """Whether both the name and the lines are a built-in way's."""
        if self.house_way not in self.built_in_ways:
            return False
        return self.house_way_lines == built_in_lines(self.LIBRARY, self.house_way)
