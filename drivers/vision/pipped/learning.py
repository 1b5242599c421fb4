"""Learning one camera's dice or tiles.

Each round finds candidates, matches the labels to them, and fits a correction to each network. A picture is
judged only by corrections that were fitted without it, so a wrong label cannot confirm itself.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from drivers.vision.network import softmax
from drivers.vision.pipped.candidates import Candidate
from drivers.vision.pipped.geometry import CELL, SQUARE, PieceShape, axes, box
from drivers.vision.pipped.matching import change_at, change_maps, matched, meet
from drivers.vision.pipped.recogniser import PipRecogniser
from drivers.vision.pipped.search import Search, pyramid_of
from drivers.vision.reading import Array, Picture
from drivers.vision.teaching.correction import fit_correction
from drivers.vision.teaching.examples import Example
from drivers.vision.teaching.taught import Correction, Lesson
from table_assist.core import Refusal

_FOLDS = 5
_PIECE_VIEWS = 1200  # in all, and at least 6 of each piece
_OTHERS, _OTHER_VIEWS = 8, 4  # candidates beyond the labelled number, and views of each
_CLASSIFIER_PENALTY, _DETECTOR_PENALTY = 1e-4, 3e-4
# The share of the examples whose labels must fit: to learn at all, and to trust the lesson on its own.
_LEAST_FITTING, _WELL_FITTING = 0.55, 0.7
# Pictures over this many pixels are cut down to where the pieces lie, with a margin of this many widths.
_LARGE, _MARGIN, _KEPT_WHOLE = 1_000_000, 4, 2
_TURNS = {4: [0, 0, 0, 1, 2, 3], 2: [0, 2]}


@dataclass
class _Labelled:
    """One example in one round. Its views are rows of `features` and `logits`."""

    pyramid: list[Picture]
    faces: list[int]
    candidates: list[Candidate]
    prior: Array
    owners: Array  # the candidate that each view shows, or -1 for a view of no piece
    features: Array
    logits: Array
    pairs: dict[int, int] = field(default_factory=dict)
    fits: bool = False
    chance: float = 0  # of its least likely label

    def match(self, correction: Array | None) -> None:
        """Match the labels under a correction, and note whether they agree with what it reads."""
        change = 0 if correction is None else self.features @ correction[:-1] + correction[-1]
        views = softmax(self.logits + change)
        chances = np.array([views[self.owners == n].mean(axis=0) for n in range(len(self.candidates))])
        self.pairs = matched(self.candidates, chances, self.prior, self.faces) if len(chances) else {}
        # The classifier alone may take a die's side for another die.
        unlabelled = any(
            min(chances[n, :-2].max(), self.candidates[n].detection.peak) > 0.8 for n in self._apart()
        )
        self.chance = min((float(chances[n, face]) for n, face in self.pairs.items()), default=0)
        self.fits = self.chance > 0.1 and not unlabelled

    def rows(self) -> tuple[Array, Array, Array]:
        """The views to learn from, with their labels."""
        nothing = self.logits.shape[1] - 1
        known = self.pairs | dict.fromkeys([*self._apart(), -1], nothing)
        used = np.isin(self.owners, list(known))
        return self.features[used], self.logits[used], np.array([known[n] for n in self.owners[used]])

    @property
    def pieces(self) -> list[Candidate]:
        return [self.candidates[n] for n in self.pairs]

    def _apart(self) -> list[int]:
        pieces = self.pieces
        return [n for n, each in enumerate(self.candidates) if not any(meet(each, one) for one in pieces)]


def learn(untaught: PipRecogniser, examples: Sequence[Example]) -> tuple[Lesson, list[str]]:
    """Return the lesson, and the names of the examples whose labels did not fit."""
    shape, rng, lesson = untaught.shape, np.random.default_rng(0), Lesson()
    views = int(np.clip(_PIECE_VIEWS / sum(len(each.faces) + 1 for each in examples), 6, 40))
    whole: list[_Labelled] = []
    for least in (0.15, 0.4, _LEAST_FITTING):
        changes = change_maps([each.picture for each in examples])
        search = untaught._replace(lesson=lesson).search._replace(faintest=0.05 if lesson.detector else 0.01)
        labelled = [
            _looked_at(rng, search, untaught.search, each, change, views)
            for each, change in zip(examples, changes, strict=True)
        ]
        _cross_match(labelled)
        fitting = [each for each in labelled if each.fits]
        if len(fitting) < least * len(examples):
            raise Refusal(
                "cannot_teach",
                "The labels fit only {count} of the pictures. Check them, and that the pieces can be seen.",
                count=len(fitting),
            )
        widths = [shape.width_of(piece.corners) for each in fitting for piece in each.pieces]
        narrow, width, wide = np.percentile(widths, [5, 50, 95])
        counts = Counter(len(each.faces) for each in fitting)
        well_read = sum(each.chance > 0.5 for each in fitting) / len(examples)
        # A face that the examples never showed could be taken for one that they did.
        every_face = len({face for each in fitting for face in each.faces}) == len(shape.faces)
        settled = lesson.detector is not None and well_read >= 0.85
        if len(fitting) >= _LEAST_FITTING * len(examples) and (part := _part_used(labelled, width)):
            # A few stay whole, to show that the rest of the picture holds no piece.
            whole = whole or sorted(fitting, key=lambda each: -each.chance)[:_KEPT_WHOLE]
            examples = [each._replace(picture=each.picture[part].copy()) for each in examples]
        lesson = Lesson(
            detector=Correction.of(_detector_correction(rng, untaught.search, fitting + whole)),
            classifier=Correction.of(_classifier_correction(fitting + whole)),
            width=max(float(width), 2) if wide < 1.45 * narrow else None,
            count=next(iter(counts)) if len(counts) == 1 else None,
            trusted=every_face and well_read >= _WELL_FITTING,
        )
        if settled:
            break
    return lesson, [example.name for example, each in zip(examples, labelled, strict=True) if not each.fits]


def _part_used(labelled: list[_Labelled], width: float) -> tuple[slice, slice] | None:
    """Return the rows and columns in which pieces lie, if it saves time to search only those."""
    (rows, columns), *other_sizes = {each.pyramid[0].shape[:2] for each in labelled}
    if other_sizes or rows * columns < _LARGE:
        return None
    corners = np.concatenate([piece.corners for each in labelled for piece in each.pieces])
    ends = corners.min(axis=0) - _MARGIN * width, corners.max(axis=0) + _MARGIN * width
    (left, top), (right, bottom) = np.clip(ends, 0, (columns, rows)).astype(int)
    is_smaller = 2 * (right - left) * (bottom - top) < rows * columns
    return (slice(top, bottom), slice(left, right)) if is_smaller else None


def _looked_at(
    rng: np.random.Generator, search: Search, untaught: Search, example: Example, change: Array, views: int
) -> _Labelled:
    shape, pyramid, count = search.shape, pyramid_of(example.picture), len(example.faces)
    found = search.candidates(pyramid)
    changed = np.array([change_at(change, example.picture, each.corners) for each in found])
    prior = np.log([min(each.detection.support, 1) for each in found]) + 2 * np.log(
        changed / changed.max(initial=1e-3)
    )
    best = np.argsort(-prior - np.log([each.piece + 0.02 for each in found]))[: count + _OTHERS]
    candidates = [found[n] for n in best]
    search.look_again(pyramid, candidates)
    owners = [n for n in range(len(best)) for _ in range(views if n <= count else _OTHER_VIEWS)]
    outlines = [_jittered(rng, shape, candidates[n].corners) for n in owners]
    outlines += _elsewhere(rng, shape, example.picture, candidates[: count + 1])
    answers, features = untaught.classifier.network.with_features(
        untaught.classifier.views(pyramid, outlines)
    )
    return _Labelled(
        pyramid,
        [shape.faces.index(face) for face in example.faces],
        candidates,
        prior[best],
        np.array(owners + [-1] * (len(outlines) - len(owners))),
        features,
        answers[:, : len(shape.faces) + 2],
    )


def _jittered(rng: np.random.Generator, shape: PieceShape, corners: Array) -> Array:
    """Return the outline as another throw might give it: turned, mirrored and a little off."""
    square = np.roll(SQUARE, rng.choice(_TURNS[shape.turns]), axis=0) * (rng.choice([-1, 1]), 1)
    slack = np.array([1, shape.face[0] / shape.face[1]]) * rng.uniform(0.01, 0.06)
    square = square @ (np.eye(2) + rng.normal(0, 1, (2, 2)) * slack) + rng.normal(0, 0.7, 2) * slack
    return np.asarray(corners.mean(axis=0) + square @ np.array(axes(corners)))


def _elsewhere(
    rng: np.random.Generator, shape: PieceShape, picture: Picture, likely: list[Candidate]
) -> list[Array]:
    """Return some outlines of a piece's size, well away from the likely pieces."""
    width = shape.width_of(likely[0].corners) if likely else shape.widths[0]
    length, centres = width * shape.face[1] / shape.face[0], rng.random((8, 2)) * picture.shape[1::-1]
    clear = (
        at for at in centres if all(np.hypot(*(at - one.corners.mean(axis=0))) > length for one in likely)
    )
    return [box(at, width, length, rng.uniform(0, 7)) for at in clear]


