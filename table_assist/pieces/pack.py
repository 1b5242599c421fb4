"""A deck of cards or a set of tiles."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

# A card or tile in the project's notation: "AS", "JK", "6-4".
Piece = str


@dataclass(frozen=True)
class Pack:
    kind: Literal["cards", "tiles"]
    copies: Mapping[Piece, int]
    parse: Callable[[str], tuple[Piece, ...]]

    @cached_property
    def pieces(self) -> tuple[Piece, ...]:
        return tuple(piece for piece, count in self.copies.items() for _ in range(count))
