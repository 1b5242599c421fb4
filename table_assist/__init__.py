"""Table Assist: everything that decides or records. The three names here are its whole public API."""

from collections.abc import Mapping
from os import PathLike
from typing import Any

from table_assist.refusal import Refusal

__all__ = ["Refusal", "house_way", "resolve"]


def resolve(round: Mapping[str, Any]) -> dict[str, Any]:
    """Settles a round, given and returned as `table-assist resolve` has it. Bad input raises `Refusal`."""
    from table_assist.games.resolver import settle

    return settle(round).to_json()


def house_way(game: str, hand: str, profile: str | PathLike[str] = "default") -> dict[str, str]:
    """Sets a hand: `{"low", "high", "rule"}`. `profile` is a built-in name or a TOML file's path."""
    from table_assist.games.resolver import hand_setter

    return hand_setter(game, profile)(hand).to_json()
