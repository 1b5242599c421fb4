"""Decides which cards a picture shows, and whether a person must look."""

from functools import cache
from itertools import compress
from typing import NamedTuple

import cv2
import msgspec
import numpy as np

from drivers.vision.cards.corners import Card, group_into_cards, is_disputed, outlines_of
from drivers.vision.cards.crops import length_of
from drivers.vision.cards.indices import SHIPPED, Index, IndexScan, Networks, scan_indices
from drivers.vision.network import WEIGHTS
from drivers.vision.reading import Array, Picture, Reading, SeenPiece, outline_of
from table_assist.pieces.cards import JOKER

LIMITS_FILE = "cards-sure.json"
_CLEAR = 0.01  # the doubt of a card that other detections are measured against
_LIKELY = 0.5
_SMALL = 32  # an index's length in pixels
_BOX = np.array([[-0.25, 0.25, 0.25, -0.25], [-0.5, -0.5, 0.5, 0.5], [1, 1, 1, 1]])  # an index, in its frame


class Limits(msgspec.Struct, frozen=True):
    """A sure reading stays under each of these. Training fits them on pictures that it did not learn from."""

    doubt: float  # of any one card
    trace: float  # the chance that a faint detection is one more card
    unread: float  # card face outside every card read, as a share of one card's area


class Findings(NamedTuple):
    """The cards in a picture, and the reasons for doubt that `Limits` bounds."""

    cards: list[Card]
    outlines: list[Array]
    doubts: list[float]
    trace: float
    unread: float

    def is_sure(self, limits: Limits, expect: int | None) -> bool:
        if max(self.doubts, default=1) >= limits.doubt:
            return False
        if expect is None:  # with no count to go by, any sign of one more card is a reason to ask
            return self.trace < limits.trace and self.unread < limits.unread
        return len(self.cards) == expect


@cache
def shipped_limits() -> Limits:
    return msgspec.json.decode((WEIGHTS / LIMITS_FILE).read_bytes(), type=Limits)


def read(picture: Picture, expect: int | None = None, networks: Networks = SHIPPED) -> Reading:
    found, limits = findings(scan_indices(picture, networks)), shipped_limits()
    pieces = (
        SeenPiece(card.face, outline_of(outline), doubt < limits.doubt)
        for card, outline, doubt in zip(found.cards, found.outlines, found.doubts, strict=True)
    )
    return Reading(tuple(sorted(pieces, key=lambda piece: piece.centre)), found.is_sure(limits, expect))


def findings(seen: IndexScan) -> Findings:
    grouped = _without_false_positives(group_into_cards(seen.indices), seen)
    likely = [card for card in grouped if card.indices[0].real >= _LIKELY]
    everywhere = outlines_of(likely)
    inside = [not _is_outside(card, seen) for card in likely]
    cards = list(compress(likely, inside))
    faint = (card for card in grouped if card.indices[0].real < _LIKELY and not _is_outside(card, seen))
    return Findings(
        cards,
        list(compress(everywhere, inside)),
        [1 if is_disputed(card, cards) else _doubt(card) for card in cards],
        max((_trace(index) for card in faint for index in card.indices), default=0),
        _unread(seen, everywhere) if cards else 0,
    )


def _doubt(card: Card) -> float:
    """A small suit sign's blur can turn a spade into a club, with little doubt from the classifier."""
    return card.doubt * (2 if length_of(card.indices[0].pose) < _SMALL else 1)


def _trace(index: Index) -> float:
    """About the chance that it is an index. Jokers vary so much that the classifier doubts true ones."""
    return index.found * index.real * (10 if min(index.chance_of(JOKER), index.found) > 0.8 else 1)


def _is_outside(card: Card, seen: IndexScan) -> bool:
    """Whether only its tip is in the picture, whose edge cuts its one index too much to read."""
    box = (card.indices[0].pose @ _BOX).T
    if len(card.indices) > 1 or card.doubt < _CLEAR or ((box >= 0) & (box < seen.size)).all():
        return False
    outline = card.outline(card.reach).astype(np.float32)
    frame = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32) * np.array(seen.size, np.float32)
    return cv2.intersectConvexConvex(outline, frame)[0] < 0.25 * cv2.contourArea(outline)


def _without_false_positives(grouped: list[Card], seen: IndexScan) -> list[Card]:
    """Drop doubtful detections that cannot be a card's corner: pips, a maker's name, a table's grain."""
    clear = [card for card in grouped if card.doubt < _CLEAR]
    outlines = [outline.astype(np.float32) for outline in outlines_of(clear)]
    references = [index for card in clear if card.face != JOKER for index in card.indices[:2]]
    # No other index can be on a whole card that lies alone, or well inside one that touches others.
    taken = []
    for card, outline in zip(clear, outlines, strict=True):
        if card.shows_both_ends:
            touched = sum(cv2.intersectConvexConvex(outline, other)[0] > 0 for other in outlines) > 1
            taken.append((outline, 0.9 * length_of(card.indices[0].pose) if touched else 0))

    def is_false(index: Index) -> bool:
        at = index.centre.tolist()
        covered = any(cv2.pointPolygonTest(outline, at, True) > depth for outline, depth in taken)
        # A card can be far off, or the colour of its table, so a plain index counts wherever it is.
        odd = not seen.is_on_a_face(index) or _is_out_of_scale(index, references)
        return covered or (odd and index.found * index.real < 0.9)

    return [card for card in grouped if card.doubt < _CLEAR or not all(map(is_false, card.indices))]


def _is_out_of_scale(index: Index, references: list[Index]) -> bool:
    """Whether it is far from the size of every clear index. A joker's index may be longer."""
    if not references:
        return False
    sizes = [_size(index) / _size(reference) for reference in references]
    return max(sizes) < 0.55 or min(sizes) > (3.5 if index.face == JOKER else 1.8)


def _size(index: Index) -> float:
    """Its length along the line that perspective shortens least."""
    return float(np.linalg.norm(index.pose[:, :2], 2))


def _unread(seen: IndexScan, outlines: list[Array]) -> float:
    """The largest patch of card face that lies outside every card read, as a share of a card's area."""
    unread = (seen.faces > 0.85).astype(np.uint8)
    areas = []
    for outline in outlines:
        centre = outline.mean(axis=0)
        generous = (centre + (outline - centre) * 1.15) / seen.cell - 0.5
        cv2.fillConvexPoly(unread, np.rint(generous).astype(np.int32), 0)
        areas.append(cv2.contourArea((outline / seen.cell).astype(np.float32)))
    patches = cv2.connectedComponentsWithStats(unread, connectivity=4)[2][1:, cv2.CC_STAT_AREA]
    return float(patches.max(initial=0) / (np.median(areas) + 1))
