"""The game's name and settings. The settings' values are in profiles/default.toml."""

from collections.abc import Mapping
from functools import cached_property
from typing import Literal

from table_assist.core import Refusal
from table_assist.games.house_ways.settings import HouseWaySettings
from table_assist.games.pai_gow_tiles.conditions.tile_phrases import TILES
from table_assist.games.pai_gow_tiles.house_ways.exceptions import ListedTiles
from table_assist.games.pai_gow_tiles.ranking import Kind, kinds
from table_assist.games.side_bets.dice_phrases import DICE
from table_assist.games.side_bets.subjects import Subject

NAME = "pai-gow-tiles"
SEATS = 7

_SUBJECTS = {"seat": TILES, "dealer": TILES, "dealer_low": TILES, "dealer_high": TILES, "dice": DICE}


class TilesSettings(HouseWaySettings, frozen=True, kw_only=True, dict=True):
    house_way: Literal["foxwoods"]
    house_way_exceptions: tuple[ListedTiles, ...]
    prepaid_allowed: bool

    def __post_init__(self) -> None:
        for listed in self.house_way_exceptions:
            if self.listed_lows[kinds(listed.hand.split())] != kinds(listed.low.split()):
                raise Refusal(
                    "bad_exception",
                    "{hand} is set two different ways in the house way's exceptions.",
                    hand=listed.hand,
                )

    @property
    def subjects(self) -> Mapping[str, Subject]:
        return _SUBJECTS

    @cached_property
    def listed_lows(self) -> dict[tuple[Kind, ...], tuple[Kind, ...]]:
        """Each listed hand's low half. Both are by kind, so a line with 6-3 also covers 5-4."""
        return {kinds(listed.hand.split()): kinds(listed.low.split()) for listed in self.house_way_exceptions}