def _cross_match(labelled: list[_Labelled]) -> None:
    """Match every example, then again under corrections fitted on the others, twice over."""
    for each in labelled:
        each.match(None)
        each.fits = bool(each.pairs)  # the untaught networks may read nothing, so at first any match will do
    for _ in range(2):
        others = (
            [one for n, one in enumerate(labelled) if one.fits and n % _FOLDS != fold]
            for fold in range(_FOLDS)
        )
        corrections = [_classifier_correction(each, every=3) if each else None for each in others]
        for number, each in enumerate(labelled):
            each.match(corrections[number % _FOLDS])


def _classifier_correction(labelled: list[_Labelled], every: int = 1) -> Array:
    features, logits, labels = (
        np.concatenate(part)[::every] for part in zip(*(each.rows() for each in labelled), strict=True)
    )
    return fit_correction(features, logits, labels, _CLASSIFIER_PENALTY)


def _detector_correction(rng: np.random.Generator, search: Search, labelled: list[_Labelled]) -> Array:
    """Fit the heat: high in the middle of each piece, and low wherever no piece is."""
    parts = [_cells(rng, search, each, share) for each in labelled for share in (0.82, 0.58)]
    features, logits, labels = (np.concatenate(part) for part in zip(*parts, strict=True))
    return fit_correction(features, logits, labels, _DETECTOR_PENALTY, 1 + 2.0 * labels)


