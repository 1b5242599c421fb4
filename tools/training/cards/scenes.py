"""Widely varied pictures of cards, with the place and face of every corner index."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

import cv2
import numpy as np

from drivers.vision.cards.crops import Pose, square
from drivers.vision.pipped.geometry import moved
from drivers.vision.reading import Array, Picture
from hardware_sim.render import camera
from hardware_sim.render.backgrounds import background
from hardware_sim.render.cards.design import Design, any_design
from hardware_sim.render.cards.laying import corners_at, lay
from hardware_sim.render.cards.lettering import Signs, suit_signs, typeface
from hardware_sim.render.cards.printing import Print, print_back, print_face, stamp
from hardware_sim.render.clutter import chip, scatter
from hardware_sim.render.fixed_camera import FixedCamera
from hardware_sim.render.paint import Rng, any_colour, between, clouds, scaled, turned
from hardware_sim.render.raster import onto
from table_assist.pieces.cards import JOKER, RANKS, SUITS

_FACES = [rank + suit for rank in RANKS for suit in SUITS] + [JOKER] * 2
_PROBES = np.array([(x, y) for x in (-0.35, 0, 0.35) for y in np.linspace(-0.44, 0.44, 6)])


@dataclass(frozen=True)
class LabelledIndex:
    card: str
    pose: Pose
    to_centre: Array  # of the card, in the index's frame
    shown: float  # the share of it that nothing covers


@dataclass(frozen=True)
class LabelledScene:
    picture: Picture
    indices: list[LabelledIndex]
    faces: Picture  # 255 where a card's face shows, at a quarter of the size
    negatives: list[Pose] = field(default_factory=list)


class Art:
    """The typefaces and pictures that `tools.training.cards.art` gathered, and the renderer's own.

    `surfaces` are more photographs with no cards in them, to lay cards on.
    """

    def __init__(self, path: Path, seed: int = 0, surfaces: Iterable[Picture] = ()) -> None:
        kinds: dict[str, dict[str, dict[str, Array]]] = defaultdict(lambda: defaultdict(dict))
        for key, drawing in np.load(path).items():
            kind, source, name = key.split("/")
            kinds[kind][source][name] = drawing
        rng = np.random.default_rng(seed)
        self.letters: list[Signs] = [*kinds["letters"].values(), *(typeface(rng) for _ in range(130))]
        self.suits: list[Signs] = [*kinds["suits"].values()] * 3 + [suit_signs(rng) for _ in range(130)]
        self.courts = list(kinds["courts"]["kennard"].values())
        self.photographs = [*kinds["photographs"]["skimage"].values()] * 6 + [*surfaces]

    def photograph(self, rng: Rng, height: int, width: int) -> Picture:
        """A recoloured part of a photograph: the lifelike detail that renders lack."""
        whole = self.photographs[rng.integers(len(self.photographs))]
        warp = np.column_stack(
            [turned(np.eye(2), rng.uniform(0, 7)) * between(rng, 0.4, 2), rng.uniform(0, 400, 2)]
        )
        part = cv2.warpAffine(whole, warp, (width, height), borderMode=cv2.BORDER_REFLECT)
        return cv2.transform(part, np.eye(3) + rng.normal(0, 0.15, (3, 3)))

    def design(self, rng: Rng) -> Design:
        letters = dict(self.letters[rng.integers(len(self.letters))])
        if rng.random() < 0.3:
            pen = np.ones((rng.integers(2, 6),) * 2, np.uint8)
            letters = {name: cv2.dilate(np.pad(sign, len(pen) // 2), pen) for name, sign in letters.items()}
        if rng.random() < 0.25:  # many decks print the 1 of 10 as a bare bar
            letters["1"] = np.full((80, rng.integers(8, 16)), 255, np.uint8)
        return any_design(rng, letters, self.suits[rng.integers(len(self.suits))])

    def court(self, rng: Rng) -> Picture | None:
        chance = rng.random()
        if chance < 0.35:
            return self.photograph(rng, 130, 82) if chance < 0.07 else None
        picture = self.courts[rng.integers(len(self.courts))][:, :: rng.choice([1, -1])]
        picture = np.ascontiguousarray(picture)
        tint = np.eye(3) + rng.normal(0, 0.16, (3, 3))
        tinted = cv2.transform(255 - picture, tint * rng.uniform(0.9, 1.5))
        return np.asarray(255 - tinted)


def _places(rng: Rng, design: Design, reach: Array, groups: int) -> list[tuple[Array, float]]:
    """Centres and angles, in card heights, for loose cards, fans, spreads and cascades."""
    places = []
    for _ in range(int(np.clip(reach.prod() * rng.uniform(0.3, 0.9), 1.5 + rng.random(), groups))):
        centre, angle = rng.uniform(-0.45, 0.45, 2) * reach, rng.uniform(0, 2 * np.pi)
        count = 1 if rng.random() < 0.55 else int(rng.integers(2, 7))
        step = 2 * design.column * rng.uniform(0.9, 2.2)
        fan = rng.uniform(0.3, 1) * step if rng.random() < 0.5 else 0.0
        slide = np.array([step - fan * 0.8, rng.normal(0, 0.04)])
        if not fan and rng.random() < 0.35:
            slide = np.array([rng.uniform(-0.2, 0.2), rng.uniform(0.2, 0.4)])
        for _ in range(count):
            places.append((centre + rng.normal(0, 0.01, 2), angle + rng.normal(0, 0.03)))
            centre, angle = centre + turned(slide + np.array([fan * 0.45, 0]), angle), angle + fan
    return places


def _notice(rng: Rng, design: Design, height: int) -> Print:
    """A slip of paper, or a layout's lettering: the signs of cards, but never a rank over a suit."""
    sheet = np.empty((height, round(height * design.width), 3), np.uint8)
    sheet[:] = design.paper if rng.random() < 0.7 else any_colour(rng)
    signs = list((design.letters if rng.random() < 0.9 else design.suits).values())
    size, ink = between(rng, 0.05, 0.2), design.inks["H" if rng.random() < 0.3 else "S"]
    pitch, leading = size * rng.uniform(0.75, 1.8), rng.uniform(1.2, 2.5)
    if len(signs) > len(SUITS) and rng.random() < 0.5:  # small print, which a careless reader takes for JOKER
        size = between(rng, 0.025, 0.07)
        pitch, leading = size * rng.uniform(0.7, 2.5), rng.uniform(1.1, 1.6)
    for y in np.arange(size, 1 - size, size * leading)[: rng.integers(9)]:
        for x in np.arange(size, design.width - size / 2, pitch)[: rng.integers(1, 9)]:
            stamp(sheet, signs[rng.integers(len(signs))], (x, y), (size * 0.65, size), ink)
    return Print(sheet)


