"""Refusing a setting that would change nothing, since its author expects it to be dealt.

Only side bets and house-way lines are covered. An older profile may hold a setting that is switched off.
"""

from collections.abc import Mapping
from typing import Any

from table_assist.core import Refusal, because, quoted
from table_assist.core.validation import at_key, keyed
from table_assist.games.house_ways.settings import HouseWaySettings
from table_assist.games.side_bets.definition import BONUS, SideBet
from table_assist.games.side_bets.settings import SideBetSettings

# The settings from which a game makes its `bonus`.
_BONUS_SETTINGS = ("bonus_pays", "envy", "envy_pays", "envy_minimum")


def unused_settings(settings: Any) -> tuple[str, ...]:
    """Return the settings of the bonus that it does not use, because it has lines or is withdrawn."""
    if not isinstance(settings, SideBetSettings):
        return ()
    bonus = settings.side_bets.get(BONUS)
    unused = (
        (*_BONUS_SETTINGS, "bonus_survives_fold") if bonus is None else _BONUS_SETTINGS * bool(bonus.lines)
    )
    return tuple(name for name in unused if hasattr(settings, name))


def check_all_used(settings: Any, base: Any) -> None:
    """Refuse a change from the base that has no effect."""
    if not isinstance(settings, SideBetSettings):
        return
    for name in unused_settings(settings):
        if getattr(settings, name) != getattr(base, name):
            why = because(
                "the bonus has its own 'lines'" if settings.side_bets.get(BONUS) else "there is no bonus"
            )
            refusal = Refusal(
                "bad_rule", "{key} would have no effect, since {why}.", key=quoted(name), why=why
            )
            raise keyed((name,), refusal)
    for name, bet in settings.side_bets.items():
        if bet and bet != base.side_bets.get(name):
            _check_side_bet(settings, name, bet, base.side_bets)


def check_way_name(settings: Any) -> None:
    """Refuse other lines under a built-in way's name. Either the name or the lines would go unheeded."""
    if isinstance(settings, HouseWaySettings) and settings.house_way in settings.built_in_ways:
        refusal = Refusal(
            "bad_rule",
            "these are not the lines of the built-in way {name}: set 'house_way' to a name of your own,"
            " or remove the lines to deal the built-in way.",
            name=quoted(settings.house_way),
        )
        if not settings.way_is_built_in:
            raise keyed(("house_way",), refusal)


def _check_side_bet(
    settings: SideBetSettings, name: str, bet: SideBet, before: Mapping[str, SideBet | None]
) -> None:
    def refuse(refusal: Refusal, *key: str) -> Refusal:
        return at_key(("side_bets", name, *key), refusal)

    if name not in settings.offered:
        raise refuse(Refusal("bad_rule", "another setting switches this side bet off."))
    if not bet.lines and not hasattr(settings, "bonus_pays"):
        raise refuse(Refusal("bad_rule", "a side bet needs 'lines'."))
    was = before.get(name) or SideBet()
    if bet.envy_minimum not in (None, was.envy_minimum) and not settings.offered[name].pays_envy:
        raise refuse(Refusal("bad_rule", "no line pays envy."), "envy_minimum")
    if bet.stands_on_fold != was.stands_on_fold and isinstance(settings, HouseWaySettings):
        raise refuse(Refusal("bad_rule", "nobody folds in this game."), "stands_on_fold")
