"""Trains the dice networks on photographs too: once without each source, to measure it, and once on all.

    python -m tools.training.pipped.photographs WORK PHOTOS

It goes on from the networks that `train` left in WORK, and writes WORK/without-SOURCE and WORK/all. The
labels give no positions, so those networks, which never saw a photograph, locate the dice.
"""

import argparse
import pickle
from collections import defaultdict
from functools import partial
from pathlib import Path

import cv2
import numpy as np
import torch

from benchmarks.vision import Labelled, photographs
from drivers.vision.pipped.geometry import DICE
from drivers.vision.pipped.matching import matched
from drivers.vision.pipped.recogniser import PipRecogniser
from drivers.vision.pipped.search import pyramid_of
from hardware_sim.render.view import DrawnPiece
from tools.training.fitting import fit
from tools.training.pipped import detector_batches
from tools.training.pipped.classifier_batches import ClassifierSamples
from tools.training.pipped.renders import Scene, compressed
from tools.training.pipped.train import PLANS, rendered_scenes, save

_STEPS = {"dice-detector": 200, "dice-classifier": 160}
_RATE = 5e-4
_RENDERS, _PHOTOGRAPHED_SHARE = 6000, 0.3
_WIDEST = 48  # a photograph is shrunk until its dice are no wider, as a render's are
_FAINTEST_MATCH = 0.5  # support


def located(work: Path, cases: list[Labelled]) -> dict[str, list[DrawnPiece]]:
    """Return the dice in each photograph whose every label could be given a place."""
    stored = work / "located.pickle"
    if not stored.exists():
        search, found = PipRecogniser(DICE, weights=work).search, {}
        for case in cases:
            candidates = search.candidates(pyramid_of(case.picture))
            chances = np.array([each.probabilities for each in candidates]).reshape(-1, len(DICE.faces) + 2)
            support = np.array([min(each.detection.support, 1) for each in candidates])
            pairs = matched(
                candidates, chances, np.log(support), [DICE.faces.index(face) for face in case.faces]
            )
            if pairs and support[list(pairs)].min() > _FAINTEST_MATCH:
                found[case.name] = [
                    DrawnPiece(DICE.faces[face], candidates[number].corners, np.empty((0, 2)))
                    for number, face in pairs.items()
                ]
        stored.write_bytes(pickle.dumps(found))
        print(f"Located the dice in {len(found)} of {len(cases)} photographs.", flush=True)
    return pickle.loads(stored.read_bytes())


def _scene(case: Labelled, pieces: list[DrawnPiece]) -> Scene:
    width = float(np.median([DICE.width_of(piece.corners) for piece in pieces]))
    zoom = min(1, _WIDEST / width)
    picture = cv2.resize(case.picture, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    pieces = [piece._replace(corners=(piece.corners + 0.5) * zoom - 0.5) for piece in pieces]
    return Scene(compressed(picture), np.array(picture.shape[1::-1]), pieces, width * zoom)


def _mixed(renders: list[Scene], sources: list[list[Scene]]) -> list[Scene]:
    """Repeat the photographs until every source has an equal part of their share."""
    each = len(renders) * _PHOTOGRAPHED_SHARE / (1 - _PHOTOGRAPHED_SHARE) / len(sources)
    return renders + [scene for scenes in sources for scene in scenes * round(each / len(scenes))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("work", type=Path)
    parser.add_argument("photos", type=Path)
    parser.add_argument("folders", nargs="*", help="such as `all`; every one by default")
    options = parser.parse_args()
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    work, rng, cases = options.work, np.random.default_rng(4), list(photographs(options.photos / "dice"))
    dice, sources = located(work, cases), defaultdict(list)
    for case in cases:
        if case.name in dice:
            sources[case.source].append(_scene(case, dice[case.name]))
    renders = rendered_scenes("dice", work)
    renders = [renders[index] for index in rng.permutation(len(renders))[:_RENDERS]]
    searched = ClassifierSamples(rng, DICE, _mixed(renders, list(sources.values())))
    searched.add_negatives(PipRecogniser(DICE, weights=work).search.detector, 1200)
    for folder in options.folders or ["all", *(f"without-{source}" for source in sources)]:
        scenes = _mixed(renders, [each for source, each in sources.items() if folder != f"without-{source}"])
        samples, used = ClassifierSamples(rng, DICE, scenes), set(map(id, scenes))
        samples.negatives = [each for each in searched.negatives if id(each[0]) in used]
        (work / folder).mkdir(exist_ok=True)
        for name, steps in _STEPS.items():
            net = PLANS[name][0]()
            net.load_state_dict(torch.load(work / f"{name}.pt")[2][0])
            detector_losses = partial(detector_batches.losses, rng, DICE, scenes)
            fit(
                net,
                partial(detector_losses if "detector" in name else samples.losses, net),
                steps,
                _RATE,
                rng,
            )
            save(net, name, DICE, work / folder)


if __name__ == "__main__":
    main()
