"""Profiles: a game with its pay tables and settings."""

import hashlib
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import msgspec

from table_assist.games import find_game
from table_assist.games.game import Game
from table_assist.games.settlement import Settlement


@dataclass(frozen=True)
class Profile:
    game: Game[Any]
    name: str
    settings: Any

    @cached_property
    def flattened(self) -> dict[str, Any]:
        """Every setting as JSON, naming no file. Given as a round's `settings`, it gives this profile."""
        flat: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(self.settings))
        return flat

    @cached_property
    def digest(self) -> str:
        return profile_digest(self.game.name, self.flattened)

    def settle(self, round: Mapping[str, Any]) -> Settlement:
        """The one way to a payout, for `resolve`, the live table and `verify` alike."""
        return self.game.settle(self.settings, round)


def profile_digest(game: str, flattened: Mapping[str, Any]) -> str:
    pinned = msgspec.json.encode({"game": game, "settings": flattened}, order="sorted")
    return hashlib.sha256(pinned).hexdigest()


def load_profile(game: str, name: str = "default", settings: Mapping[str, Any] | None = None) -> Profile:
    """`name` is a built-in profile or a TOML file's path; `settings` override it."""
    found = find_game(game)
    flat: dict[str, Any] = {}
    for layer in dict.fromkeys(("default", name)):
        flat |= tomllib.loads((found.profiles / f"{layer}.toml").read_text())
    return Profile(found, name, msgspec.convert(flat | dict(settings or {}), found.settings))


def pinned_profile(game: str, name: str, flattened: Mapping[str, Any]) -> Profile:
    """The profile that a ledger recorded. Reads no file."""
    found = find_game(game)
    return Profile(found, name, msgspec.convert(flattened, found.settings))
