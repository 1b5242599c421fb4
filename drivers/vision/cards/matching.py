"""Finds where a picture's labels are: they give the cards' faces, and not their positions."""

from collections.abc import Sequence

import numpy as np

from drivers.vision.cards.corners import Card
from drivers.vision.cards.indices import FACES

_FAINTEST = 0.1


def matched(cards: Sequence[Card], faces: Sequence[str]) -> list[tuple[Card, str]]:
    """Pair cards with labels, the likeliest pair first. A label that is left over goes to a card left over.

    So a misread card gets its true face, but a wrong label may get a card too.
    """
    cards = [card for card in cards if card.indices[0].real > _FAINTEST]
    columns = [FACES.index(face) for face in faces]
    fits = np.array([card.indices[0].real ** 2 * np.sqrt(card.chances[columns]) for card in cards])
    pairs = []
    for _ in range(min(len(cards), len(faces))):
        row, column = divmod(int(fits.argmax()), len(faces))
        pairs.append((cards[row], faces[column]))
        fits[row], fits[:, column] = -1, -1
    return pairs
