"""Places that may hold a piece, what the judge made of them, and which of them can all be true at once."""

from dataclasses import dataclass, field

import numpy as np

from drivers.vision.pipped.finder import Place
from drivers.vision.pipped.judge import Look
from drivers.vision.pipped.shapes import Array, area, shared_area


@dataclass(eq=False)
class Candidate:
    place: Place
    corners: Array
    looks: list[Look] = field(default_factory=list)  # only those taken once the outline had settled
    aimed: bool = False

    @property
    def odds(self) -> Array:
        return np.asarray(sum(look.odds for look in self.looks) / len(self.looks))

    @property
    def piece(self) -> float:
        """The chance that this is a piece at all."""
        return float(1 - self.odds[-1])

    @property
    def face(self) -> int:
        return int(self.odds[:-2].argmax())

    @property
    def confidence(self) -> float:
        return float(self.odds[:-2].max())

    @property
    def merit(self) -> float:
        return self.piece + self.confidence + min(self.place.support, 1)

    @property
    def area(self) -> float:
        return area(self.corners)


def overlap(one: Array, other: Array) -> float:
    """Their intersection over their union."""
    shared = shared_area(one, other)
    return shared / max(area(one) + area(other) - shared, 1e-6)


def distinct(outlines: list[Array]) -> list[int]:
    """Which outlines do not repeat an earlier one."""
    centres = np.array([outline.mean(axis=0) for outline in outlines])
    kept: list[int] = []
    for index, outline in enumerate(outlines):
        near = np.flatnonzero(((centres[kept] - centres[index]) ** 2).sum(axis=1) < area(outline) / 4)
        if all(overlap(outline, outlines[kept[n]]) < 0.7 for n in near):
            kept.append(index)
    return kept


def taken(corners: Array, others: list[Candidate]) -> float:
    """The share of an outline that the others cover."""
    return sum(shared_area(corners, other.corners) for other in others) / max(area(corners), 1e-6)


def apart(candidates: list[Candidate]) -> list[Candidate]:
    """Pieces cannot overlap, so the best claim to each patch of the picture wins."""
    kept: list[Candidate] = []
    areas: list[float] = []
    for each in sorted(candidates, key=lambda each: -each.merit):
        mine, shares = each.area, [shared_area(each.corners, one.corners) for one in kept]
        if sum(shares) < 0.45 * mine and all(a < 0.45 * b for a, b in zip(shares, areas, strict=True)):
            kept.append(each)
            areas.append(mine)
    return kept
