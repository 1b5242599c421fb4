"""Measures the card reader on renders that it was not trained on.

python -m tools.training.cards.evaluate WORK/art.npz [PICTURES [SEED]]

PICTURES is the number of each sort. The limits of a sure reading are fitted on another seed.
"""

import sys
from collections.abc import Iterable, Iterator
from itertools import count, islice, product
from pathlib import Path

import cv2
import numpy as np

from drivers.vision.cards.indices import SHIPPED
from drivers.vision.cards.recogniser import shipped_limits
from drivers.vision.teaching.examples import Example
from hardware_sim.render.cards.dealing import HandSpot
from hardware_sim.render.fixed_camera import SORTS, FixedCamera
from tools.training.cards.limits import summary, tried
from tools.training.cards.scenes import Art, scene

RENDERS = ("harsh", "clean", *SORTS)
_PLAIN = 0.9  # of an index shows


def renders(art: Art, sort: str, seed: int) -> Iterator[Example]:
    """Endless pictures, each with its own deck and camera.

    Harsh ones are scattered cards as a bad phone sees them. The rest are set hands under a fixed camera.
    """
    for number in count():
        rng, name = np.random.default_rng([seed, RENDERS.index(sort), number]), f"{sort}/{number}"
        if sort != "harsh":
            camera = FixedCamera() if sort == "clean" else FixedCamera.any(rng, sort)
            picture, hand = HandSpot.any(rng, art.design(rng), camera).dealt(rng)
            yield Example(name, picture, tuple(hand))
            continue
        fresh = scene(rng, art, None, 480, 640, groups=2)
        cards = {index.card for index in fresh.indices}
        if cards and cards == {index.card for index in fresh.indices if index.shown >= _PLAIN}:
            yield Example(name, fresh.picture, tuple(sorted(cards)))


def through_fixed_cameras(examples: Iterable[Example]) -> Iterator[Example]:
    """Each photograph as each sort of fixed camera would send it, at most 960 pixels long."""
    for example, sort in product(examples, SORTS):
        rng = np.random.default_rng(list(f"{example.name} {sort}".encode()))
        scale = min(960 / max(example.picture.shape[:2]), 1)
        small = cv2.resize(example.picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        yield example._replace(picture=FixedCamera.any(rng, sort).filmed(rng, small))


def main(art: Path, pictures: int = 200, seed: int = 3) -> None:
    cv2.setNumThreads(1)
    printer = Art(art, seed)
    for sort in RENDERS:
        trials = tried(SHIPPED, islice(renders(printer, sort, seed), pictures))
        print(f"{sort}: {summary(trials, shipped_limits())}", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), *map(int, sys.argv[2:]))
