"""Writing a profile as TOML, for a person to start from."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

import msgspec

from table_assist.games.profiles.overrides import EXCEPTIONS
from table_assist.games.profiles.profile import WAY_LINES, Profile, built_in_profiles, load_profile
from table_assist.games.profiles.side_bets import SIDE_BETS, built_in_side_bets
from table_assist.games.profiles.unused import unused_settings
from table_assist.games.side_bets.definition import SideBet

_WIDEST = 90
_NEW_SIDE_BET = msgspec.to_builtins(SideBet())
_WAY_NOTE = (
    "# The first line that fits sets the hand. If you change a line, give house_way a name of your own."
)


def as_toml(profile: Profile) -> str:
    """Return every setting that the profile uses. Loaded, the text gives the same profile."""
    unused, base = unused_settings(profile.settings), _base_for(profile)
    flat = {key: value for key, value in profile.flattened.items() if key not in unused}
    bets, way = flat.pop(SIDE_BETS, {}), flat.pop(WAY_LINES, [])
    limits = flat["limits"]
    flat["limits"] = {wager: each for wager, each in limits.items() if wager not in bets}
    tables = {key: flat.pop(key) for key in list(flat) if isinstance(flat[key], Mapping)}
    lists = {key: flat.pop(key) for key in ("mains_push_when", EXCEPTIONS) if key in flat}
    blocks = [
        [
            "# Amounts are in cents. Whatever you leave out is as in the base profile.",
            *_pairs({"game": profile.game.name, "base": base.name}),
        ],
        [*_pairs(flat | lists)],
        *([f"[{name}]", *_pairs(table)] for name, table in tables.items()),
        *_side_bets(profile.game.name, bets, limits, base.flattened.get(SIDE_BETS, {})),
        *([*[_WAY_NOTE] * (not at), f"[[{WAY_LINES}]]", *_pairs(line)] for at, line in enumerate(way)),
    ]
    return "\n\n".join("\n".join(block) for block in blocks) + "\n"


def written(value: object) -> str:
    """Return a value as TOML writes it on one line. TOML has no null, for which a profile says "none"."""
    if isinstance(value, Mapping):
        return f"{{ {', '.join(f'{_key(key)} = {written(each)}' for key, each in value.items())} }}"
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
    game: str, bets: Mapping[str, Any], limits: Mapping[str, Any], in_base: Mapping[str, Any]
) -> Iterator[list[str]]:
    library = built_in_side_bets(game)
    withdrawn = {
        name: False if name in library else None for name in {**in_base, **bets} if not bets.get(name)
    }
    if withdrawn:
        yield [f"[{SIDE_BETS}]", *_pairs(withdrawn)]
    for name, bet in bets.items():
        if not bet:
            continue
        below = _NEW_SIDE_BET | (in_base.get(name) or library.get(name, {}))
        fields = {key: each for key, each in bet.items() if not each == _NEW_SIDE_BET[key] == below[key]}
        lines = {"lines": fields.pop("lines")} if "lines" in fields else {}
        block = [f"[{SIDE_BETS}.{name}]", *_pairs(fields | {"limits": limits[name]} | lines)]
        if in_base.get(name):
            block.insert(
                0, f"# To withdraw it, replace this part with [{SIDE_BETS}] and, below that, {name} = false"
            )
        yield block


def _pairs(table: Mapping[str, Any]) -> Iterator[str]:
    for key, value in table.items():
        line = f"{_key(key)} = {written(value)}"
        if isinstance(value, list) and len(line) > _WIDEST:
            yield from (f"{_key(key)} = [", *(f"  {written(each)}," for each in value), "]")
        else:
            yield line


def _key(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else written(key)
