"""Reading the key `game` of a profile."""

from collections.abc import Mapping
from typing import Any

from table_assist.core import Refusal
from table_assist.core.validation import faults_at, keyed, shown
from table_assist.games import GAMES, find_game
from table_assist.games.profiles.overrides import matching_name


def game_named(typed: object, expected: str | None) -> str:
    game: str = matching_name(typed, GAMES)
    if typed is None:
        raise Refusal("missing_field", "'game' is missing: it is one of {games}.", games=", ".join(GAMES))
    if expected is None:
        with faults_at("game"):
            return find_game(game).name
    if game != expected:
        refusal = Refusal(
            "wrong_game",
            "'game' is {named}, so it is no profile of {game}.",
            named=shown(typed),
            game=expected,
        )
        raise keyed(("game",), refusal)
    return game


def settings_of(typed: Mapping[str, Any], game: str | None) -> tuple[str, ...]:
    """Return the names of the settings of a profile's game, or none if that is not known."""
    named = game or matching_name(typed.get(matching_name("game", typed)), GAMES)
    return find_game(named).settings.__struct_fields__ if isinstance(named, str) and named in GAMES else ()
