"""What is known for and against each possible piece, as numbers that a fitted model weighs."""

from typing import NamedTuple

import numpy as np

from drivers.vision.pipped.candidates import Candidate, overlap, usual_area
from drivers.vision.pipped.geometry import SQUARE, PieceShape, area, axes, shared_area
from drivers.vision.reading import Array


class Evidence(NamedTuple):
    """Probabilities are given as log odds."""

    constant: float
    piece: float  # the classifier's probability that it is a piece
    face: float  # and that it shows this face, if it is
    worst_view: float
    pips_agree: float  # the share of views
    support: float
    peak: float
    detector_face: float  # the detector's probability of this face
    odd_size: float
    small: float
    crowding: float  # how much nearer it is to a better candidate than two pieces could lie
    faint: float  # how much less contrast it has than the best candidate
    rival: float  # how likely the best other reading of the same place is


class Find(NamedTuple):
    """A possible piece. It is not `whole` if the picture's edge cuts it, or it may be only part of a tile."""

    face: str
    corners: Array
    evidence: Evidence
    whole: bool


def finds_of(
    best: list[Candidate], beaten: list[Candidate], shape: PieceShape, extent: Array, counted: bool
) -> list[Find]:
    """Weigh the best candidate for each place. A picture is `counted` if its number of pieces is known."""
    if not best:
        return []
    usual, likely = usual_area(best), [each for each in best if each.confidence > 0.5]
    return [
        Find(
            shape.faces[each.face],
            each.corners,
            _evidence(each, shape, usual, best[:number], beaten),
            _is_in_the_picture(each, shape, extent, counted)
            and (
                shape.upright
                or (each.pips_agreeing(shape.faces) > 0 and not _shorter_than_its_neighbour(each, likely))
            ),
        )
        for number, each in enumerate(best)
    ]


def _evidence(
    one: Candidate, shape: PieceShape, usual: float, better: list[Candidate], beaten: list[Candidate]
) -> Evidence:
    detection, centre = one.detection, one.corners.mean(axis=0)
    apart = (
        np.hypot(*(other.corners.mean(axis=0) - centre)) / shape.width_of(other.corners) for other in better
    )
    rivals = (
        other for other in beaten if other.face != one.face and overlap(other.corners, one.corners) > 0.3
    )
    return Evidence(
        constant=1,
        piece=_log_odds(one.piece),
        face=_log_odds(one.confidence / max(one.piece, 1e-6)),
        worst_view=_log_odds(min(result.probabilities[one.face] for result in one.results)),
        pips_agree=one.pips_agreeing(shape.faces) / len(one.results),
        support=min(detection.support, 1),
        peak=_log_odds(detection.peak),
        detector_face=_log_odds(detection.probabilities[one.face]) if len(detection.probabilities) else 0,
        odd_size=min(max(abs(float(np.log(one.area / usual))) - 0.4, 0), 3),
        small=max(float(np.log(22 / shape.width_of(one.corners))), 0),
        crowding=max(1 - float(min(apart, default=1)), 0),
        faint=max(float(np.log(better[0].contrast / one.contrast)) - 0.5, 0) if better else 0,
        rival=max((other.confidence * min(other.detection.support, 1) for other in rivals), default=0),
    )


def _is_in_the_picture(one: Candidate, shape: PieceShape, extent: Array, counted: bool) -> bool:
    """A close crop may clip a piece. At the edge of a wider picture may be the side of one die too many."""
    wide = shape.upright and not counted and extent.min() > 5 * shape.width_of(one.corners)
    outline = one.corners + (one.corners - one.corners.mean(axis=0)) * (0.1 if wide else 0)
    return shared_area(outline, (SQUARE + 0.5) * extent) > (0.999 if wide else 0.85) * area(outline)


def _log_odds(probability: float) -> float:
    # Past this, a network's certainty says nothing more.
    kept = min(max(float(probability), 1e-4), 1 - 1e-4)
    return float(np.log(kept / (1 - kept)))


def _shorter_than_its_neighbour(tile: Candidate, tiles: list[Candidate]) -> bool:
    """Whether it may be cut short. Part of a tile can be a valid face: a 5-1 cut short is a 2-1."""
    along, centre = axes(tile.corners)[1], tile.corners.mean(axis=0)
    others = [other.corners for other in tiles if other is not tile]
    if not others:
        return False
    distances = np.linalg.norm(np.mean(others, axis=1) - centre, axis=1)
    theirs = axes(others[distances.argmin()])[1]
    mine, length = np.linalg.norm(along), np.linalg.norm(theirs)
    return bool(
        distances.min() < length and abs(along @ theirs) > 0.9 * mine * length and mine < 0.8 * length
    )
