"""Trains the dice and tile networks, on seeded renders and nothing else.

    python -m tools.train_pipped CACHE [dice-finder dice-judge tiles-finder tiles-judge]

Needs torch and onnx, which the product does not. CACHE takes about 5 GB of renders. A judge learns from
its finder's mistakes, so the finder comes first.
"""

import argparse
from functools import partial
from pathlib import Path

import cv2
import numpy as np
import torch

from drivers.vision.pipped.finder import Finder
from drivers.vision.pipped.network import WEIGHTS
from drivers.vision.pipped.shapes import DICE, TILES
from tools.training import finding
from tools.training.judging import Course
from tools.training.networks import FinderNet, JudgeNet, export, fit
from tools.training.renders import renders

# The steps of each round. A round starts from the weights that the last one ended with.
STEPS = {
    "tiles-finder": (1800, 6500),
    "tiles-judge": (1000, 4000),
    "dice-finder": (1500, 5500),
    "dice-judge": (1200, 5000),
}


def train(name: str, round_: int, cache: Path, out: Path) -> None:
    kind, role = name.split("-")
    shape, seed, steps = {"dice": DICE, "tiles": TILES}[kind], list(STEPS).index(name), STEPS[name][round_]
    torch.manual_seed(seed)
    rng, scenes = np.random.default_rng([3, seed, round_]), renders(kind, kind, cache)
    if round_ and name != "tiles-finder":
        scenes = renders("lookalikes", kind, cache) * (2 if kind == "dice" else 1) + scenes
    if role == "finder":
        net, size, free = FinderNet(shape), (160, 160), {2: "height", 3: "width"}
        losses = partial(finding.losses, rng, shape, scenes, net)
    else:
        net, size, free = JudgeNet(shape), shape.window, {0: "views"}
        losses = partial(Course(rng, shape, scenes, Finder(shape, out), searched=steps).losses, net)
    if round_:
        net.load_state_dict(torch.load(cache / f"{name}-{round_ - 1}.pt"))
    fit(net, losses, steps, lambda: torch.save(net.state_dict(), cache / f"{name}-{round_}.pt"))
    export(net, size, free, out / f"{name}.onnx")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("cache", type=Path)
    parser.add_argument("networks", nargs="*", default=list(STEPS))
    parser.add_argument("--round", type=int, help="only this round, counting from 0")
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    options = parser.parse_args()
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    for folder in (options.cache, options.out):
        folder.mkdir(parents=True, exist_ok=True)
    for round_ in range(max(map(len, STEPS.values()))):
        for name in options.networks:
            if options.round in (None, round_) and round_ < len(STEPS[name]):
                print(f"{name}, round {round_}", flush=True)
                train(name, round_, options.cache, options.out)


if __name__ == "__main__":
    main()
