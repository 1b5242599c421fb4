"""How two profiles of one game differ: in their settings, in how they set hands, and in their edges."""

from collections.abc import Iterator, Mapping
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import Any

import msgspec
from msgspec import Struct

from table_assist.core import Refusal
from table_assist.games.engine.checks import HouseWayComparison
from table_assist.games.profiles.as_toml import written
from table_assist.games.profiles.profile import Profile
from table_assist.games.profiles.side_bets import SIDE_BETS
from table_assist.games.side_bets.definition import SideBet


class SettingChange(Struct, frozen=True):
    """A setting's two values, as TOML. None is a setting or a line that one profile does not have."""

    key: str
    one: str | None
    other: str | None


class EdgeChange(Struct, frozen=True):
    """A wager's two house edges. None is a wager that one profile does not offer."""

    one: float | None
    other: float | None
    change: float | None


def check_same_game(one: Profile, other: Profile) -> None:
    if one.game.name != other.game.name:
        raise Refusal(
            "wrong_game",
            "Only profiles of one game can be compared, and these are of {one} and {other}.",
            one=one.game.name,
            other=other.game.name,
        )


def setting_changes(one: Profile, other: Profile) -> list[SettingChange]:
    return list(_changes("", one.flattened, other.flattened))


def house_way_changes(one: Profile, other: Profile) -> HouseWayComparison | None:
    """Set every hand both ways, which takes seconds. None in a game with no house way."""
    compare = one.game.compare_house_ways
    return compare(one.settings, other.settings) if compare else None


def edge_changes(one: Mapping[str, float], other: Mapping[str, float]) -> dict[str, EdgeChange]:
    return {
        wager: EdgeChange(
            one.get(wager),
            other.get(wager),
            other[wager] - one[wager] if wager in one.keys() & other else None,
        )
        for wager in {**one, **other}
    }


def _changes(key: str, one: Any, other: Any) -> Iterator[SettingChange]:
    if one == other:
        return
    if isinstance(one, Mapping) and isinstance(other, Mapping):
        for name in {**one, **other}:
            yield from _changes(f"{key}.{name}".lstrip("."), one.get(name), other.get(name))
    elif key.startswith(f"{SIDE_BETS}.") and key.count(".") == 1:
        yield SettingChange(key, _side_bet(one), _side_bet(other))
    elif _is_lines(one or []) and _is_lines(other or []):
        yield from _line_changes(key, [*map(written, one or ())], [*map(written, other or ())])
    else:
        yield SettingChange(key, *(None if each is None else written(each) for each in (one, other)))


def _side_bet(bet: Mapping[str, Any] | None) -> str | None:
    """Return the whole of a side bet that only one profile offers."""
    if bet is None:
        return None
    usual = msgspec.to_builtins(SideBet())
    terms = [f"{key} = {written(each)}" for key, each in bet.items() if key != "lines" and each != usual[key]]
    return "\n".join([*terms, *map(written, bet["lines"])])


def _is_lines(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(each, Mapping) for each in value)


def _line_changes(key: str, one: list[str], other: list[str]) -> Iterator[SettingChange]:
    """Yield the lines that differ, so that adding one does not make all below it differ."""
    for kind, start, end, its_start, its_end in SequenceMatcher(None, one, other, False).get_opcodes():
        if kind != "equal":
            for at, (was, now) in enumerate(zip_longest(one[start:end], other[its_start:its_end])):
                yield SettingChange(f"{key}[{(its_start if now else start) + at + 1}]", was, now)
