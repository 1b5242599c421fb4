"""Measures teaching on rendered fixed cameras, each with one deck, whose indices are small.

python -m tools.training.cards.evaluate_teaching WORK/art.npz [CAMERAS [SEED]]

Each camera is taught 20 hands, of which two have a wrong label. It then reads 40 more, given their count.
"""

import sys
import time
from pathlib import Path

import cv2
import numpy as np

from drivers.vision.cards import read
from drivers.vision.teaching.examples import Example, score
from drivers.vision.teaching.teach import taught_recogniser, teach
from hardware_sim.render.cards.dealing import DECK, HandSpot
from hardware_sim.render.fixed_camera import SORTS, FixedCamera
from tools.training.cards.scenes import Art


def main(art: Path, cameras: int = 8, seed: int = 3) -> None:
    cv2.setNumThreads(1)
    printer = Art(art, seed)
    for number in range(cameras):
        rng, sort = np.random.default_rng([seed, number]), SORTS[number % len(SORTS)]
        spot = HandSpot.any(rng, printer.design(rng), FixedCamera.any(rng, sort), rng.uniform(16, 24))
        dealt = (spot.dealt(rng) for _ in range(60))
        hands = [Example(str(place), picture, tuple(faces)) for place, (picture, faces) in enumerate(dealt)]
        for place in (3, 11):
            wrong = str(rng.choice([face for face in DECK if face not in hands[place].faces]))
            hands[place] = hands[place]._replace(faces=(wrong, *hands[place].faces[1:]))
        start = time.process_time()
        taught = teach("cards", hands[:20])
        spent = time.process_time() - start
        before, after = (
            score(each, hands[20:], give_count=True) for each in (read, taught_recogniser(taught))
        )
        print(f"{sort}: {before} to {after} in {spent:.0f} s, leaving out {taught.left_out}", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), *map(int, sys.argv[2:]))
