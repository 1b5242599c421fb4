"""The scenes that the dice and tile networks learn from: rendered once, then cut up many ways."""

import pickle
from pathlib import Path
from typing import NamedTuple

import numpy as np

from drivers.vision.reading import Picture
from hardware_sim.render.lookalikes import lookalike_scene
from hardware_sim.render.paint import between
from hardware_sim.render.scenes import dice_scene, tiles_scene
from hardware_sim.render.view import Drawn

# The scene, how many, their side, and the range of a piece's width, in pixels.
_POOLS = {
    "dice": (dice_scene, 16000, 208, (22, 42)),
    "tiles": (tiles_scene, 10000, 288, (18, 40)),
    "lookalikes": (lookalike_scene, 4500, 208, (21, 38)),
}


class Render(NamedTuple):
    picture: Picture
    pieces: list[Drawn]
    size: float


def renders(pool: str, kind: str, cache: Path) -> list[Render]:
    """The pool's pictures, with the dice or the tiles in them."""
    draw, count, side, sizes = _POOLS[pool]
    pixels, labels = cache / f"{pool}-{count}.npy", cache / f"{pool}-{count}.labels"
    if not labels.exists():
        pictures, drawn = np.empty((count, side, side, 3), np.uint8), []
        for index in range(count):
            rng = np.random.default_rng([1 + list(_POOLS).index(pool), index])
            size = between(rng, *sizes)
            pictures[index], dice, tiles = draw(rng, side, size)
            drawn.append(({"dice": dice, "tiles": tiles}, size))
        np.save(pixels, pictures)
        labels.write_bytes(pickle.dumps(drawn))
    stored = zip(np.asarray(np.load(pixels, mmap_mode="r")), pickle.loads(labels.read_bytes()), strict=True)
    return [Render(picture, pieces[kind], size) for picture, (pieces, size) in stored]
