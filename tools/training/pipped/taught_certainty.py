"""Fits when a taught reading of dice is sure, and measures teaching on each source of photographs.

    python -m tools.training.pipped.taught_certainty WORK PHOTOS

Each source is taught 20 of its pictures, to the networks that were trained without it, and is scored on the
rest with a certainty that was fitted without it too. Run `certainty` first, and copy WORK/all to the
shipped weights.
"""

import argparse
import pickle
import time
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import cv2
import numpy as np

from benchmarks.teaching import CAMERAS, TAUGHT, scenes_of
from benchmarks.vision import photographs
from drivers.vision.pipped.evidence import Find
from drivers.vision.pipped.geometry import DICE
from drivers.vision.pipped.learning import learn
from drivers.vision.pipped.recogniser import PipRecogniser
from drivers.vision.teaching.adjustments import adjusted, best_adjustments
from drivers.vision.teaching.examples import Example
from hardware_sim.render.pictures.fixed import FAULTY
from table_assist.core import Refusal
from tools.training.pipped.certainty import FIRST_SEED, Case, measure_and_write
from tools.training.pipped.photographs import located

_SCORED = 70


def _taught_cases(name: str, weights: Path, examples: list[Example], cases: list[Case]) -> Iterator[Case]:
    """Teach the first examples, and read the rest. A lesson that is not trusted never uses this certainty."""
    untaught, start = PipRecogniser(DICE, weights=weights), time.process_time()
    names = best_adjustments(untaught.read, examples[:TAUGHT])
    try:
        lesson, left_out = learn(
            untaught, [each._replace(picture=adjusted(each.picture, names)) for each in examples[:TAUGHT]]
        )
    except Refusal as refusal:
        print(f"{name}: {refusal}")
        return
    print(
        f"{name}: {time.process_time() - start:.0f} s, {names}, {len(left_out)} left out",
        lesson.trusted,
        flush=True,
    )
    for example, case in list(zip(examples, cases, strict=True))[TAUGHT:] * lesson.trusted:
        seen = adjusted(example.picture, names)
        back = np.divide(example.picture.shape[1::-1], seen.shape[1::-1])
        finds: list[Find] = untaught._replace(lesson=lesson).finds(seen, lesson.count)
        yield case._replace(
            finds=[each._replace(corners=each.corners * back) for each in finds], expect=lesson.count
        )


def _cases(work: Path, photos: Path) -> Iterator[Case]:
    labelled = list(photographs(photos / "dice"))
    for source in sorted({case.source for case in labelled}):
        own = [case for case in labelled if case.source == source]
        own = [own[index] for index in np.random.default_rng(0).permutation(len(own))]
        cases = [
            Case(each.name, source, each.faces, located(work, labelled).get(each.name), []) for each in own
        ]
        examples = [Example(each.name, each.picture, tuple(each.faces)) for each in own]
        yield from _taught_cases(source, work / f"without-{source}", examples, cases)
    for sort in CAMERAS["dice"]:
        for seed in range(FIRST_SEED, FIRST_SEED + (6 if sort == FAULTY else 2)):
            scenes = list(islice(scenes_of("dice", sort, seed), TAUGHT + _SCORED))
            cases = [Case(sort, None, [die.face for die in each.dice], each.dice, []) for each in scenes]
            examples = [Example("", each.picture, tuple(die.face for die in each.dice)) for each in scenes]
            yield from _taught_cases(f"{sort} {seed}", work / "all", examples, cases)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("work", type=Path)
    parser.add_argument("photos", type=Path)
    options = parser.parse_args()
    cv2.setNumThreads(1)
    stored = options.work / "dice-taught-left-out.pickle"
    if not stored.exists():
        stored.write_bytes(pickle.dumps(list(_cases(options.work, options.photos))))
    measure_and_write(
        pickle.loads(stored.read_bytes()), options.work / "all" / "dice-taught-sure.json", allowed=0
    )


if __name__ == "__main__":
    main()
