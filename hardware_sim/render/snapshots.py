"""Pictures to measure with: every piece whole and in view, and no more tiles than one set holds."""

import numpy as np

from hardware_sim.render import camera, clutter
from hardware_sim.render.backgrounds import background
from hardware_sim.render.dice import Die, DieMake
from hardware_sim.render.layout import SPOTS
from hardware_sim.render.paint import Array, Rng, between, turned
from hardware_sim.render.scenes import Scene, composed
from hardware_sim.render.table import SetHand, Stack, tiles_table
from hardware_sim.render.tiles import Tile, TileMake
from hardware_sim.render.view import Lamp, View
from table_assist.pieces.tiles import TILE_SET

# Rows and columns of tiles.
_ARRANGEMENTS = ((1, 1), (1, 2), (1, 2), (1, 4), (2, 2), (1, 8), (2, 6), (4, 8), (2, 16))


def dealt_table(seed: int) -> Scene:
    """The demo's table with three dice and one to eight hands face up, in light from kind to harsh."""
    rng = np.random.default_rng([11, seed])
    hands = rng.permutation(TILE_SET.pieces).reshape(8, 4).tolist()
    shown = rng.permutation(8) <= rng.integers(8)
    spots = [
        SetHand(region, hand[:2], hand[2:]) if up else Stack(region)
        for region, hand, up in zip(SPOTS, hands, shown, strict=True)
    ]
    return tiles_table(seed, rng.integers(1, 7, 3).tolist(), spots, harshness=rng.uniform(0.2, 1))


def tiles_snapshot(seed: int) -> Scene:
    """From one tile to the whole set, of any make: all touching, or touching in pairs."""
    rng = np.random.default_rng([12, seed])
    make, (rows, columns) = TileMake.any(rng), _ARRANGEMENTS[seed % len(_ARRANGEMENTS)]
    width, gap = between(rng, 28, 120 if rows * columns < 8 else 55), rng.choice([0, rng.uniform(0.1, 0.6)])
    angle = rng.uniform(0, 7) if rng.random() < 0.6 else np.pi / 2 * rng.integers(4)
    places = np.array([(x + gap * (x // 2), y * (make.length + gap)) for y, x in np.ndindex(rows, columns)])
    places = turned((places - places.mean(axis=0)) * width, angle)
    tiles = [
        Tile(str(face), at, angle + np.pi * rng.integers(2), width, make)
        for face, at in zip(rng.permutation(TILE_SET.pieces), places, strict=False)
    ]
    return _framed(rng, [], tiles, np.vstack([tile.footprint for tile in tiles]), width)


def dice_snapshot(seed: int) -> Scene:
    """One to six dice of any make, some of them touching."""
    rng = np.random.default_rng([13, seed])
    size, make = between(rng, 25, 110), DieMake.any(rng)
    dice: list[Die] = []
    while len(dice) <= seed % 6:
        at = rng.normal(0, size * 1.2, 2)
        if all(np.linalg.norm(at - die.at) > size * 1.3 for die in dice):
            dice.append(Die(int(rng.integers(1, 7)), at, rng.uniform(0, 7), size, make))
    return _framed(rng, dice, [], np.vstack([die.footprint for die in dice]), size)


def _framed(rng: Rng, dice: list[Die], tiles: list[Tile], extent: Array, size: float) -> Scene:
    distance = (np.ptp(extent, axis=0).max() + 3 * size) * between(rng, 1.5, 5)
    view = View.over(0, 0, distance, np.radians(40 * rng.random() ** 1.5))
    seen = np.vstack([view.project(extent), view.project(extent, size if dice else size / 2)])
    margin = size * between(rng, 0.05, 3)
    low = seen.min(axis=0) - margin
    width, height = (seen.max(axis=0) + margin - low).astype(int).tolist()
    view = View(np.array([[1, 0, -low[0]], [0, 1, -low[1]], [0, 0, 1]]) @ view.matrix)
    picture = background(rng, height, width)
    clutter.scatter(rng, picture, size, int(rng.integers(3)))
    scene = composed(rng, picture, view, Lamp.any(rng), dice, tiles)
    return scene._replace(picture=camera.photographed(rng, scene.picture, rng.uniform(0.3, 1)))