def _cells(
    rng: np.random.Generator, search: Search, labelled: _Labelled, share: float
) -> tuple[Array, Array, Array]:
    shape, picture = search.shape, labelled.pyramid[0]
    width = np.median([shape.width_of(piece.corners) for piece in labelled.pieces])
    cells = search.detector.cells(picture, min(share * shape.widths[1] / width, np.sqrt(3e6 / picture.size)))
    heat = cells.answers[0].ravel()
    places = cells.in_picture(
        np.indices(cells.answers.shape[1:])[::-1].reshape(2, -1).T * CELL + (CELL - 1) / 2
    )
    out_to_edge = np.min(
        [
            2
            * np.abs((places - piece.corners.mean(axis=0)) @ np.linalg.pinv(axes(piece.corners))).max(axis=1)
            for piece in labelled.pieces
        ],
        axis=0,
    )
    on, off = np.flatnonzero(out_to_edge < 0.6), np.flatnonzero(out_to_edge > 1.05)
    hardest = off[np.argsort(-heat[off])[:60]]
    used = np.concatenate([on[:200], hardest, rng.permutation(off)[:60]])
    features = cells.features.reshape(len(cells.features), -1)[:, used].T
    return features, heat[used, None], (out_to_edge[used] < 0.6).astype(int)
