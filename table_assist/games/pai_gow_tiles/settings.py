"""The game's name and settings. The settings' values are in profiles/default.toml."""

from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar

from table_assist.core import Refusal
from table_assist.games.conditions.phrases import Vocabulary
from table_assist.games.house_ways.settings import HouseWaySettings
from table_assist.games.pai_gow_tiles.conditions.tile_phrases import TILES
from table_assist.games.pai_gow_tiles.house_ways.exceptions import ListedTiles
from table_assist.games.pai_gow_tiles.house_ways.front_phrases import FRONT
from table_assist.games.pai_gow_tiles.house_ways.way import TilesWay, way_of
from table_assist.games.pai_gow_tiles.house_ways.when_phrases import WHEN
from table_assist.games.pai_gow_tiles.ranking import Kind, kinds
from table_assist.games.side_bets.dice_phrases import DICE
from table_assist.games.side_bets.subjects import Subject

NAME = "pai-gow-tiles"
SEATS = 7

_SUBJECTS = {"seat": TILES, "dealer": TILES, "dealer_low": TILES, "dealer_high": TILES, "dice": DICE}


class TilesSettings(HouseWaySettings, frozen=True, kw_only=True, dict=True):
    LIBRARY: ClassVar[Path] = Path(__file__).parent / "profiles" / "library"

    house_way_exceptions: tuple[ListedTiles, ...]
    prepaid_allowed: bool

    def __post_init__(self) -> None:
        super().__post_init__()
        for listed in self.house_way_exceptions:
            if self.listed_lows[kinds(listed.hand.split())] != kinds(listed.low.split()):
                raise Refusal(
                    "bad_exception",
                    "{hand} is set two different ways in the house way's exceptions.",
                    hand=listed.hand,
                )

    def check(self) -> None:
        super().check()
        if not self.way_is_built_in:
            self.way.check()

    @cached_property
    def way(self) -> TilesWay:
        return way_of(self.house_way_lines)

    @property
    def way_vocabularies(self) -> Mapping[str, Vocabulary[Any]]:
        return {"when": WHEN, "front": FRONT}

    @property
    def subjects(self) -> Mapping[str, Subject]:
        return _SUBJECTS

    @cached_property
    def listed_lows(self) -> dict[tuple[Kind, ...], tuple[Kind, ...]]:
        """Each listed hand's low half. Both are by kind, so a line with 6-3 also covers 5-4."""
        return {kinds(listed.hand.split()): kinds(listed.low.split()) for listed in self.house_way_exceptions}
