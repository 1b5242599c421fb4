"""Hand after hand of one deck, under one fixed camera."""

from typing import NamedTuple, Self

import cv2
import numpy as np

from drivers.vision.reading import Array, Picture
from hardware_sim.render.backgrounds import felt
from hardware_sim.render.camera import perspective
from hardware_sim.render.cards.design import Design
from hardware_sim.render.cards.laying import draw_cards
from hardware_sim.render.fixed_camera import FixedCamera
from hardware_sim.render.paint import Rng, between, hsv
from table_assist.pieces.cards import JOKER, RANKS, SUITS

DECK = (*(rank + suit for rank in RANKS for suit in SUITS), JOKER)
_FINER = 2  # it is drawn at this many times the camera's detail


class HandSpot(NamedTuple):
    """The part of a table where one player's hand is spread, and the camera over it."""

    design: Design
    camera: FixedCamera
    cloth: Picture
    view: Array

    @classmethod
    def any(cls, rng: Rng, design: Design, camera: FixedCamera, length: float | None = None) -> Self:
        """`length` is that of a corner index, in the camera's pixels."""
        card = _FINER * (length or between(rng, 22, 44)) / (design.index_end - design.margin[1] - 0.02)
        height, width = round(card * 1.9), round(card * 4.2)
        cloth = felt(rng, height, width, hsv(rng.random(), rng.uniform(0.4, 0.9), rng.uniform(0.25, 0.6)))
        return cls(design, camera, cloth, perspective(rng, height, width, rng.uniform(0, 0.4)))

    def dealt(self, rng: Rng, deck: tuple[str, ...] = DECK) -> tuple[Picture, list[str]]:
        """Return a picture of seven cards set as two hands, and their faces."""
        hand, picture = [deck[n] for n in rng.permutation(len(deck))[:7]], self.cloth.copy()
        height, width = picture.shape[:2]
        region = round(width * 0.09), round(height * 0.15), round(width * 0.8), round(height * 0.7)
        draw_cards(rng, picture, region, [hand[:2], hand[2:]], self.design)
        nudge = cv2.getRotationMatrix2D((width / 2, height / 2), rng.uniform(-4, 4), 1)
        warp = self.view @ np.vstack([nudge, (0, 0, 1)])
        picture = cv2.warpPerspective(picture, warp, (width, height), borderMode=cv2.BORDER_REPLICATE)
        small = cv2.resize(picture, None, fx=1 / _FINER, fy=1 / _FINER, interpolation=cv2.INTER_AREA)
        # An installer sets the iris so that white cards are not burnt out.
        return self.camera.filmed(rng, cv2.convertScaleAbs(small, alpha=0.9 / self.camera.gain**0.7)), hand