def _photographed(rng: Rng, picture: Picture, length: float) -> Picture:
    """Add the camera's usual faults, and the burnt-out and dim exposures that white cards cause."""
    height, width = picture.shape[:2]
    chance = rng.random()
    if chance < 0.2:
        burnt = np.exp(0.15 + clouds(rng, height, width, width * 0.6) * 0.2)
        picture = scaled(cv2.convertScaleAbs(picture, alpha=0.85, beta=rng.uniform(20, 70)), burnt)
    elif chance < 0.65:
        picture = cv2.convertScaleAbs(picture, alpha=rng.uniform(0.3, 0.95))
    if rng.random() < 0.3:  # a coarser sensor, or a camera further off
        coarse = min(1, between(rng, 17, 44) / length)
        small = cv2.resize(picture, None, fx=coarse, fy=coarse, interpolation=cv2.INTER_AREA)
        picture = cv2.resize(camera.photographed(rng, small, 0.6), (width, height))
    else:
        picture = camera.photographed(rng, picture, float(np.clip(length / 30, 0.5, 1)))
    if rng.random() < 0.35:  # JPEG and video keep colour more coarsely than light
        light, *colour = cv2.split(cv2.cvtColor(picture, cv2.COLOR_BGR2YCrCb))
        vivid, smear = rng.uniform(0.4, 1.2) * (rng.random() < 0.88), (int(rng.choice([1, 3, 3, 5])),) * 2
        colour = [
            cv2.convertScaleAbs(cv2.blur(c, smear), alpha=vivid, beta=128 * (1 - vivid)) for c in colour
        ]
        picture = cv2.cvtColor(cv2.merge([light, *colour]), cv2.COLOR_YCrCb2BGR)
    if rng.random() < 0.1:  # dust, and hot and dead pixels
        count = int(height * width * between(rng, 0.0005, 0.01))
        picture[rng.integers(height, size=count), rng.integers(width, size=count)] = rng.choice(
            [0, 255], (count, 1)
        )
    return picture


