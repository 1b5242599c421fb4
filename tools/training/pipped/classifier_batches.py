"""Training batches and losses for the classifier."""

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, smooth_l1_loss

from drivers.vision.pipped.candidates import overlap
from drivers.vision.pipped.detector import Detector
from drivers.vision.pipped.geometry import (
    SQUARE,
    PieceShape,
    area,
    axes,
    box,
    classifier_input,
    homography,
    moved,
    shared_area,
    unturned,
)
from drivers.vision.reading import Array
from hardware_sim.render.paint import Rng, between, turned
from hardware_sim.render.pictures.scenes import COVERED
from hardware_sim.render.view import DrawnPiece
from tools.training.fitting import forward
from tools.training.pipped.augmentation import augmented, close_crop, mirror
from tools.training.pipped.renders import Scene

_BATCH = 48
_OTHER = 0.45  # a view is a negative if its intersection over union with every piece is below this


class ClassifierSamples:
    """The classifier's training set: every piece in the scenes, and the detector's false detections."""

    def __init__(self, rng: Rng, shape: PieceShape, scenes: list[Scene]):
        self.rng, self.shape, self.scenes = rng, shape, scenes
        self.pieces = [
            (scene, piece)
            for scene in scenes
            for piece in scene.pieces
            if shared_area(piece.corners, scene.corners)
            > (0.6 + 0.4 * rng.random()) * area(piece.corners) - 1
        ]
        self.negatives: list[tuple[Scene, Array]] = []
        self.grid = [np.arange(side // 2, dtype=np.float32) * 2 + 0.5 for side in shape.window]

    def add_negatives(self, detector: Detector, searched: int) -> None:
        """Add what the detector takes for pieces, wrongly, in some of the scenes."""
        self.negatives += [
            (scene, detection.corners)
            for scene in (self.scenes[index] for index in self.rng.integers(len(self.scenes), size=searched))
            for detection in detector.detect(scene.picture, between(self.rng, 0.25, 1.3), 0.03, faintest=0.05)
            if self._closest(scene, detection.corners) < _OTHER
        ]
        print(f"{len(self.pieces)} pieces, {len(self.negatives)} negatives", flush=True)

    def losses(self, net: nn.Module) -> dict[str, Tensor]:
        views, *rest = (np.stack(part) for part in zip(*(self.sample() for _ in range(_BATCH)), strict=True))
        labels, corners, pips = map(torch.from_numpy, rest)
        out, faces = forward(net, classifier_input(views)), len(self.shape.faces)
        on_piece, pips_known = (labels <= faces).float(), ((labels < faces) & (pips.amax(1) > 0)).float()
        slip = smooth_l1_loss(out[:, faces + 2 : faces + 10], corners, reduction="none", beta=0.1).mean(1)
        spots = binary_cross_entropy_with_logits(out[:, faces + 10 :], pips, reduction="none")
        spots = (spots * (out[:, faces + 10 :].sigmoid() - pips).abs()).sum(1)
        return {
            "face": cross_entropy(out[:, : faces + 2], labels),
            "corners": 1.5 * (slip * on_piece).mean(),
            "pips": 0.12 * (spots * pips_known).mean(),
        }

    def sample(self) -> tuple[Array, int, Array, Array]:
        rng, shape = self.rng, self.shape
        if rng.random() < 0.22:
            return self._negative()
        scene, piece = self.pieces[rng.integers(len(self.pieces))]
        edge = scene.corners
        shown = shared_area(piece.corners, edge) / area(piece.corners)
        if shown > 0.99 and rng.random() < (0.1 if shape.upright else 0.2):
            edge = close_crop(rng, shape, piece)
        true = self._any_way_round(piece.corners)
        far_off = not shape.upright and rng.random() < 0.12
        warp = homography(self._jittered(self._misplaced(true) if far_off else true), shape.frame)
        pips = moved(piece.pips, warp)
        in_view = piece.face != COVERED and shown > 0.9 and ((pips > 0) & (pips < shape.window)).all()
        label = shape.faces.index(piece.face) if in_view else len(shape.faces)
        slip = ((moved(true, warp) - shape.frame) / 4).ravel().astype(np.float32)
        view, _ = augmented(rng, shape, scene, warp, shape.window, edge)
        if in_view and not (far_off or shape.upright) and rng.random() < 0.03:
            return _blanked(view, moved(true, warp)), len(shape.faces) + 1, slip, self._pip_map(pips)
        return view, label, slip, self._pip_map(pips)

    def _negative(self) -> tuple[Array, int, Array, Array]:
        rng, shape = self.rng, self.shape
        while True:
            chance = rng.random()
            if chance < 0.5 and self.negatives:
                scene, corners = self.negatives[rng.integers(len(self.negatives))]
                corners = self._jittered(corners)
            elif chance < 0.8:
                scene, piece = self.pieces[rng.integers(len(self.pieces))]
                corners = self._off_piece(piece)
            else:
                scene = self.scenes[rng.integers(len(self.scenes))]
                width, at = scene.size * between(rng, 0.5, 6), rng.random(2) * scene.extent
                length = width * shape.face[1] / shape.face[0]
                corners = box(at, width, length, rng.uniform(0, 7))
            if cv2.isContourConvex(corners.astype(np.float32)) and self._closest(scene, corners) < _OTHER:
                warp = homography(self._any_way_round(corners), shape.frame)
                filled = chance > 0.92  # a whole picture is square-edged too
                view, _ = augmented(
                    rng, shape, scene, warp, shape.window, corners if filled else scene.corners
                )
                return (
                    view,
                    len(shape.faces) + 1,
                    np.zeros(8, np.float32),
                    self._pip_map(np.empty((0, 2))),
                )

    def _closest(self, scene: Scene, corners: Array) -> float:
        mine, centre, best = corners, corners.mean(axis=0), 0.0
        for piece in scene.pieces:
            if np.abs(piece.corners[0] + piece.corners[2] - 2 * centre).max() < 4 * scene.size:
                best = max(best, overlap(mine, piece.corners))
        return best

    def _any_way_round(self, corners: Array) -> Array:
        if self.shape.upright:
            turns = self.rng.integers(4) * (self.rng.random() < 0.2)
            corners = np.roll(unturned(corners), turns, axis=0)
        elif self.rng.random() < 0.5:
            corners = corners[[2, 3, 0, 1]]
        return mirror(corners) if self.rng.random() < 0.5 else corners

    def _jittered(self, corners: Array) -> Array:
        """Return corners with as much error as a detection has, or as the classifier's second view."""
        rng, centre = self.rng, corners.mean(axis=0)
        across, along = axes(corners)
        error = rng.uniform(0.2, 1.2)
        slips = np.clip(rng.normal(0, error, 6), -2, 2)
        if self.shape.upright:
            spin = rng.uniform(-0.7, 0.7) if rng.random() < 0.08 else slips[3] * 0.09
            shear = np.array([[1 + slips[4] * 0.06, slips[5] * 0.06], [slips[5] * 0.06, 1 - slips[4] * 0.06]])
            square = turned(SQUARE, spin) @ shear * np.exp(slips[0] * 0.11) + slips[1:3] * 0.08
            return centre + (square + rng.normal(0, 0.01, (4, 2))) @ np.array([across, along])
        if error > 0.6:  # the detector knows no shear
            across = across - along * (across @ along) / (along @ along)
        square = turned(SQUARE @ np.array([across, along]), slips[0] * 0.08)
        square = (square @ np.linalg.inv([across, along])) * np.exp(slips[1:3] * (0.1, 0.08))
        square += slips[3:5] * (0.13, 0.06) + rng.normal(0, 0.012, (4, 2)) * (1, 0.4)
        return centre + square @ np.array([across, along])

    def _misplaced(self, corners: Array) -> Array:
        """Move one end or one side of a tile's outline, since part of a 5-1 looks like a whole 2-1."""
        across, along = axes(corners)
        if self.rng.random() < 0.6:
            return corners + np.outer([0, 0, 1, 1], along) * self.rng.uniform(-0.38, 0.25)
        return corners + np.outer([0, 1, 1, 0], across) * self.rng.uniform(-0.35, 0.45)

    def _off_piece(self, piece: DrawnPiece) -> Array:
        """Return an outline across two pieces, on a side face, or on one part of a piece."""
        rng, corners = self.rng, piece.corners
        across, along = axes(corners)
        centre = corners.mean(axis=0)
        shift = rng.uniform(-1, 1, 2) * rng.integers(2, size=2) * (1 if self.shape.upright else 0.65)
        spin = 0 if self.shape.upright else rng.choice([0, 0, 0, np.pi / 2, rng.uniform(0, 7)])
        scale = between(rng, 0.35, 2.8) if rng.random() < 0.3 else 1
        return centre + shift @ np.array([across, along]) + turned(corners - centre, spin) * scale

    def _pip_map(self, pips: Array) -> Array:
        """One value for each 2 by 2 pixels, in the order that the network gives them."""
        spread = 2 * (1.6 if self.shape.upright else 1.8) ** 2
        across, down = (np.exp(-((self.grid[n] - pips[:, n, None]) ** 2) / spread) for n in range(2))
        spots = np.minimum((down[:, :, None] * across[:, None]).max(axis=0, initial=0) * 1.15, 1)
        blocks = spots.reshape(len(spots) // 2, 2, -1, 2)
        return blocks.transpose(1, 3, 0, 2).ravel().astype(np.float32)


def _blanked(view: Array, corners: Array) -> Array:
    """Return the view with the tile's pips removed, as if it were face down."""
    mask = np.zeros(view.shape[:2], np.uint8)
    cv2.fillConvexPoly(mask, np.rint(corners).astype(np.int32), 1)
    plain = cv2.blur(cv2.morphologyEx(view, cv2.MORPH_OPEN, np.ones((17, 17), np.uint8)), (7, 7))
    return cv2.copyTo(plain, mask, view)
