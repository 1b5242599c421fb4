"""The games: one folder each, loaded on use. Pure."""

from importlib import import_module
from typing import Any

from table_assist.core import Refusal, quoted
from table_assist.games.engine.game import Game

# Each game's name, and the package that holds its `GAME`.
GAMES = {
    "pai-gow-poker": "table_assist.games.pai_gow_poker",
    "pai-gow-tiles": "table_assist.games.pai_gow_tiles",
    "big-raise-stud": "table_assist.games.big_raise_stud",
    "russian-poker": "table_assist.games.russian_poker",
}


def find_game(name: object) -> Game[Any]:
    if not isinstance(name, str) or name not in GAMES:
        raise Refusal(
            "unknown_game",
            "{name} is not a game: choose one of {games}.",
            name=quoted(name),
            games=", ".join(GAMES),
        )
    game: Game[Any] = import_module(GAMES[name]).GAME
    return game
