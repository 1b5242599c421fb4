"""Deciding which finds are pieces, and whether the reading is sure. The numbers are fitted, not chosen."""

from functools import cache

import msgspec
from msgspec import Struct

from drivers.vision.network import WEIGHTS, sigmoid
from drivers.vision.pipped.evidence import Evidence, Find
from drivers.vision.reading import Reading, SeenPiece, outline_of


class Certainty(Struct, frozen=True):
    """Two logistic models, as weights for the evidence, and the doubt at which a person must look."""

    real: dict[str, float]  # that a find is a piece
    right: dict[str, float]  # that a piece's face was read right
    most_doubt: float

    def weighed(self, finds: list[Find], expect: int | None) -> tuple[list[tuple[Find, float]], float]:
        """Return each piece with its doubt, and the reading's doubt: the number of errors expected."""
        pieces, missed = [], 0.0
        for find in finds:
            real = _probability(self.real, find.evidence)
            if real < 0.5:
                missed += real
            else:
                pieces.append((find, 1 - real * _probability(self.right, find.evidence) * find.whole))
        if not pieces or expect not in (None, len(pieces)):
            return pieces, 1
        return pieces, sum(doubt for _, doubt in pieces) + (0 if expect else missed)

    def reading(self, finds: list[Find], expect: int | None) -> Reading:
        pieces, doubt = self.weighed(finds, expect)
        seen = (SeenPiece(find.face, outline_of(find.corners), own < self.most_doubt) for find, own in pieces)
        return Reading(tuple(sorted(seen, key=lambda piece: piece.centre)), doubt < self.most_doubt)


@cache
def shipped_certainty(kind: str, taught: bool = False) -> Certainty:
    file = WEIGHTS / f"{kind}{'-taught' * taught}-sure.json"
    return msgspec.json.decode(file.read_bytes(), type=Certainty)


def _probability(weights: dict[str, float], evidence: Evidence) -> float:
    return float(sigmoid(sum(weight * getattr(evidence, name) for name, weight in weights.items())))
