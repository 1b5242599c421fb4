"""Fits when a reading of dice or tiles is sure, on pictures that the networks were not trained on.

    python -m tools.training.pipped.certainty WORK PHOTOS dice|tiles

Each dice photograph is read by the networks that were trained without its source. The figures printed for a
source use a certainty that was fitted without it too. The last fit, on everything, is written beside the
networks.
"""

import argparse
import pickle
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import cv2
import msgspec
import numpy as np
from scipy.optimize import minimize

from benchmarks.vision import RENDERED, VERDICTS, empty_tables, photographs, print_tallies, verdict_of
from drivers.vision.network import sigmoid
from drivers.vision.pipped.candidates import overlap
from drivers.vision.pipped.certainty import Certainty
from drivers.vision.pipped.evidence import Find
from drivers.vision.pipped.recogniser import PipRecogniser
from drivers.vision.reading import Array
from hardware_sim.render.view import DrawnPiece
from tools.training.pipped.photographs import located
from tools.training.pipped.train import SHAPES

_SURE_AND_WRONG = 1 / 500
_MARGIN = 0.75
_MOST_DOUBT = 0.15  # however few errors were seen
_RENDERS, FIRST_SEED = 200, 100_000  # of each sort; the benchmark's seeds start at 0
_PHOTOGRAPH_WEIGHT = 3
# Each weight keeps its sign, so that a strange camera cannot turn bad evidence into good.
_FOR, _AGAINST, _FREE = (0, None), (None, 0), (None, None)
_GOOD = dict.fromkeys(("piece", "face", "worst_view", "pips_agree", "support", "peak", "detector_face"), _FOR)
_REAL = {"constant": _FREE} | _GOOD | dict.fromkeys(("odd_size", "small", "crowding", "faint"), _AGAINST)
_RIGHT = {"constant": _FREE} | _GOOD | dict.fromkeys(("small", "rival", "faint"), _AGAINST)


class Case(NamedTuple):
    """A picture that was read. `source` is None for a render, and `pieces` if they were not located."""

    name: str
    source: str | None
    faces: list[str]
    pieces: list[DrawnPiece] | None
    finds: list[Find]
    expect: int | None = None


def _cases(kind: str, work: Path, photos: Path, shipped: Path) -> Iterator[Case]:
    recogniser, labelled = PipRecogniser(SHAPES[kind], weights=shipped), list(photographs(photos / kind))
    for case in labelled:
        if kind == "dice":
            finds = recogniser._replace(weights=work / f"without-{case.source}").finds(case.picture)
            yield Case(case.name, case.source, case.faces, located(work, labelled).get(case.name), finds)
        else:
            finds = recogniser.finds(case.picture)
            best = finds[: len(case.faces)]
            pieces = [DrawnPiece(each.face, each.corners, np.empty((0, 2))) for each in best]
            right = sorted(each.face for each in best) == sorted(case.faces)
            yield Case(case.name, case.source, case.faces, pieces if right else None, finds)
    for sort, draw in RENDERED[kind].items():
        for seed in range(FIRST_SEED, FIRST_SEED + (_RENDERS if sort != "tables" else _RENDERS // 10)):
            scene = draw(seed)
            pieces = getattr(scene, kind)
            yield Case(
                f"{sort}/{seed}",
                None,
                [each.face for each in pieces],
                pieces,
                recogniser.finds(scene.picture),
            )
    for picture in empty_tables(_RENDERS, FIRST_SEED):
        yield Case("empty/", None, [], [], recogniser.finds(picture))


def _logistic(signs: dict[str, tuple], rows: list[tuple[Find, bool, float]]) -> dict[str, float]:
    evidence = np.array([[getattr(find.evidence, name) for name in signs] for find, _, _ in rows])
    outcomes, weights = np.array([row[1:] for row in rows], float).T

    # Evidence that runs from 0 to 1 may take a larger weight than log odds, which run far wider.
    penalty = (np.ptp(evidence, axis=0) + 0.5) / 16

    def loss(values: Array) -> tuple[float, Array]:
        odds = evidence @ values
        surprise = weights @ (np.logaddexp(0, odds) - outcomes * odds) + penalty @ values**2 / 2
        return surprise, (weights * (sigmoid(odds) - outcomes)) @ evidence + penalty * values

    values = minimize(loss, np.zeros(len(signs)), jac=True, bounds=list(signs.values())).x
    return {name: round(float(value), 3) for name, value in zip(signs, values, strict=True)}


def fitted(cases: list[Case], allowed: float = _SURE_AND_WRONG) -> Certainty:
    real, right = [], []
    for case in (each for each in cases if each.pieces is not None):
        weight = _PHOTOGRAPH_WEIGHT if case.source else 1
        for find in case.finds:
            shown = [piece.face for piece in case.pieces if overlap(piece.corners, find.corners) > 0.4]
            real.append((find, bool(shown), weight))
            right += [(find, find.face in shown, weight)] * bool(shown)
    certainty = Certainty(_logistic(_REAL, real), _logistic(_RIGHT, right), 1)
    photographed, rendered = ([case for case in cases if bool(case.source) == real] for real in (True, False))
    groups = photographed, rendered, [case for case in cases if not case.faces]
    return msgspec.structs.replace(
        certainty, most_doubt=min(most_doubt(certainty, each, allowed) for each in groups)
    )


def most_doubt(certainty: Certainty, cases: list[Case], allowed: float = _SURE_AND_WRONG) -> float:
    """Somewhat under the doubt at which more than the `allowed` share would be sure and wrong."""
    weighed = ((case, *certainty.weighed(case.finds, case.expect)) for case in cases)
    wrong = (
        doubt
        for case, pieces, doubt in weighed
        if sorted(find.face for find, _ in pieces) != sorted(case.faces)
    )
    return round(min([*sorted(wrong)[int(allowed * len(cases)) :], _MOST_DOUBT / _MARGIN]) * _MARGIN, 4)


def measure_and_write(cases: list[Case], file: Path, allowed: float = _SURE_AND_WRONG) -> None:
    """Print each source's figures under a certainty fitted without it, and write the one fitted on all."""
    tallies = {}
    for source in sorted({case.source for case in cases} - {None}):
        certainty, tallies[source] = (
            fitted([case for case in cases if case.source != source], allowed),
            Counter(),
        )
        for case in (each for each in cases if each.source == source):
            reading = certainty.reading(case.finds, case.expect)
            tallies[source][verdict := verdict_of(reading, case.faces)] += 1
            if verdict != VERDICTS[0]:
                print(f"{verdict}: {case.name}: {' '.join(case.faces)} read as {' '.join(reading.faces)}")
    print_tallies(tallies | {"(all)": sum(tallies.values(), Counter())})
    file.write_bytes(msgspec.json.format(msgspec.json.encode(fitted(cases, allowed))) + b"\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("work", type=Path)
    parser.add_argument("photos", type=Path)
    parser.add_argument("kind", choices=list(SHAPES))
    options = parser.parse_args()
    cv2.setNumThreads(1)
    kind, work = options.kind, options.work
    shipped, stored = work / "all" if kind == "dice" else work, work / f"{kind}-left-out.pickle"
    if not stored.exists():
        stored.write_bytes(
            pickle.dumps([tuple(each) for each in _cases(kind, work, options.photos, shipped)])
        )
    cases = [Case(*each) for each in pickle.loads(stored.read_bytes())]
    measure_and_write(cases, shipped / f"{kind}-sure.json")


if __name__ == "__main__":
    main()
