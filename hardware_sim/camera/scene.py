"""What lies on the table under the simulated camera."""

from typing import NamedTuple

from msgspec import Struct


class TileHand(NamedTuple):
    low: tuple[str, ...]
    high: tuple[str, ...]


class Scene(Struct, frozen=True):
    """The dice and hands in view. A hand of None is face down, and an arm covers the spot `reach`."""

    seed: int = 0  # sets the light and how pieces lie
    dice: tuple[int, ...] = ()
    hands: dict[str, TileHand | None] = {}
    reach: str | None = None
    covered: bool = False  # a cap is on the lens
