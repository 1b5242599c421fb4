"""Checks on what lies around a piece, which its own recogniser does not look at."""

import numpy as np

from drivers.vision.cards.indices import shows_an_index
from drivers.vision.pipped.geometry import area
from drivers.vision.reading import Array, Picture, SeenPiece

# On a card narrower than this, in pixels, no index could be read.
_CARD_SIZED = 70


def is_a_card(picture: Picture, piece: SeenPiece) -> bool:
    """Whether a die or a tile is really a card: a five of clubs looks like one, except for its corners."""
    return side_of(piece) >= _CARD_SIZED and shows_an_index(around(picture, piece, 1)[0])


def side_of(piece: SeenPiece) -> float:
    """The side of a square of the same area."""
    return float(np.sqrt(area(np.array(piece.outline))))


def around(picture: Picture, piece: SeenPiece, sides: float) -> tuple[Picture, Array]:
    """Return the picture within that many sides of the piece, and the piece's centre in it."""
    reach = sides * side_of(piece)
    start, (right, bottom) = np.clip(np.add.outer([-reach, reach], piece.centre), 0, None).astype(int)
    return picture[start[1] : bottom, start[0] : right], piece.centre - start
