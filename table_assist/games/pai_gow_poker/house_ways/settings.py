"""The settings that decide how the house sets seven cards."""

from typing import Literal

from table_assist.games.house_ways.settings import HouseWaySettings
from table_assist.games.pai_gow_poker.house_ways.exceptions import Exceptions, index
from table_assist.games.pai_gow_poker.ranking import Wheel


class PokerWaySettings(HouseWaySettings, frozen=True, kw_only=True):
    house_way: Literal["flamingo", "trump-plaza"]
    house_way_exceptions: Exceptions
    wheel: Wheel

    def __post_init__(self) -> None:
        index(self.house_way_exceptions)
