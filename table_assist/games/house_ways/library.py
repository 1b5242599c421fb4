"""A game's built-in house ways. Each is a TOML file of `house_way_lines`, as a profile would write them."""

from functools import cache
from pathlib import Path

from table_assist.core import Refusal, files, quoted
from table_assist.core.validation import convert, keyed
from table_assist.games.house_ways.lines import LINES, HouseWayLine
from table_assist.games.profiles.overrides import matching_name

Lines = tuple[HouseWayLine, ...]


@cache
def built_in_ways(library: Path) -> tuple[str, ...]:
    return tuple(sorted({file.stem for file in library.glob("*.toml")} - {"side_bets"}))


@cache
def built_in_lines(library: Path, name: str) -> Lines:
    return convert(files.read_toml(library / f"{name}.toml")[LINES], Lines, name)


def named_way(library: Path, typed: str, lines: Lines) -> tuple[str, Lines]:
    """Return the name and the lines of the way that a profile means."""
    names = built_in_ways(library)
    name = typed if typed in names else matching_name(typed, names)
    if name not in names:
        if lines:
            return typed, lines
        refusal = Refusal(
            "bad_value",
            "'house_way' must be one of {names}, or come with its own 'house_way_lines', not {given}.",
            names=", ".join(names),
            given=quoted(typed),
        )
        raise keyed(("house_way",), refusal)
    own = built_in_lines(library, name)
    # A program that knows nothing of lines may change only the name in flattened settings.
    if not lines or lines == own or any(lines == built_in_lines(library, other) for other in names):
        return name, own
    return name, lines
