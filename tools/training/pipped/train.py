"""Trains the dice and tile networks on seeded renders. No photograph of a piece is used at this stage.

    python -m tools.training.pipped.train WORK [NETWORK ...] [--start FOLDER]

WORK takes 1 GB of renders, the networks, and the progress from which a stopped run goes on. A classifier also
trains on its detector's mistakes, so start it after the detector, or beside it. The dice networks start from
ResNet-18. With --start, a network goes on from the one in FOLDER.
"""

import argparse
from functools import partial
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import nn

from drivers.vision.network import Network
from drivers.vision.pipped.detector import Detector
from drivers.vision.pipped.geometry import DICE, TILES, PieceShape
from tools.training.fitting import export, fit, start_from
from tools.training.pipped import detector_batches, networks
from tools.training.pipped.classifier_batches import ClassifierSamples
from tools.training.pipped.renders import Scene, renders

# Each network's design, steps and learning rate.
PLANS = {
    "dice-detector": (networks.DiceDetector, 10000, 2.2e-3),
    "dice-classifier": (networks.DiceClassifier, 8000, 2.2e-3),
    "tiles-detector": (networks.TilesDetector, 2500, 7e-4),
    "tiles-classifier": (networks.TilesClassifier, 2000, 6e-4),
}
SHAPES = {"dice": DICE, "tiles": TILES}
# Half a tile looks like a die, and two dice like a tile, so each kind also trains on the other.
_POOLS = {
    "dice": {
        "dice": None,
        "shakers": None,
        "backgrounds": None,
        "lookalikes": None,
        "camouflaged": None,
        "tiles": 2000,
    },
    "tiles": {"tiles": None, "drawings": None, "lookalikes": 700, "dice": 400, "shakers": 200},
}
_SEARCH_EVERY = 1500


def rendered_scenes(kind: str, work: Path) -> list[Scene]:
    return [scene for pool, most in _POOLS[kind].items() for scene in renders(pool, kind, work)[:most]]


def save(net: nn.Module, name: str, shape: PieceShape, folder: Path) -> None:
    size, free = (
        ((160, 160), {2: "height", 3: "width"}) if "detector" in name else (shape.window, {0: "views"})
    )
    export(net, size, free, folder / f"{name}.onnx")


def train(name: str, work: Path, start: Path | None) -> None:
    shape, seed = SHAPES[name.split("-")[0]], list(PLANS).index(name)
    torch.manual_seed(seed)
    (design, steps, rate), rng = PLANS[name], np.random.default_rng([3, seed])
    net, scenes, detector = design(), rendered_scenes(shape.kind, work), work / f"{shape.kind}-detector.onnx"
    samples = ClassifierSamples(rng, shape, scenes) if "classifier" in name else None
    losses = (
        partial(samples.losses, net) if samples else partial(detector_batches.losses, rng, shape, scenes, net)
    )

    def at_checkpoint(step: int) -> None:
        save(net, name, shape, work)
        if (
            samples
            and detector.exists()
            and step < steps
            and (step % _SEARCH_EVERY == 0 or not samples.negatives)
        ):
            # A network is loaded once for each path, and the detector may still be learning.
            latest = work / f"{name}-searches-{step}.onnx"
            latest.write_bytes(detector.read_bytes())
            samples.add_negatives(Detector(shape, Network(latest)), 300 + step // 8)
            latest.unlink()

    if start:
        start_from(net, start / f"{name}.onnx", losses)
    fit(net, losses, steps, rate, rng, work / f"{name}.pt", at_checkpoint)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("work", type=Path)
    parser.add_argument("networks", nargs="*", default=list(PLANS))
    parser.add_argument("--start", type=Path)
    options = parser.parse_args()
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    options.work.mkdir(parents=True, exist_ok=True)
    for name in options.networks:
        print(name, flush=True)
        train(name, options.work, options.start)


if __name__ == "__main__":
    main()
