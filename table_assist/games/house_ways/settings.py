"""The settings that give a Pai Gow game its house way."""

from typing import Annotated

from msgspec import Meta, Struct

from table_assist.games.conditions.phrases import Text
from table_assist.games.wagers.banking import BankingSettings

MOST_LINES = 120


class HouseWayLine(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A line of a house way: its condition, what goes in front, and the sentence that the dealer sees."""

    when: Text
    front: Text
    say: Text = ""


class HouseWaySettings(BankingSettings, frozen=True, kw_only=True):
    house_way: Annotated[str, Meta(min_length=1, max_length=40)]
    house_way_lines: Annotated[tuple[HouseWayLine, ...], Meta(max_length=MOST_LINES)] = ()
