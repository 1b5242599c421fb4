"""What teaching gains on rendered fixed cameras, and how long it takes.

    python -m benchmarks.teaching dice|tiles [--cameras N] [--full-hd]

Each camera is taught 20 pictures, of which 2 are labelled wrongly, and is scored on 50 others.
"""

import argparse
import time
from collections.abc import Iterator
from itertools import islice

import cv2

from drivers.vision.reading import recogniser
from drivers.vision.teaching.examples import Example, score
from drivers.vision.teaching.teach import taught_recogniser, teach
from hardware_sim.render.fixed_camera import SORTS
from hardware_sim.render.pictures.fixed import DICE_SORTS, FAULTY, throws, tile_hands
from hardware_sim.render.pictures.scenes import Rendering
from table_assist.core import Refusal

TAUGHT, _WRONG, _SCORED = 20, 2, 50
CAMERAS = {"dice": (*DICE_SORTS, FAULTY), "tiles": (*SORTS, FAULTY)}


def scenes_of(kind: str, sort: str, seed: int) -> Iterator[Rendering]:
    """One camera's pictures. A dice camera sees three dice, or for every other seed one."""
    return throws(sort, seed, 1 if seed % 2 else 3) if kind == "dice" else tile_hands(sort, seed)


def examples_of(kind: str, sort: str, seed: int, count: int) -> list[Example]:
    return [
        Example(str(number), scene.picture, tuple(piece.face for piece in getattr(scene, kind)))
        for number, scene in enumerate(islice(scenes_of(kind, sort, seed), count))
    ]


def in_a_frame(example: Example, width: int = 1920, height: int = 1080) -> Example:
    """Return the example in the middle of a larger picture."""
    rows, columns = example.picture.shape[:2]
    top, left = (height - rows) // 2, (width - columns) // 2
    borders = top, height - rows - top, left, width - columns - left
    return example._replace(picture=cv2.copyMakeBorder(example.picture, *borders, cv2.BORDER_REPLICATE))


def mislabelled(examples: list[Example], count: int) -> list[Example]:
    """Return the examples with one wrong face in each of the first `count`."""
    faces = [face for each in reversed(examples) for face in each.faces]
    wrong = [
        each._replace(faces=(next(face for face in faces if face != each.faces[0]), *each.faces[1:]))
        for each in examples[:count]
    ]
    return wrong + examples[count:]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("kind", choices=list(CAMERAS))
    parser.add_argument("--cameras", type=int, default=2, help="of each sort")
    parser.add_argument("--full-hd", action="store_true", help="put each picture in a frame of 1920 by 1080")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    print("Right and sure, asks, sure and wrong:")
    for sort in CAMERAS[options.kind]:
        for seed in range(options.cameras):
            examples = examples_of(options.kind, sort, seed, TAUGHT + _SCORED)
            examples = list(map(in_a_frame, examples)) if options.full_hd else examples
            before, start = score(recogniser(options.kind), examples[TAUGHT:]), time.process_time()
            try:
                taught = teach(options.kind, mislabelled(examples[:TAUGHT], _WRONG))
            except Refusal as refusal:
                print(f"{sort} {seed}: before {tuple(before)}. {refusal}")
                continue
            spent, after = time.process_time() - start, score(taught_recogniser(taught), examples[TAUGHT:])
            print(
                f"{sort} {seed}: before {tuple(before)}, after {tuple(after)}, in {spent:.0f} s of CPU.",
                f"Left out {taught.left_out}, adjusted {taught.lesson.adjustments}.",
                flush=True,
            )


if __name__ == "__main__":
    main()
