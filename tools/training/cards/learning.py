"""Trains the two card networks together, on a stream of scenes."""

from collections import deque
from collections.abc import Callable
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from drivers.vision.cards import crops
from hardware_sim.render.paint import Rng
from tools.training.cards.batches import WINDOW, classifier_batch, detector_batch, is_near
from tools.training.cards.networks import (
    IndexClassifierNet,
    IndexDetectorNet,
    classifier_losses,
    detector_losses,
)
from tools.training.cards.scenes import LabelledScene
from tools.training.fitting import export, fit, forward, start_from

_FIRST_SCENES, _KEPT_SCENES = 400, 1500
_WINDOWS, _CROPS = 8, 96


@torch.no_grad()
def _with_hard_negatives(fresh: LabelledScene, detector: nn.Module, classifier: nn.Module) -> LabelledScene:
    """Add the places that the networks most mistake for an index, so that both train on them again."""
    cells = forward(detector, fresh.picture[None].astype(np.float32))[0].numpy()
    found = (pose for _, pose in crops.peaks(cells, 0.015, 32))
    wrong = [pose for pose in found if not any(is_near(pose, index) for index in fresh.indices)][:10]
    if wrong:
        batch = crops.normalised([crops.crop(fresh.picture, pose) for pose in wrong]).transpose(0, 2, 3, 1)
        for place, (pose, output) in enumerate(zip(wrong, forward(classifier, batch).numpy(), strict=True)):
            fooled = output[crops.IS_INDEX] > -3
            moved = crops.corrected(pose, output)
            if not any(is_near(moved, index) for index in fresh.indices):
                fresh.negatives.extend([pose, moved] if fooled else [pose] * (place == 0))
    return fresh


def train(
    folder: Path, start: Path | None, scene: Callable[[Rng], LabelledScene], steps: int, rate: float
) -> None:
    """Write both networks into `folder`, going on from those in `start`. A stopped run resumes."""
    if (progress := folder / "progress.pt").exists() and torch.load(progress)[0] >= steps:
        return
    folder.mkdir(parents=True, exist_ok=True)
    torch.manual_seed(52)
    rng = np.random.default_rng([52, steps])
    both = nn.ModuleList([detector := IndexDetectorNet(), classifier := IndexClassifierNet()])
    scenes = deque((scene(rng) for _ in range(_FIRST_SCENES)), maxlen=_KEPT_SCENES)
    if start:
        windows, views = detector_batch(rng, scenes, 48)[0], classifier_batch(rng, scenes, 512)[0]
        start_from(detector.eval(), start / "cards-detector.onnx", lambda: forward(detector, windows))
        start_from(classifier.eval(), start / "cards-classifier.onnx", lambda: forward(classifier, views))

    def losses() -> dict[str, Tensor]:
        both.eval()
        scenes.append(_with_hard_negatives(scene(rng), detector, classifier))
        both.train()
        windows, places = detector_batch(rng, scenes, _WINDOWS)
        views, faces = classifier_batch(rng, scenes, _CROPS)
        return {
            **detector_losses(forward(detector, windows), torch.from_numpy(places)),
            **classifier_losses(forward(classifier, views), torch.from_numpy(faces)),
        }

    def save(step: int) -> None:
        export(detector, (WINDOW, WINDOW), {2: "height", 3: "width"}, folder / "cards-detector.onnx")
        export(classifier, (crops.WIDTH, crops.HEIGHT), {0: "crops"}, folder / "cards-classifier.onnx")

    fit(both, losses, steps, rate, rng, progress, save)
