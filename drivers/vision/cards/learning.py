"""Learns one camera and its deck, as a correction to the classifier's last layer.

Labels are matched to the cards that the reader finds, and each matched index is cropped several ways. Part
of the pictures is then read with what the rest teach. A label that this contradicts is taken to be wrong:
a deck's odd queen is borne out by its other queens, and a slip of the finger is not. The same test chooses
how far the classifier is moved, which may be not at all.
"""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from drivers.vision.cards import crops
from drivers.vision.cards.corners import group_into_cards
from drivers.vision.cards.indices import SHIPPED, Index, Networks, scan_indices
from drivers.vision.cards.matching import matched
from drivers.vision.cards.recogniser import findings, read
from drivers.vision.network import softmax
from drivers.vision.reading import Array, Picture, Recogniser
from drivers.vision.teaching.correction import fit_correction
from drivers.vision.teaching.examples import Example
from drivers.vision.teaching.taught import Correction, Lesson
from table_assist.core import Refusal
from table_assist.pieces.cards import JOKER, RANKS, SUITS

_VIEWS, _FOLDS = 8, 4
_MOST_NEGATIVES = 8  # from one picture
_CONTRADICTED = 0.01
_NONE = -1
_HEADS = (slice(crops.IS_INDEX, crops.IS_INDEX + 1), crops.RANK, crops.SUIT)


class _Strength(NamedTuple):
    penalty: float
    margin: float  # by which a label's logit is handicapped, so that it learns to win clearly


_UNCHANGED, _GENTLE, _FIRM = _Strength(np.inf, 0), _Strength(3e-4, 0), _Strength(2e-5, 3)


class _Crops(NamedTuple):
    """A row for each crop."""

    features: Array
    answers: Array
    labels: Array  # a column for each of _HEADS
    pictures: Array  # which example it is from
    cards: Array  # which of that example's matched cards, if any

    def only(self, rows: Array) -> "_Crops":
        return _Crops(*(column[rows] for column in self))


def reader(lesson: Lesson) -> Recogniser:
    networks = Networks(lesson.network("cards", "detector"), lesson.network("cards", "classifier"))
    return partial(read, networks=networks)


def learn(examples: Sequence[Example]) -> tuple[Lesson, list[str]]:
    """Return what the examples teach of their camera and deck, and the names of those left out."""
    cut = [each for number, example in enumerate(examples) if (each := _crops_of(number, example))]
    _require_half(len(cut), len(examples))
    rows = _Crops(*map(np.concatenate, zip(*cut, strict=True)))
    rows = rows.only(~np.isin(rows.pictures, _contradicted(rows)))
    used = set(rows.pictures.tolist())
    _require_half(len(used), len(examples))
    correction = np.hstack([_best_correction(rows, head) for head in range(len(_HEADS))])
    left_out = [example.name for number, example in enumerate(examples) if number not in used]
    return Lesson(classifier=Correction.of(correction)), left_out


def _require_half(found: int, count: int) -> None:
    if 2 * found < count:
        raise Refusal(
            "cannot_teach",
            "The labelled cards were found in only {found} of {count} pictures. "
            "Check the labels, and that each card's corner is sharp.",
            found=found,
            count=count,
        )


def _crops_of(number: int, example: Example) -> _Crops | None:
    """Return the example's labelled crops, or None if its labels do not fit what it shows."""
    seen = scan_indices(example.picture)
    pairs = matched(group_into_cards(seen.indices), example.faces)
    plausible = sum(card.indices[0].chance_of(face) > 1e-3 for card, face in pairs)
    taken = {id(index) for card, _ in pairs for index in card.indices}
    unlabelled = [card for card in findings(seen).cards if id(card.indices[0]) not in taken]
    if 2 * plausible <= len(example.faces) or any(
        card.doubt < 0.01 and card.face not in example.faces for card in unlabelled
    ):
        return None
    labelled = [
        (index.pose, (1, *_rank_and_suit(face)), place)
        for place, (card, face) in enumerate(pairs)
        for index in card.indices
        if index is card.indices[0] or index.real > 0.5
    ]
    rng = np.random.default_rng(number)
    if len(pairs) == len(example.faces):  # or else what is left over may be the missing card
        others = (index for index in seen.indices if id(index) not in taken)
        false = [index.pose for index in others if _is_false(index, example.faces)]
        false += _among_pips(rng, [card.indices[0] for card, _ in pairs], seen.indices)
        labelled += [(pose, (0, _NONE, _NONE), _NONE) for pose in false[:_MOST_NEGATIVES]]
    poses, labels, cards = zip(*labelled, strict=True)
    answers, features = _viewed(rng, example.picture, poses)
    each_view = partial(np.repeat, repeats=_VIEWS, axis=0)
    return _Crops(features, answers, each_view(labels), np.full(len(answers), number), each_view(cards))


