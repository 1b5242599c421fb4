"""Dice in a shaker, a cup or a dome, as a camera fixed above it sees them, throw after throw."""

from typing import NamedTuple, Self

import cv2
import numpy as np

from drivers.vision.reading import Array, Picture
from hardware_sim.render import camera, clutter
from hardware_sim.render.backgrounds import background
from hardware_sim.render.paint import SQUARE, Rng, any_colour, between, hsv, turned
from hardware_sim.render.pictures.scenes import Rendering, composed
from hardware_sim.render.pieces.dice import Die, DieStyle
from hardware_sim.render.raster import blend, polygon
from hardware_sim.render.view import Lamp, Viewpoint


class Shaker(NamedTuple):
    """What stays the same from throw to throw. `reach` is how far from the middle a die may lie."""

    floor: Picture
    view: Viewpoint
    lamp: Lamp
    style: DieStyle
    size: float
    reach: float
    dome: bool
    seed: int

    @classmethod
    def any(cls, rng: Rng, side: int, size: float, style: DieStyle | None = None, dice: int = 3) -> Self:
        """Return a shaker with room for that many dice."""
        style = style or (DieStyle.casino(rng) if rng.random() < 0.25 else DieStyle.varied(rng))
        radius = min(size * rng.uniform(0.6 + 0.55 * dice, 3.6 + 0.2 * dice), side * 0.48)
        floor, middle = background(rng, side, side), np.full(2, side / 2)
        if rng.random() < 0.65:
            clutter.cup(rng, floor, middle, radius * 1.08)
        elif rng.random() < 0.7:
            angle = rng.normal(0, 0.05)
            for scale in (2.5, 2.15):
                polygon(floor, turned(SQUARE * radius * scale, angle) + middle, any_colour(rng))
        if style.glow or rng.random() < 0.1:
            floor = _lit_from_below(rng, floor, radius)
        floor = cv2.addWeighted(cv2.blur(floor, (3, 3)), 0.9, background(rng, side, side), 0.1, 0)
        tilt, roll = np.radians(38 * rng.random() ** 2), rng.uniform(0, 7) * (rng.random() < 0.4)
        view = Viewpoint.over(side, side, size * between(rng, 7, 40), tilt, roll)
        reach, seed = max(radius - size * 0.75, 1), int(rng.integers(2**32))
        return cls(floor, view, Lamp.any(rng), style, size, reach, rng.random() < 0.35, seed)

    def thrown(self, rng: Rng, count: int) -> Rendering:
        """Throw up to `count` dice: as many as there is room for."""
        dice: list[Die] = []
        for _ in range(count * 30):
            at = turned(np.array([self.reach * rng.random() ** 0.4, 0]), rng.uniform(0, 7))
            die = Die(int(rng.integers(1, 7)), at, rng.uniform(0, 7), self.size, self.style)
            if len(dice) < count and not any(_meet(die.footprint, other.footprint) for other in dice):
                dice.append(die)
        scene = composed(rng, self.floor.copy(), self.view, self.lamp, dice, [])
        room = np.random.default_rng(self.seed)
        picture = camera.dome(room, scene.picture, self.size) if self.dome else scene.picture
        return scene._replace(picture=camera.exposure(room, camera.light(room, picture), 0.7))


def _meet(one: Array, other: Array) -> bool:
    return cv2.intersectConvexConvex(one.astype(np.float32), other.astype(np.float32))[0] > 1


def _lit_from_below(rng: Rng, floor: Picture, radius: float) -> Picture:
    """Add a glowing floor, and sometimes a ring of small lamps round it."""
    glow: Picture = np.zeros(floor.shape[:2], np.uint8)
    middle = len(floor) // 2
    cv2.circle(glow, (middle, middle), int(radius * rng.uniform(0.6, 1.1)), rng.uniform(120, 255), cv2.FILLED)
    glow = cv2.blur(glow, (int(radius * between(rng, 0.03, 0.8)) + 1,) * 2)
    ring, lamp = radius * rng.uniform(0.7, 1.25), int(radius * between(rng, 0.03, 0.1)) + 1
    for angle in np.linspace(0, 2 * np.pi, rng.choice([0, 0, 3, 4, 6, 12]), endpoint=False) + rng.random():
        cv2.circle(glow, (turned(np.array([ring, 0]), angle) + middle).astype(int).tolist(), lamp, 255, -1)
    light = np.full_like(floor, hsv(rng.random(), 0.5 * rng.random() ** 3, 1))
    return blend(floor, light, cv2.blur(glow, (3, 3)).astype(np.float32) / 255)


def shaker_scene(rng: Rng, side: int, size: float) -> Rendering:
    count = int(rng.integers(1, 6))
    return Shaker.any(rng, side, size, dice=count).thrown(rng, count * (rng.random() < 0.97))
