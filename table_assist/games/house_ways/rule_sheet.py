"""A house way's lines, as the rules screen and the printed card show them."""

from table_assist.core import Reason, because
from table_assist.core.messages import as_typed
from table_assist.games.engine.sheets import Section
from table_assist.games.house_ways.settings import HouseWaySettings


def house_way_section(settings: HouseWaySettings, *notes: Reason) -> Section:
    """Return a row for each line. It shows what decides the hand, and not `say`, which may claim anything."""
    rows = tuple((as_typed(line.when), as_typed(line.front)) for line in settings.house_way_lines)
    return Section(because("house way ({name})", name=way_name(settings)), notes, rows)


def way_name(settings: HouseWaySettings) -> Reason | str:
    """Return the way's name. Other lines under a built-in's name do not pass for the built-in."""
    if settings.house_way in settings.built_in_ways and not settings.way_is_built_in:
        return because("the house's own, changed from {name}", name=settings.house_way)
    return settings.house_way