def _rank_and_suit(face: str) -> tuple[int, int]:
    return (len(RANKS), _NONE) if face == JOKER else (RANKS.index(face[0]), SUITS.index(face[1]))


def _is_false(index: Index, faces: Sequence[str]) -> bool:
    """Whether a detection with no label is not an index. It might be a labelled card's second corner."""
    return index.confidence < 0.95 and sum(map(index.chance_of, faces)) < 0.3


def _among_pips(rng: np.random.Generator, indices: list[Index], seen: list[Index]) -> list[Array]:
    """Return poses on their cards away from any index, so that not everything is learnt as one."""
    centres = np.array([index.centre for index in seen])
    poses = (
        index.pose @ crops.square(np.column_stack([np.eye(2), index.to_centre * rng.uniform(0, 1.3, 2)]))
        for index in indices
    )
    return [pose for pose in poses if np.hypot(*(centres - pose[:, 2]).T).min() > 0.5 * crops.length_of(pose)]


def _viewed(rng: np.random.Generator, picture: Picture, poses: Sequence[Array]) -> tuple[Array, Array]:
    """Return the classifier's answers and features at each pose, seen with small errors."""
    errors = np.eye(2, 3) + rng.normal(0, (0.05, 0.05, 0.025), (len(poses) * _VIEWS, 2, 3))
    views = [crops.crop(picture, poses[n // _VIEWS] @ crops.square(error)) for n, error in enumerate(errors)]
    return SHIPPED.classifier.with_features(crops.normalised(views))


def _fitted(rows: _Crops, head: int, strength: _Strength) -> Array:
    rows = rows.only(rows.labels[:, head] != _NONE)
    logits, labels = rows.answers[:, _HEADS[head]], rows.labels[:, head]
    correction = np.zeros((rows.features.shape[1] + 1, logits.shape[1]), np.float32)
    shown = np.unique(labels)
    if len(shown) < 2 or strength == _UNCHANGED:
        return correction
    if logits.shape[1] == 1:
        return fit_correction(
            rows.features, logits - strength.margin * labels[:, None], labels, strength.penalty
        )
    handicapped = logits[:, shown] - strength.margin * (labels[:, None] == shown)
    # The ranks that were shown are only told apart. Lowering the others would spoil the cards not shown.
    correction[:, shown] = fit_correction(
        rows.features, handicapped, shown.searchsorted(labels), strength.penalty
    )
    return correction


def _chances_unseen(rows: _Crops, head: int, strength: _Strength) -> Array:
    """Each crop's chance of its label, by what the pictures in the other folds teach. 1 if it has none."""
    logits = rows.answers[:, _HEADS[head]].copy()
    folds = np.unique(rows.pictures, return_inverse=True)[1] % _FOLDS
    for fold in range(_FOLDS):
        correction = _fitted(rows.only(folds != fold), head, strength)
        logits[folds == fold] += rows.features[folds == fold] @ correction[:-1] + correction[-1]
    chances = softmax(np.column_stack([np.zeros(len(logits)), logits]) if logits.shape[1] == 1 else logits)
    labels = rows.labels[:, head]
    return np.where(labels == _NONE, 1, chances[np.arange(len(labels)), labels])


def _contradicted(rows: _Crops) -> list[int]:
    """Return the pictures with a card whose label the other pictures do not bear out."""
    chances = _chances_unseen(rows, 1, _GENTLE) * _chances_unseen(rows, 2, _GENTLE)
    return [
        picture
        for picture, card in set(zip(rows.pictures.tolist(), rows.cards.tolist(), strict=True))
        if chances[(rows.pictures == picture) & (rows.cards == card)].mean() < _CONTRADICTED
    ]


def _best_correction(rows: _Crops, head: int) -> Array:
    def surprise(strength: _Strength) -> float:
        return float(-np.log(_chances_unseen(rows, head, strength) + 1e-6).mean())

    return _fitted(rows, head, min((_UNCHANGED, _GENTLE, _FIRM), key=surprise))
