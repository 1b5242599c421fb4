"""Trains the card reader, fits its limits, and measures it on each source of photographs left out in turn.

    python -m tools.training.cards.art WORK
    python -m tools.training.cards.train WORK PHOTOS

PHOTOS is as for benchmarks.vision. It needs torch and onnx, which the product does not. It makes these in
WORK, and a run that was stopped goes on where it was:

    renders/          networks trained on rendered cards alone, which then locate the photographs' cards
    without-SOURCE/   those, trained further on the other sources' photographs
    shipped/          the same on every source, with cards-sure.json: copy cards-* to drivers/vision/weights
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain, islice
from pathlib import Path

import cv2
import msgspec
import torch

from benchmarks.vision import photographs
from drivers.vision.cards.indices import Networks
from drivers.vision.cards.recogniser import LIMITS_FILE
from drivers.vision.reading import Picture
from drivers.vision.teaching.examples import Example
from hardware_sim.render.fixed_camera import FixedCamera
from hardware_sim.render.paint import Rng
from tools.training.cards.evaluate import RENDERS, renders, through_fixed_cameras
from tools.training.cards.learning import train
from tools.training.cards.limits import fitted, summary, tried
from tools.training.cards.photographs import Located, located, photographed_scene
from tools.training.cards.scenes import Art, LabelledScene, scene

_FIXED_SHARE, _PHOTOGRAPHED_SHARE = 0.4, 0.35
_FURTHER_STEPS = 700
_LIMITS_SEED, _RENDERS_OF_A_SORT = 1, 300


def _surfaces(folder: Path) -> Iterator[Picture]:
    """Photographs of dice, for their real tables and their pips that are not a card's."""
    for case in islice(photographs(folder), 0, None, 3):
        scale = 640 / max(case.picture.shape[:2])
        yield cv2.resize(case.picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)


def _scene(art: Art, photos: Sequence[Located], rng: Rng) -> LabelledScene:
    fixed = FixedCamera.any(rng) if rng.random() < _FIXED_SHARE else None
    if photos and rng.random() < _PHOTOGRAPHED_SHARE:
        return photographed_scene(rng, photos[rng.integers(len(photos))], fixed)
    return scene(rng, art, fixed)


def _train_all(
    work: Path, art: Art, sources: dict[str, list[Example]], start: Path | None, steps: int
) -> None:
    train(work / "renders", start, partial(_scene, art, []), steps, 1.4e-3)
    finder = Networks.kept_in(work / "renders")
    found = [(name, photo) for name in sources for each in sources[name] if (photo := located(each, finder))]
    print(f"Located every card in {len(found)} photographs.", flush=True)
    for left_out in (None, *sources):
        photos = [photo for name, photo in found if name != left_out]
        folder = work / (f"without-{left_out}" if left_out else "shipped")
        train(folder, work / "renders", partial(_scene, art, photos), _FURTHER_STEPS, 3e-4)


def _fit_limits(work: Path, sources: dict[str, list[Example]]) -> None:
    art = Art(work / "art.npz", _LIMITS_SEED)
    unseen = (islice(renders(art, sort, _LIMITS_SEED), _RENDERS_OF_A_SORT) for sort in RENDERS)
    rendered = tried(Networks.kept_in(work / "shipped"), chain(*unseen))
    plain, filmed = {}, {}
    for name, examples in sources.items():
        networks = Networks.kept_in(work / f"without-{name}")
        plain[name], filmed[name] = (
            tried(networks, examples),
            tried(networks, through_fixed_cameras(examples)),
        )
    for name in sources:
        others = (plain[other] + filmed[other] for other in sources if other != name)
        limits = fitted(rendered, [*chain(*others)])
        print(f"{name}, with {limits}: {summary(plain[name], limits)}")
        print(f"    through fixed cameras: {summary(filmed[name], limits)}")
    limits = fitted(rendered, [*chain(*plain.values(), *filmed.values())])
    print(f"Shipped: {limits}")
    (work / "shipped" / LIMITS_FILE).write_bytes(msgspec.json.format(msgspec.json.encode(limits)) + b"\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("work", type=Path)
    parser.add_argument("photos", type=Path)
    parser.add_argument("--steps", type=int, default=22000, help="of training on renders")
    parser.add_argument(
        "--start", type=Path, help="a folder of networks that have seen no photograph of cards"
    )
    options = parser.parse_args()
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    sources = defaultdict(list)
    for name, picture, faces in photographs(options.photos / "cards"):
        sources[name.split("/")[0]].append(Example(name, picture, tuple(faces)))
    art = Art(options.work / "art.npz", surfaces=_surfaces(options.photos / "dice"))
    _train_all(options.work, art, sources, options.start, options.steps)
    _fit_limits(options.work, sources)


if __name__ == "__main__":
    main()
