"""The house way, as the rules screen and the printed card show it."""

from table_assist.core import because
from table_assist.games.engine.sheets import Section
from table_assist.games.house_ways.rule_sheet import house_way_section
from table_assist.games.pai_gow_poker.house_ways.settings import PokerWaySettings


def house_way_sections(settings: PokerWaySettings) -> list[Section]:
    return (
        [_exceptions(settings), _house_way(settings)]
        if settings.house_way_exceptions
        else [_house_way(settings)]
    )


def _exceptions(settings: PokerWaySettings) -> Section:
    note = because("these come first, in order; x is any other single card, and in front the highest of them")
    rows = tuple(
        (because("{hand}", hand=listed.hand), because("{low} in front", low=listed.low))
        for listed in settings.house_way_exceptions
    )
    return Section(because("exceptions to the house way"), (note,), rows)


def _house_way(settings: PokerWaySettings) -> Section:
    split = because(
        "to split, put in front the lower of two pairs, a full house's pair, or two of four or five alike"
    )
    splits = any("split" in line.front.lower() for line in settings.house_way_lines)
    return house_way_section(
        settings,
        because("use the first line that applies; each names the front"),
        because("a run is a straight, a flush or both; top singles are the two highest unpaired cards"),
        because("to keep a run, put in front the best two cards that leave it behind"),
        *([split] if splits else []),
    )
