"""Laying changes over a profile's settings, and checking the result."""

from collections.abc import Mapping
from typing import Any

from table_assist.core import Refusal, quoted
from table_assist.core.validation import at_key, convert, faults_at, keyed
from table_assist.games.engine.game import Game
from table_assist.games.profiles.overrides import overlay, with_matching_keys
from table_assist.games.profiles.side_bets import SIDE_BETS, check_titles, with_side_bets_changed
from table_assist.games.side_bets.settings import SideBetSettings


def merged_settings(game: Game[Any], base: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """Return flattened settings with the changes laid over them, still unchecked."""
    changes = with_matching_keys(changes, game.settings.__struct_fields__)
    if "house_way" in changes and "house_way_lines" in base:
        # Naming a way takes its lines, and not the base's.
        base = {**base, "house_way_lines": []}
    side_bets = changes.pop(SIDE_BETS, None) if issubclass(game.settings, SideBetSettings) else None
    if not base:
        # The default profile, whose own wagers' limits come first.
        base, changes = overlay({}, changes, game.settings), {}
    if side_bets is not None:
        base = with_side_bets_changed(game, base, side_bets)
        _check_limits_given_once(side_bets, changes.get("limits"))
    merged: dict[str, Any] = overlay(base, changes, game.settings)
    for name in merged.get(SIDE_BETS, ()):
        with faults_at(SIDE_BETS, name):
            if isinstance(merged["limits"], Mapping) and merged["limits"].get(name, ()) is None:
                raise Refusal("missing_field", "a side bet needs 'limits', such as [100, 10000].")
    return merged


def checked_settings(game: Game[Any], base: Mapping[str, Any], changes: Mapping[str, Any]) -> Any:
    settings = convert(merged_settings(game, base, changes), game.settings)
    settings.check()
    if isinstance(settings, SideBetSettings):
        check_titles(game, settings.offered)
    for wager, (least, most) in settings.limits.items():
        if least > most:
            refusal = Refusal(
                "bad_value",
                "'limits.{wager}' has a minimum of {least}, which is above its maximum of {most}.",
                wager=wager,
                least=least,
                most=most,
            )
            raise keyed(("limits", wager), refusal)
    return settings


def without_side_bets(base: Mapping[str, Any]) -> dict[str, Any]:
    """Return flattened settings with none of their side bets, offered or withdrawn."""
    limits = {name: each for name, each in base["limits"].items() if name not in base.get(SIDE_BETS, ())}
    return {**base, "limits": limits} | ({SIDE_BETS: {}} if SIDE_BETS in base else {})


def _check_limits_given_once(side_bets: Mapping[str, Any], limits: object) -> None:
    if not isinstance(limits, Mapping):
        return
    for name, listed in with_matching_keys(limits, side_bets).items():
        bet = side_bets.get(name)
        if isinstance(bet, Mapping) and with_matching_keys(bet, ["limits"]).get("limits", listed) != listed:
            twice = Refusal("repeated_key", "{key} is given twice.", key=quoted(f"limits.{name}"))
            raise at_key((SIDE_BETS, name, "limits"), twice)
