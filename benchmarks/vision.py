"""How often each recogniser is right, how often it is sure, and how long it takes.

    python -m benchmarks.vision PHOTOS [dice|tiles|cards ...]

PHOTOS holds a folder for each kind, and `more-dice`, each with a labels.csv of `file,pieces`. A file's
first folder is its source. The shipped networks were trained on these dice and cards, so only the renders
measure them fairly.
"""

import argparse
import csv
import statistics
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from drivers.vision.pictures import load
from drivers.vision.reading import KINDS, Picture, Reading, Recogniser, recogniser
from hardware_sim.render import backgrounds, camera, clutter
from hardware_sim.render.fixed_camera import SORTS
from hardware_sim.render.layout import CUP, SPOTS
from hardware_sim.render.pictures.benchmark import dealt_table, dice_snapshot, tiles_snapshot
from hardware_sim.render.pictures.fixed import DICE_SORTS, throws, tile_hands
from hardware_sim.render.pictures.scenes import Rendering
from hardware_sim.render.pictures.table import SetHand, tiles_table

VERDICTS = ("right and sure", "right but unsure", "unsure and wrong", "sure and wrong")
RENDERED: dict[str, dict[str, Callable[[int], Rendering]]] = {
    "dice": {"tables": dealt_table, "any-make": dice_snapshot}
    | {sort: lambda seed, sort=sort: next(throws(sort, seed)) for sort in DICE_SORTS},
    "tiles": {"tables": dealt_table, "any-make": tiles_snapshot}
    | {sort: lambda seed, sort=sort: next(tile_hands(sort, seed)) for sort in SORTS},
}


class Labelled(NamedTuple):
    name: str
    picture: Picture
    faces: list[str]

    @property
    def source(self) -> str:
        return self.name.split("/")[0]


def photographs(first: Path) -> Iterator[Labelled]:
    """Yield the pictures in a kind's folder, and those in `more-KIND` beside it."""
    for folder in (first, *first.parent.glob(f"more-{first.name}")):
        with (folder / "labels.csv").open(encoding="utf-8-sig", newline="") as labels:
            for row in csv.DictReader(labels):
                yield Labelled(row["file"], load(folder / row["file"]), row["pieces"].split())


def rendered(kind: str, source: str, seeds: range) -> Iterator[Labelled]:
    for seed in seeds:
        scene = RENDERED[kind][source](seed)
        yield Labelled(f"{source}/{seed}", scene.picture, [piece.face for piece in getattr(scene, kind)])


def empty_tables(count: int, first: int = 0) -> Iterator[Picture]:
    for seed in range(first, first + count):
        rng = np.random.default_rng([7, seed])
        picture = backgrounds.background(rng, 480, 640)
        clutter.scatter(rng, picture, rng.uniform(20, 90), int(rng.integers(12)))
        if seed % 5 == 0:
            picture, _ = camera.with_hand(rng, picture, (320, 240), 130)
        yield camera.photographed(rng, picture)


def verdict_of(reading: Reading, faces: list[str]) -> str:
    if sorted(reading.faces) == sorted(faces):
        return VERDICTS[0 if reading.sure else 1]
    return VERDICTS[3 if reading.sure else 2]


def verdict(read: Recogniser, case: Labelled, give_count: bool = False) -> tuple[str, list[str]]:
    reading = read(case.picture, len(case.faces) if give_count else None)
    return verdict_of(reading, case.faces), reading.faces


def print_tallies(tallies: dict[str, Counter[str]]) -> None:
    print(f"{'':18}{'pictures':>9}", *(f"{name:>17}" for name in VERDICTS))
    for group, tally in tallies.items():
        cells = (f"{tally[name]:>9} {tally[name] / tally.total():>7.1%}" for name in VERDICTS)
        print(f"{group:18}{tally.total():>9}", *cells)


