"""Groups corner indices into the cards that they are printed on."""

from dataclasses import dataclass
from functools import cached_property
from itertools import product

import numpy as np

from drivers.vision.cards.crops import length_of
from drivers.vision.cards.indices import FACES, Index
from drivers.vision.reading import Array
from table_assist.pieces.cards import JOKER

_CORNERS = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])
_MARGIN = (0.32, 0.7)  # from an index's centre to the card's edges, in index lengths
# How far two indices may differ over where their card's centre is, as a share of the way to it.
_ROUGHLY, _FAIRLY, _CLOSELY = 0.8, 0.55, 0.3
_SECOND_CHOICE = 0.05
_PARALLEL = 0.7
_LEFT, _RIGHT = 1, -1


def _alignment(one: Index, other: Index) -> float:
    """1 where two indices stand the same way up, and -1 where one is upside down."""
    return float(one.pose[:, 1] @ other.pose[:, 1]) / (length_of(one.pose) * length_of(other.pose))


def _reach(index: Index, side: int) -> Array:
    """The way to the card's centre, in the index's frame, if the index is on this side of its card."""
    down = max(float(index.to_centre[1]), 0.5)
    return np.array([side * max(abs(index.to_centre[0]), 0.65 * down), down])


def _spread(indices: tuple[Index, ...], sides: tuple[int, ...]) -> float:
    """Return the error of taking the indices, on these sides, as different corners of one card."""
    corners = list(zip(indices, sides, strict=True))
    if len({(_alignment(indices[0], index) > 0, side) for index, side in corners}) < len(corners):
        return np.inf
    reaches = np.array([_reach(index, side) for index, side in corners])
    poses = np.array([index.pose for index in indices])
    ways = np.einsum("nij,nj->ni", poses[:, :, :2], reaches)
    if len({index.face for index in indices}) == 1:
        # The classifier guesses a card's size badly where its indices are unusually large or small.
        places, leads = (points - points.mean(axis=0) for points in (poses[:, :, 2], ways))
        ways = ways * np.clip(-(places * leads).sum() / ((leads**2).sum() + 1e-9), 0.7, 1.4)
    centres = poses[:, :, 2] + ways
    apart = 2 * np.hypot(*(centres - centres.mean(axis=0)).T).mean() / np.hypot(*ways.T).mean()
    # Only the classifier's estimate of each index's side tells a card's two top corners from one card seen
    # twice in a spread. Elsewhere the shape mostly decides.
    contrary = np.clip([-index.to_centre[0] for index in indices] / reaches[:, 0], 0, 1)
    weight = 0.5 if len(indices) > 2 else 2 if _alignment(*indices) > 0 else 0.9
    return float(apart + weight * contrary.mean())


@dataclass(frozen=True)
class Card:
    indices: tuple[Index, ...]  # the most confident first
    sides: tuple[int, ...]

    @property
    def face(self) -> str:
        return self.indices[0].face

    @property
    def shows_both_ends(self) -> bool:
        """Whether two opposite corners were read, so that the outline is measured and not guessed."""
        read = {
            tuple(at) for at, index in zip(self._corners, self.indices, strict=True) if index.confidence > 0.8
        }
        return any((-x, -y) in read for x, y in read)

    @cached_property
    def chances(self) -> Array:
        """The chance of each of FACES, if this is a card.

        Corners share a typeface and so share mistakes: the later ones together count for half of the first.
        """
        first, *others = self.indices
        chances = first.chances.astype(np.float64)
        for index in others:
            evidence = index.real * index.chances + (1 - index.real) / len(FACES) + 1e-9
            chances = chances * evidence ** (0.5 / len(others))
        return np.asarray(chances / chances.sum())

    @cached_property
    def doubt(self) -> float:
        """About the chance that this is another card, or none."""
        first, *others = self.indices
        unreal = (1 - first.real) * np.prod([1 - index.real * index.chance_of(self.face) for index in others])
        return float(1 - (1 - unreal) * self.chances[FACES.index(self.face)])

    def joined(self, *more: Index) -> tuple[float, "Card"]:
        """Return the error of putting more indices in the best free corners, and the card that results."""
        indices = (*self.indices, *more)
        if len(indices) > len(_CORNERS) or any(abs(_alignment(indices[0], one)) < _PARALLEL for one in more):
            return np.inf, self
        misfit, sides = min(
            (_spread(indices, sides), sides) for sides in product((_LEFT, _RIGHT), repeat=len(indices))
        )
        return misfit, Card(indices, sides)

    @cached_property
    def _turns(self) -> Array:
        return np.sign([_alignment(self.indices[0], index) for index in self.indices])

    @cached_property
    def _corners(self) -> Array:
        """Each index's corner as a pair of signs, with the first index upright."""
        return np.asarray(-self._turns[:, None] * [(side, 1) for side in self.sides])

    @cached_property
    def reach(self) -> Array:
        """From an index to the card's centre, in index lengths: measured where two indices show."""
        guess = np.mean([_reach(index, _LEFT) for index in self.indices], axis=0)
        if len(self.indices) == 1:
            return np.asarray(guess)
        poses = np.array([index.pose for index in self.indices])
        axes = (poses[:, :, :2] * self._turns[:, None, None]).mean(axis=0)
        guessed = (self._corners * guess) @ axes.T
        return np.asarray(guess * np.sqrt(poses[:, :, 2].var(axis=0).sum() / guessed.var(axis=0).sum()))

    def outline(self, reach: Array) -> Array:
        """Return the whole card's outline, hidden parts too: the parallelogram that best fits its indices."""
        on_card: list[tuple[float, ...]] = []
        for turn, corner in zip(self._turns, self._corners, strict=True):
            on_card += [(turn, 0, 0), (0, turn, 0), (*(corner * reach), 1)]
        fit = np.linalg.lstsq(np.array(on_card), np.vstack([index.pose.T for index in self.indices]))[0]
        return np.asarray((_CORNERS * (reach + _MARGIN)) @ fit[:2] + fit[2])


