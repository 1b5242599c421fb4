"""Writing a profile as TOML, for a person to start from."""

import json
import re
from collections.abc import Iterator, Mapping, Set
from typing import Any

import msgspec

from table_assist.games.house_ways.lines import LINES
from table_assist.games.profiles.overrides import EXCEPTIONS
from table_assist.games.profiles.profile import Profile, built_in_profiles, load_profile
from table_assist.games.profiles.side_bets import SIDE_BETS, built_in_side_bets
from table_assist.games.profiles.unused import unused_settings
from table_assist.games.side_bets.definition import SideBet

_WIDEST = 90
# A line reads best with these after its conditions.
_PAYOUT_KEYS = ("pays", "pays_sum", "envy")
_NEW_SIDE_BET = msgspec.json.decode(msgspec.json.encode(SideBet()))
_FIRST_NOTE = "# Amounts are in cents. Whatever you leave out is as in the base profile."
_WAY_NOTE = "# The first rule that fits sets the hand. If you change one, give house_way a name of your own."


def as_toml(profile: Profile) -> str:
    """Return every setting that the profile uses. Loaded, the text gives the same profile."""
    unused, base = unused_settings(profile.settings), _base_for(profile)
    flat = {key: value for key, value in profile.flattened.items() if key not in unused}
    way = {key: flat.pop(key) for key in ("house_way", LINES, EXCEPTIONS) if key in flat}
    bets, limits, in_base = flat.pop(SIDE_BETS, {}), flat["limits"], base.flattened.get(SIDE_BETS)
    # A bonus that other settings make has nothing to edit but its limits.
    by_name = {
        name for name, bet in bets.items() if bet and not bet["lines"] and bet == (in_base or {}).get(name)
    }
    flat["limits"] = {wager: each for wager, each in limits.items() if wager not in bets.keys() - by_name}
    tables = {key: flat.pop(key) for key in list(flat) if isinstance(flat[key], Mapping)}
    blocks = [
        [_FIRST_NOTE, *_pairs({"game": profile.game.name, "base": base.name})],
        [_WAY_NOTE, *_pairs(way)] if way else [],
        [*_pairs(flat)],
        *([f"[{name}]", *_pairs(table)] for name, table in tables.items()),
        *(() if in_base is None else _side_bets(profile.game.name, bets, limits, in_base, by_name)),
    ]
    return "\n\n".join("\n".join(block) for block in blocks if block) + "\n"


def written(value: object) -> str:
    """Return a value as TOML writes it on one line. TOML has no null, for which a profile says "none"."""
    if isinstance(value, Mapping):
        keys = sorted(value, key=lambda key: key in _PAYOUT_KEYS)
        return f"{{ {', '.join(f'{_key(key)} = {written(value[key])}' for key in keys)} }}"
    if isinstance(value, list):
        return f"[{', '.join(map(written, value))}]"
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    return json.dumps("none" if value is None else value, ensure_ascii=False).replace("\x7f", "\\u007f")


def _base_for(profile: Profile) -> Profile:
    """Return the default, unless only another base gives the settings that cannot be written."""
    game, unused = profile.game.name, unused_settings(profile.settings)
    bases = (load_profile(game, name) for name in built_in_profiles(game))
    return min(bases, key=lambda base: sum(base.flattened[key] != profile.flattened[key] for key in unused))


def _side_bets(
    game: str,
    bets: Mapping[str, Any],
    limits: Mapping[str, Any],
    in_base: Mapping[str, Any],
    by_name: Set[str],
) -> Iterator[list[str]]:
    library = built_in_side_bets(game)
    named = {
        name: name in by_name if name in library else None
        for name in {**in_base, **bets}
        if name in by_name or not bets.get(name)
    }
    note = f"# name = true offers a built-in side bet ({', '.join(library)}); false withdraws it."
    yield [*[note] * bool(library), f"[{SIDE_BETS}]", *_pairs(named)]
    for name, bet in bets.items():
        if name not in named:
            below = _NEW_SIDE_BET | (in_base.get(name) or library.get(name, {}))
            fields = {key: each for key, each in bet.items() if not each == _NEW_SIDE_BET[key] == below[key]}
            lines = {"lines": fields.pop("lines")} if "lines" in fields else {}
            yield [f"[{SIDE_BETS}.{name}]", *_pairs(fields | {"limits": limits[name]} | lines)]


def _pairs(table: Mapping[str, Any]) -> Iterator[str]:
    for key, value in table.items():
        line = f"{_key(key)} = {written(value)}"
        if isinstance(value, list) and len(line) > _WIDEST:
            yield from (f"{_key(key)} = [", *(f"  {written(each)}," for each in value), "]")
        else:
            yield line


def _key(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else written(key)
