"""Dice and tiles as anyone might photograph them: any maker, surface, lamp and angle."""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from drivers.vision.reading import Array, Picture
from hardware_sim.render import camera, clutter
from hardware_sim.render.backgrounds import background
from hardware_sim.render.paint import SQUARE, Rng, any_colour, between, turned
from hardware_sim.render.pieces.dice import Die, DieStyle, draw_die
from hardware_sim.render.pieces.tile_faces import FACES
from hardware_sim.render.pieces.tiles import Tile, TileStyle, draw_tiles
from hardware_sim.render.view import DrawnPiece, Lamp, Viewpoint, shadowed

COVERED = "?"


class Rendering(NamedTuple):
    """A picture and its pieces. A partly hidden piece has the face COVERED, and a hidden one is left out."""

    picture: Picture
    dice: list[DrawnPiece]
    tiles: list[DrawnPiece]


def dice_scene(rng: Rng, side: int, size: float, table: Picture | None = None) -> Rendering:
    """A square picture of dice with edges of about `size` pixels, on the picture `table` or any surface."""
    upright = rng.random() < 0.6
    tilt = np.radians(rng.uniform(0, 63) if upright else 42 * rng.random() ** 2)
    roll = rng.normal(0, 0.15) if upright else rng.uniform(0, 7)
    view = Viewpoint.over(side, side, side * between(rng, 1.8, 8), tilt, roll)
    picture = background(rng, side, side) if table is None else table
    clutter.scatter(rng, picture, size, int(rng.integers(5)))
    if rng.random() < 0.15:
        clutter.card(rng, picture, rng.random(2) * side, size * between(rng, 1, 4))
    cup = rng.random() < 0.15
    if cup:
        clutter.cup(rng, picture, rng.normal(side / 2, size / 2, 2), size * rng.uniform(1.5, 4))
    tiles = scattered_tiles(rng, view, side, size * between(rng, 0.7, 1.6), TileStyle.any(rng), 1)
    tiles = tiles if rng.random() < 0.12 else []
    dice = scattered_dice(rng, view, side, size, int(rng.integers(1, 11)) * (rng.random() < 0.93), tiles)
    scene = composed(rng, picture, view, Lamp.any(rng), dice, tiles)
    if rng.random() < (0.5 if cup else 0.04):
        scene = scene._replace(picture=camera.dome(rng, scene.picture, size))
    return _photographed(rng, scene, size * 4)


def tiles_scene(rng: Rng, side: int, width: float, drawn_share: float = 0.12) -> Rendering:
    """A square picture of tiles about `width` pixels wide: loose, in pairs, in rows and in blocks."""
    drawing = rng.random() < drawn_share
    tilt = 0 if drawing else np.radians(50 * rng.random() ** 1.7)
    view = Viewpoint.over(side, side, side * between(rng, 1.8, 8), tilt, rng.uniform(0, 7))
    picture, lamp = background(rng, side, side), Lamp.any(rng)
    if rng.random() < (0.8 if drawing else 0.1):
        picture[:] = any_colour(rng) if rng.random() < 0.5 else rng.choice([255, 255, 240, 0])
    clutter.scatter(rng, picture, width, int(rng.integers(4)))
    if rng.random() < 0.15:
        clutter.card(rng, picture, rng.random(2) * side, width * between(rng, 1, 3))
    groups = int(rng.integers(1, 8)) * (rng.random() < 0.95)
    tiles = scattered_tiles(rng, view, side, width, TileStyle.any(rng, drawing), groups)
    dice = scattered_dice(rng, view, side, width * between(rng, 0.55, 1.3), 3 * (rng.random() < 0.25), tiles)
    scene = composed(rng, picture, view, lamp._replace(ambient=1) if drawing else lamp, dice, tiles)
    return scene if drawing else _photographed(rng, scene, width * 3.3)


def composed(
    rng: Rng, picture: Picture, view: Viewpoint, lamp: Lamp, dice: list[Die], tiles: list[Tile]
) -> Rendering:
    blocks = [(die.at + (die.footprint - die.at) * 0.9, die.size * 0.9) for die in dice]
    blocks += [(tile.footprint, tile.top) for tile in tiles]
    if blocks:
        picture = shadowed(picture, view, lamp, blocks, dice[0].size if dice else tiles[0].width)
    drawn = draw_tiles(rng, picture, view, lamp, tiles)
    far_first = sorted(dice, key=lambda die: -view.depth(die.at))
    return Rendering(picture, [draw_die(rng, picture, view, lamp, die) for die in far_first], drawn)


def covered_by_hand(rng: Rng, scene: Rendering, palm: tuple[float, float], size: float) -> Rendering:
    picture, cover = camera.with_hand(rng, scene.picture, palm, size)
    return Rendering(picture, list(_in_sight(scene.dice, cover)), list(_in_sight(scene.tiles, cover)))