def outlines_of(cards: list[Card]) -> list[Array]:
    """Return each card's outline. One that shows one corner takes its proportions from the others."""
    suited = [card for card in cards if card.face != JOKER]
    measured = [card.reach for card in suited if len(card.indices) > 1] or [card.reach for card in suited]
    return [
        card.outline(
            card.reach if len(card.indices) > 1 or card.face == JOKER else np.median(measured, axis=0)
        )
        for card in cards
    ]


def _allowance(index: Index, card: Card) -> float:
    if index.face == card.face:
        return _ROUGHLY
    # A smeared or half-hidden corner, just where this card has one, that could be this card's.
    return _CLOSELY if index.chance_of(card.face) > 0.01 or index.real < 0.5 else 0


def group_into_cards(indices: list[Index]) -> list[Card]:
    cards: list[Card] = []
    for index in sorted(indices, key=lambda index: -index.confidence):
        for number in sorted(range(len(cards)), key=lambda number: -index.chance_of(cards[number].face)):
            if allowed := _allowance(index, cards[number]):
                misfit, joined = cards[number].joined(index)
                if misfit < allowed:
                    cards[number] = joined
                    break
        else:
            cards.append(Card((index,), (_LEFT if index.to_centre[0] > -0.5 else _RIGHT,)))
    return _with_misread_corners(_merged(cards))


def _merged(parts: list[Card]) -> list[Card]:
    """Merge parts with one face whose corners fit as a whole, though they did not fit in pairs."""
    cards: list[Card] = []
    for face in dict.fromkeys(part.face for part in parts):
        first, *others = (part for part in parts if part.face == face)
        likely = [index for other in others if other.indices[0].real > 0.5 for index in other.indices]
        misfit, whole = first.joined(*likely) if likely else (np.inf, first)
        if misfit < _ROUGHLY:
            cards += [whole, *(other for other in others if other.indices[0].real <= 0.5)]
        else:
            cards += [first, *others]
    return cards


def _with_misread_corners(cards: list[Card]) -> list[Card]:
    """Give a doubtful part to a clearer card that it fits, if that card's face is its second choice."""
    kept: list[Card] = []
    for part in sorted(cards, key=lambda card: card.doubt):
        for number, card in enumerate(kept):
            if card.face != part.face and part.chances[FACES.index(card.face)] > _SECOND_CHOICE:
                misfit, whole = card.joined(*part.indices)
                if misfit < _FAIRLY:
                    kept[number] = whole
                    break
        else:
            kept.append(part)
    return kept


def _is_crossed(card: Card, cards: list[Card]) -> bool:
    """Whether its only two corners stand side by side with another card's index between: a spread."""
    if len(card.indices) != 2 or _alignment(*card.indices) < 0 or card.indices[1].real < 0.1:
        return False
    start, end = (index.centre for index in card.indices)
    frame = np.linalg.pinv(np.column_stack([end - start, card.indices[0].pose[:, 1]]))
    places = (
        frame @ (index.centre - start) for other in cards if other is not card for index in other.indices
    )
    return any(0 < along < 1 and abs(down) < 0.5 for along, down in places)


def is_disputed(card: Card, cards: list[Card]) -> bool:
    """Whether its face is seen on another card too, or it may be a misread corner of another card."""

    def may_belong_to(other: Card) -> bool:
        # A card with three indices surely has a fourth.
        allowed = _FAIRLY if len(other.indices) == 3 else _CLOSELY * 0.8
        return len(card.indices) == 1 and other.joined(*card.indices)[0] < allowed

    others = (other for other in cards if other is not card)
    return _is_crossed(card, cards) or any(
        other.face == card.face or may_belong_to(other) for other in others
    )
