"""The scenes that the dice and tile networks learn from: rendered once, then cut up many ways."""

import pickle
from dataclasses import dataclass
from functools import cache, cached_property, partial
from pathlib import Path

import cv2
import numpy as np
import skimage.data

from drivers.vision.reading import Array, Picture
from hardware_sim.render.paint import SQUARE, Rng, between
from hardware_sim.render.pictures.lookalikes import camouflaged_scene, lookalike_scene
from hardware_sim.render.pictures.scenes import Rendering, dice_scene, tiles_scene
from hardware_sim.render.pictures.shaker import shaker_scene
from hardware_sim.render.view import DrawnPiece

# Public-domain and CC0 photographs that come with scikit-image.
_BACKGROUNDS = "astronaut brick camera chelsea coffee coins grass gravel immunohistochemistry rocket text"


@cache
def _backgrounds() -> list[Picture]:
    pictures = (getattr(skimage.data, name)() for name in _BACKGROUNDS.split())
    return [
        cv2.cvtColor(each, cv2.COLOR_RGB2BGR if each.ndim == 3 else cv2.COLOR_GRAY2BGR) for each in pictures
    ]


def _dice_on_a_photograph(rng: Rng, side: int, size: float) -> Rendering:
    photograph = _backgrounds()[rng.integers(len(_backgrounds()))]
    centre = (rng.uniform(0.2, 0.8, 2) * photograph.shape[1::-1]).tolist()
    warp = cv2.getRotationMatrix2D(centre, rng.uniform(0, 360), between(rng, 0.35, 1.6))
    warp[:, 2] += side / 2 - np.array(centre)
    table = cv2.warpAffine(photograph, warp, (side, side), borderMode=cv2.BORDER_REFLECT)
    table = cv2.transform(table, np.eye(3)[rng.permutation(3)] * rng.uniform(0.6, 1.1, 3))
    return dice_scene(rng, side, size, table)


# The scene, how many, their side, and the range of a piece's width, in pixels.
_POOLS = {
    "dice": (dice_scene, 9000, 208, (24, 46)),
    "tiles": (tiles_scene, 6000, 288, (18, 40)),
    "lookalikes": (lookalike_scene, 3500, 208, (21, 38)),
    "camouflaged": (camouflaged_scene, 1500, 208, (24, 44)),
    "shakers": (shaker_scene, 7000, 192, (24, 46)),
    "backgrounds": (_dice_on_a_photograph, 2500, 208, (24, 44)),
    "drawings": (partial(tiles_scene, drawn_share=1), 1200, 288, (22, 44)),
}

# Raw, the pools take 5 GB. At this quality the loss is far below what the renders' own camera adds.
_JPEG = (cv2.IMWRITE_JPEG_QUALITY, 95, cv2.IMWRITE_JPEG_SAMPLING_FACTOR, cv2.IMWRITE_JPEG_SAMPLING_FACTOR_444)


@dataclass
class Scene:
    """A render or a photograph, with its pieces, which are about `size` pixels wide."""

    jpeg: Array
    extent: Array  # width and height
    pieces: list[DrawnPiece]
    size: float

    @cached_property
    def picture(self) -> Picture:
        return np.asarray(cv2.imdecode(self.jpeg, cv2.IMREAD_COLOR))

    @property
    def corners(self) -> Array:
        return (SQUARE + 0.5) * self.extent - 0.5


def compressed(picture: Picture) -> Array:
    return cv2.imencode(".jpg", picture, _JPEG)[1]


def renders(pool: str, kind: str, cache: Path) -> list[Scene]:
    """The pool's pictures, with the dice or the tiles in them."""
    draw, count, side, sizes = _POOLS[pool]
    stored = cache / f"{pool}-{count}.renders"
    if not stored.exists():
        drawn = []
        for index in range(count):
            rng = np.random.default_rng([1 + list(_POOLS).index(pool), index])
            size = between(rng, *sizes)
            picture, dice, tiles = draw(rng, side, size)
            drawn.append((compressed(picture), {"dice": dice, "tiles": tiles}, size))
        stored.write_bytes(pickle.dumps(drawn))
    extent = np.array([side, side])
    return [
        Scene(jpeg, extent, pieces[kind], size) for jpeg, pieces, size in pickle.loads(stored.read_bytes())
    ]
