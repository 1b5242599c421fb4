"""Merging a profile's `[side_bets]` into its base's.

`name = true` offers one of the game's built-in side bets, `false` withdraws one, and a table changes one or
defines a new one. A side bet's `limits` move to the profile's `limits`, where every wager's are.
"""

import re
from collections.abc import Mapping
from functools import cache
from typing import Any

from table_assist.core import Refusal, files, quoted, say
from table_assist.core.validation import faults_at, shown, unknown_field
from table_assist.games import find_game
from table_assist.games.conditions.phrases import plain
from table_assist.games.engine.game import Game
from table_assist.games.profiles.overrides import matching_name, overlay, with_matching_keys
from table_assist.games.side_bets.definition import SideBet
from table_assist.games.side_bets.offer import OfferedSideBet, check_name

SIDE_BETS = "side_bets"
# Withdrawn ones count too.
_MOST_LISTED = 20


@cache
def built_in_side_bets(game: str) -> dict[str, Any]:
    file = find_game(game).profile_folder / "library" / "side_bets.toml"
    return files.read_toml(file) if file.exists() else {}


def with_side_bets_changed(game: Game[Any], base: Mapping[str, Any], changes: object) -> dict[str, Any]:
    """Return flattened settings with these changes. A new side bet that gives no limits has None for them."""
    with faults_at(SIDE_BETS):
        if not isinstance(changes, Mapping) or len(changes) > _MOST_LISTED:
            raise Refusal(
                "bad_value",
                "it must be a table of up to {most} side bets by name, not {given}.",
                most=_MOST_LISTED,
                given=f"{len(changes):,}" if isinstance(changes, Mapping) else shown(changes),
            )
    library = built_in_side_bets(game.name)
    bets, limits = dict(base.get(SIDE_BETS, {})), dict(base.get("limits", {}))
    for typed, change in with_matching_keys(changes, [*bets, *library]).items():
        name = re.sub(r"[\s-]+", "_", str(typed).strip().lower())
        known = name in bets or name in library
        if not known and isinstance(change, bool):
            raise unknown_field(typed, [*bets, *library], SIDE_BETS)
        with faults_at(SIDE_BETS, name):
            _check_entry(game, name, change, known)
        if change is None or change is False or matching_name(change, ["none"]) == "none":
            bets[name] = None
            limits.pop(name, None)
            continue
        for layer in ({} if bets.get(name) else library.get(name, {}), {} if change is True else change):
            fields = with_matching_keys(layer, ["limits"])
            limits[name] = fields.pop("limits", limits.get(name))
            bets[name] = overlay(bets.get(name), fields, SideBet, f"{SIDE_BETS}.{name}")
    return {**base, SIDE_BETS: bets, "limits": limits}


def check_titles(game: Game[Any], offered: Mapping[str, OfferedSideBet]) -> None:
    """Refuse a title that screens and reports could not tell from another wager's."""
    taken = {plain(say(wager.label)) for wager in game.wagers.values()}
    for name, bet in offered.items():
        with faults_at(SIDE_BETS, name, "title"):
            if (title := plain(say(bet.kind.label))) in taken:
                raise Refusal("bad_rule", "another wager is already called {name}.", name=quoted(title))
        taken.add(title)


def _check_entry(game: Game[Any], name: str, change: object, known: bool) -> None:
    check_name(name)
    if not known and name in game.wagers:
        raise Refusal("bad_rule", "the game already has a wager named {name}.", name=quoted(name))
    if not (
        change is None or isinstance(change, bool | Mapping) or matching_name(change, ["none"]) == "none"
    ):
        raise Refusal("bad_value", "it must be true, false or a table, not {given}.", given=shown(change))