def _in_sight(pieces: list[DrawnPiece], cover: Array) -> Iterator[DrawnPiece]:
    steps = np.linspace(0.15, 0.85, 5)
    grid = np.stack(np.meshgrid(steps, steps), axis=2).reshape(-1, 2)
    for piece in pieces:
        x, y = np.clip(piece.on_face(grid), 0, np.array(cover.shape[::-1]) - 1).astype(int).T
        hidden = cover[y, x].mean()
        if hidden < 0.75:
            yield piece._replace(face=COVERED) if hidden > 0.05 else piece


def _photographed(rng: Rng, scene: Rendering, palm: float) -> Rendering:
    if rng.random() < 0.1:
        x, y = rng.random(2) * len(scene.picture)
        scene = covered_by_hand(rng, scene, (x, y), palm * between(rng, 0.7, 1.2))
    return scene._replace(picture=camera.photographed(rng, scene.picture, rng.uniform(0.1, 0.9)))


def _clear_of(footprint: Array, others: list[Array]) -> bool:
    mine = footprint.astype(np.float32)
    return all(cv2.intersectConvexConvex(mine, other.astype(np.float32))[0] < 2 for other in others)


def scattered_dice(
    rng: Rng, view: Viewpoint, side: int, size: float, count: int, tiles: list[Tile]
) -> list[Die]:
    dice: list[Die] = []
    style, mixed, huddle = DieStyle.varied(rng), rng.random() < 0.65, rng.uniform(0, 0.7)
    taken = [tile.footprint for tile in tiles]
    for _ in range(count * 3):
        if len(dice) == count:
            break
        at, angle = view.on_table(rng.uniform(0.08, 0.92, 2) * side, size), rng.uniform(0, 7)
        if dice and rng.random() < huddle:
            flush = rng.random() < 0.6
            angle = dice[-1].angle + (np.pi / 2 * rng.integers(4) if flush else rng.uniform(0, 7))
            step = np.array([1.01 if flush else 1.22, rng.normal(0, 0.25) * rng.integers(2)])
            at = dice[-1].at + turned(step * size, angle)
        die = Die(int(rng.integers(1, 7)), at, angle, size, DieStyle.varied(rng) if mixed else style)
        if _clear_of(die.footprint, taken):
            dice.append(die)
            taken.append(die.footprint)
    return dice


def scattered_tiles(
    rng: Rng, view: Viewpoint, side: int, width: float, style: TileStyle, groups: int
) -> list[Tile]:
    tiles: list[Tile] = []
    taken: list[Array] = []
    common = rng.uniform(0, 7) if rng.random() < 0.5 else None
    for attempt in range(groups * 2):
        shapes = [(1, 1), (1, 2), (1, 2), (1, 4), (2, 2), (2, 1), (1, int(rng.integers(3, 9)))]
        shapes += [(int(rng.integers(2, 5)), int(rng.integers(3, 9)))] * (5 if attempt == 0 else 0)
        rows, columns = shapes[rng.integers(len(shapes))]
        gap = np.array([between(rng, 0.02, 0.6) * (rng.random() < 0.35) for _ in range(2)])
        pitch = (np.array([1, style.length]) + gap) * width
        at = view.on_table(rng.normal(0.5, 0.12, 2) * side if attempt == 0 else rng.random(2) * side)
        angle = rng.uniform(0, 7) if common is None else common + np.pi / 2 * (rng.random() < 0.3)
        if tiles and rng.random() < 0.35:  # crosswise against the last group, as a low hand is set
            last = tiles[-1]
            angle, reach = last.angle + np.pi / 2, (style.length * width + columns * pitch[0]) / 2 + 1
            at = last.at + turned(np.array([rng.normal(0, 0.5) * width, reach]), last.angle)
        footprint = turned(SQUARE * pitch * (columns, rows), angle) + at
        if _clear_of(footprint, taken):
            taken.append(footprint)
            tiles += _block(rng, Tile(None, at, angle, width, style), rows, columns, pitch)
    centres = [view.project(tile.at) / side for tile in tiles]
    return [tile for tile, centre in zip(tiles, centres, strict=True) if np.abs(centre - 0.5).max() < 0.62]


def _block(rng: Rng, middle: Tile, rows: int, columns: int, pitch: Array) -> Iterator[Tile]:
    down, twins, untidy = rng.random() < 0.1, rng.random() < 0.3, rng.random() ** 2
    stagger = rng.normal(0, 0.4) * (rng.random() < 0.25)
    levels = int(rng.integers(1, 5)) if down and rows == 1 else 1
    face, spin = "", 0.0
    for row, column in np.ndindex(rows, columns):
        if not (twins and column % 2):
            face, spin = str(rng.choice(FACES)), np.pi * rng.integers(2)
        place = np.array([column - (columns - 1) / 2 + stagger * (row % 2), row - (rows - 1) / 2]) * pitch
        place += rng.normal(0, untidy * middle.width, 2) * (0.012, 0.12 if rows == 1 else 0.02)
        at = middle.at + turned(place, middle.angle)
        angle = middle.angle + spin + rng.normal(0, 0.02 * untidy)
        if rng.random() < 0.97:
            shown = None if down or rng.random() < 0.03 else face
            yield from (middle._replace(face=shown, at=at, angle=angle, level=n) for n in range(levels))