def report(read: Recogniser, cases: Iterable[Labelled], give_count: bool) -> None:
    tallies: dict[str, Counter[str]] = defaultdict(Counter)
    for case in cases:
        result, faces = verdict(read, case, give_count)
        tallies[case.source][result] += 1
        if result == VERDICTS[3]:
            print(f"{result}: {case.name}: {' '.join(case.faces)} read as {' '.join(faces)}")
    print_tallies(tallies | {"(all)": sum(tallies.values(), Counter())})


def blob_dice(picture: Picture) -> list[str]:
    """Read dice as tutorials do: OpenCV's blob detector finds dark pips, and nearby pips make a die."""
    settings = cv2.SimpleBlobDetector.Params()
    settings.minInertiaRatio = 0.6
    grey = cv2.cvtColor(cv2.medianBlur(picture, 7), cv2.COLOR_BGR2GRAY)
    dice: list[list[cv2.KeyPoint]] = []
    for pip in cv2.SimpleBlobDetector.create(settings).detect(grey):
        near = [die for die in dice if any(np.hypot(*np.subtract(pip.pt, p.pt)) < 4 * pip.size for p in die)]
        dice = [die for die in dice if die not in near] + [[pip, *(p for die in near for p in die)]]
    return [str(len(die)) for die in dice]


def cpu_ms(work: Callable[[Picture], object], frames: list[Picture]) -> str:
    work(frames[0])
    spent = []
    for frame in frames:
        start = time.process_time()
        work(frame)
        spent.append(1000 * (time.process_time() - start))
    return f"median {statistics.median(spent):.0f} ms, slowest {max(spent):.0f} ms"


def as_frame(picture: Picture) -> Picture:
    scale = 1280 / max(picture.shape[:2])
    return cv2.resize(picture, None, fx=scale, fy=scale)


def measure_renders(kind: str, give_count: bool, renders: int) -> None:
    read = recogniser(kind)
    report(
        read, (case for sort in RENDERED[kind] for case in rendered(kind, sort, range(renders))), give_count
    )
    print(f"Sure on {sum(read(each).sure for each in empty_tables(renders))} of {renders} empty tables.")
    box = CUP if kind == "dice" else SPOTS[0]
    tables = [
        tiles_table(seed, [1, 4, 6], [SetHand(SPOTS[0], ["6-6", "2-1"], ["5-3", "4-4"])])
        for seed in range(25)
    ]
    boxes = [table.picture[box[1] : box[1] + box[3], box[0] : box[0] + box[2]] for table in tables]
    print(f"CPU for a table's box of {box[2]} by {box[3]} pixels: {cpu_ms(read, boxes)}.")


def measure_photographs(photos: Path, kind: str, give_count: bool) -> None:
    read, cases = recogniser(kind), list(photographs(photos / kind))
    report(read, cases, give_count)
    if kind == "dice":
        right = sum(sorted(blob_dice(case.picture)) == sorted(case.faces) for case in cases)
        print(f"OpenCV's blob detector reads {right} of {len(cases)} right, and cannot say when it is sure.")
    sure = [
        read(case.picture).sure for other in KINDS if other != kind for case in photographs(photos / other)
    ]
    print(f"Sure on {sum(sure)} of {len(sure)} pictures of other pieces.")
    frames = [as_frame(case.picture) for case in cases[:: max(1, len(cases) // 25)]]
    print(f"CPU for a 1280-pixel frame: {cpu_ms(read, frames)}.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("photos", type=Path)
    parser.add_argument("kinds", nargs="*", metavar="kind", help="dice, tiles or cards; all by default")
    parser.add_argument("--only", choices=("photographs", "renders"))
    parser.add_argument("--expect", action="store_true", help="tell the recogniser how many pieces there are")
    parser.add_argument("--renders", type=int, default=100, help="rendered pictures of each sort")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    for kind in options.kinds or KINDS:
        if not (options.photos / kind / "labels.csv").is_file():
            parser.error(f"{options.photos / kind} has no labels.csv")
        print(f"\n{kind.upper()}")
        if options.only != "renders":
            measure_photographs(options.photos, kind, options.expect)
        if options.only != "photographs" and kind in RENDERED:
            measure_renders(kind, options.expect, options.renders)


if __name__ == "__main__":
    main()