def filmed(rng: Rng, picture: Picture, length: float, fixed: FixedCamera) -> Picture:
    """Add a fixed camera's faults. Its indices may be small, and are then enlarged as the reader would."""
    picture = cv2.convertScaleAbs(picture, alpha=rng.uniform(0.65, 1) / np.sqrt(fixed.gain))  # its iris
    picture = camera.exposure(rng, camera.light(rng, picture, 0.7), 0.6)
    if rng.random() < 0.15:
        picture = camera.glare(rng, picture, 0.7)
    coarse = min(1, between(rng, 20, 56) / length)
    small = cv2.resize(picture, None, fx=coarse, fy=coarse, interpolation=cv2.INTER_AREA)
    return cv2.resize(fixed.degraded(rng, small), picture.shape[1::-1])


def _index(card: str, box: tuple[float, ...], sheet: Picture, warp: Array) -> tuple[str, Pose, Array, Array]:
    x, y, wide, tall = box
    at, middle = np.array([x, y]) - 0.5, np.array(sheet.shape[1::-1]) / 2 - 0.5
    step = tall if y < middle[1] else -tall
    centre, across, down = moved(at + np.array([[0, 0], [0.01, 0], [0, 0.01]]) * step, warp)
    pose = np.column_stack([(across - centre) * 100, (down - centre) * 100, centre])
    return card, pose, (middle - at) / step, moved(at + _PROBES * (wide, tall), warp)


def scene(
    rng: Rng, art: Art, fixed: FixedCamera | None, height: int = 384, width: int = 384, groups: int = 7
) -> LabelledScene:
    """Render at most `groups` fans and loose cards, as a fixed camera sees them, or else a phone."""
    design, length = art.design(rng), between(rng, 19 if fixed else 16, 56)
    size = min(length / (design.rank_size[1] + design.gap + design.suit_size[1]), 330)
    picture = (art.photograph if rng.random() < 0.3 else background)(rng, height, width)
    if rng.random() < 0.25:  # a surface seen from close by
        picture = cv2.resize(picture[: height // 2, : width // 2], (width, height))
    scatter(rng, picture, size * 0.4, int(rng.integers(4)))
    middle, shadow = np.array([width, height]) / 2, between(rng, 0.1, 0.9)
    stretch = fixed.stretch if fixed else np.exp(rng.normal(0, 0.3) * (rng.random() < 0.15))
    pixel = stretch ** np.array([0.5, -0.5])
    view = square(np.column_stack([np.diag(pixel), middle * (1 - pixel)]))
    view = view @ camera.perspective(rng, height, width, (0.8 if fixed else 1.2) * rng.random() ** 1.6)
    owner, showing = np.zeros((height, width), np.uint8), np.zeros(256, np.uint8)
    printed, deck = [], rng.permutation(_FACES).tolist()
    places = _places(rng, design, 2 * middle / size, groups) if rng.random() < 0.95 else []
    for number, (centre, angle) in enumerate(places, 1):
        flat = corners_at(design, centre * size + middle, angle, size) + rng.normal(0, size * 0.006, (4, 2))
        if np.abs(flat - middle).max() > middle.max() * 2:
            continue
        card, chance, tall = deck.pop(), rng.random(), round(size * 1.3)
        if chance < 0.86:
            face, showing[number] = print_face(design, card, tall, rng, art.court(rng)), 255
        else:
            face = print_back(design, tall, rng) if chance < 0.92 else _notice(rng, design, tall)
        corners = moved(flat, view)
        sheet = cv2.convertScaleAbs(cv2.GaussianBlur(face.sheet, (3, 3), 0.5), alpha=rng.uniform(0.93, 1.02))
        owner[lay(picture, sheet, corners, shadow)] = number
        printed += [(number, *_index(card, box, sheet, onto(sheet, corners))) for box in face.indices]

    bare = picture.copy()
    if rng.random() < 0.1:
        chip(rng, picture, rng.random(2) * (width, height), size * 0.3)
    if rng.random() < 0.1:
        palm = width * rng.random(), height * rng.choice([0, 1])
        picture, _ = camera.with_hand(rng, picture, palm, size * 0.8)
    owner[cv2.cvtColor(cv2.absdiff(bare, picture), cv2.COLOR_BGR2GRAY) > 45] = 0

    indices, fenced = [], np.pad(owner, 1)
    for number, card, pose, to_centre, probes in printed:
        x, y = np.clip(np.rint(probes) + 1, 0, (width + 1, height + 1)).astype(int).T
        if shown := float((fenced[y, x] == number).mean()):
            indices.append(LabelledIndex(card, pose, to_centre, shown))
    faces = cv2.resize(cv2.LUT(owner, showing), None, fx=0.25, fy=0.25, interpolation=cv2.INTER_AREA)
    picture = filmed(rng, picture, length, fixed) if fixed else _photographed(rng, picture, length)
    return LabelledScene(picture, indices, faces)
