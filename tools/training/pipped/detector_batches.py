"""Training batches and losses for the detector."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, smooth_l1_loss

from drivers.vision.pipped.geometry import CELL, PieceShape, detector_input, moved
from drivers.vision.reading import Array
from hardware_sim.render.paint import Rng, between, turned
from tools.training.fitting import forward
from tools.training.pipped.augmentation import augmented, close_crop, mirror
from tools.training.pipped.renders import Scene

# The batch, the side of each view, and the weight of each part of the pose.
_SIZES = {"dice": (24, 96, [1, 1, 2, 2.5, 0.7, 0.7, 2.5]), "tiles": (16, 160, [1, 1, 2, 2, 1, 1.0])}
_UNKNOWN = -100


def losses(rng: Rng, shape: PieceShape, scenes: list[Scene], net: nn.Module) -> dict[str, Tensor]:
    batch, side, weights = _SIZES[shape.kind]
    samples = [sample(rng, shape, scenes[index], side) for index in rng.integers(len(scenes), size=batch)]
    pictures, targets, masks = (np.stack(part) for part in zip(*samples, strict=True))
    out = forward(net, detector_input(pictures))
    target, mask = torch.from_numpy(targets), torch.from_numpy(masks)
    heat, posed = target[:, 0], slice(1, 1 + len(weights))
    faces = (heat * mask).sum() + 30
    miss = binary_cross_entropy_with_logits(out[:, 0], heat, reduction="none")
    focal = miss * (out[:, 0].sigmoid() - heat).abs()
    pose = smooth_l1_loss(out[:, posed], target[:, posed], reduction="none", beta=0.05)
    pose = (pose * torch.tensor(weights)[:, None, None]).sum(1)
    parts = {"heat": 2 * (focal * mask).sum() / faces, "pose": (pose * heat * mask).sum() / faces}
    if shape.upright:
        misread = cross_entropy(out[:, posed.stop :], target[:, -1].long(), reduction="none")
        parts["face"] = 0.7 * (misread * heat * mask).sum() / faces
    return parts


def sample(rng: Rng, shape: PieceShape, scene: Scene, side: int) -> tuple[Array, Array, Array]:
    least, most = shape.widths
    # Now and then the pieces are far too large or too small, as they are in the pyramid's other levels.
    ranges = ((least * 0.9, most * 1.12), (most, most * 5), (least / 3.5, least / 1.5))
    width = between(rng, *ranges[rng.choice(3, p=[0.87, 0.09, 0.04])])
    angle = rng.normal(0, 0.1) if shape.upright else rng.uniform(0, 7)
    focus, edge, stray = rng.uniform(0.2, 0.8, 2) * scene.extent, scene.corners, 0.0
    if scene.pieces and rng.random() < 0.75:
        piece = scene.pieces[rng.integers(len(scene.pieces))]
        focus, stray = piece.corners.mean(axis=0), side * 0.25
        cropped = (
            rng.random() < (0.12 if shape.upright else 0.35)
            and (np.abs(piece.corners / scene.extent - 0.5) < 0.5).all()
        )
        if cropped:
            edge = close_crop(rng, shape, piece)
        if not shape.upright and (cropped or rng.random() < 0.2):  # people square tiles to the picture
            x, y = piece.corners[1] - piece.corners[0]
            angle = np.pi / 2 * rng.integers(4) - np.arctan2(y, x)
    # Video with pixels that are not square, and pictures saved in another shape.
    unsquare = rng.uniform(-1, 1) * (0.3 if shape.upright else 0.2) * (rng.random() < 0.3)
    flip = rng.choice([-1, 1])
    stretch = np.exp(rng.normal(0, 0.03, 2) + np.array([1, -1]) * unsquare) * (flip, 1) * width / scene.size
    warp = np.eye(3)
    warp[:2, :2] = stretch[:, None] * turned(np.eye(2), angle).T
    warp[:2, 2] = side / 2 + rng.uniform(-1, 1, 2) * stray - warp[:2, :2] @ focus
    picture, inside = augmented(rng, shape, scene, warp, (side, side), edge)
    inside = inside[CELL // 2 :: CELL, CELL // 2 :: CELL]
    if not scene.pieces:
        nothing = np.zeros((9 if shape.upright else 8, *inside.shape), np.float32)
        return picture, nothing, np.ones(inside.shape, np.float32)
    corners = moved(
        np.array([mirror(each.corners) if flip < 0 else each.corners for each in scene.pieces]), warp
    )
    faces = np.array(
        [shape.faces.index(each.face) if each.face in shape.faces else _UNKNOWN for each in scene.pieces]
    )
    return picture, *_targets(shape, corners, faces, inside, moved(scene.corners, warp))


def _targets(
    shape: PieceShape, corners: Array, faces: Array, inside: Array, scene: Array
) -> tuple[Array, Array]:
    cells = np.indices(inside.shape)[::-1].reshape(2, -1).T * CELL + (CELL - 1) / 2
    a, b, c, d = corners.transpose(1, 0, 2)
    across, along, centres = (b - a + c - d) / 2, (d - a + c - b) / 2, corners.mean(axis=1)
    basis = np.stack([across, along], axis=1)
    offsets = centres[:, None] - cells
    out_to_edge = _out_to_edge(offsets, basis)
    owner, everywhere = out_to_edge.argmin(axis=0), np.arange(len(cells))
    heat = np.clip(2 * (1 - out_to_edge[owner, everywhere]), 0, 1) * inside.ravel()

    areas, across, along = np.abs(np.linalg.det(basis)), across @ (1, 1j), along @ (1, 1j)
    if shape.upright:  # the inverse of `parallelogram`
        widths, turn = np.sqrt(areas), across - 1j * along
        spin, slant = (turn / np.abs(turn)) ** 4, (across + 1j * along) / turn.conj()
        poses = np.stack([np.log(widths / 20), slant.real, spin.real, spin.imag, slant.imag, faces], axis=1)
    else:
        widths, spin = areas / np.abs(along), -((along / np.abs(along)) ** 2)
        poses = np.stack(
            [np.log(widths / 20), np.log(np.abs(along) / widths), spin.real, spin.imag, faces], axis=1
        )

    out_of_range = np.maximum(widths / shape.widths[1], shape.widths[0] / widths)[owner]
    ignored = (heat > 0) & (out_of_range > 1.25) & (out_of_range < 1.9)
    unrendered = _out_to_edge(cells - scene.mean(axis=0), scene[[1, 3]] - scene[0]) > 1
    ignored |= unrendered & (inside.ravel() > 0)
    heat[(out_of_range >= 1.9) | ignored] = 0
    target = np.column_stack([heat, offsets[owner, everywhere] / 16, poses[owner]]).T
    return target.reshape(-1, *inside.shape).astype(np.float32), (~ignored).reshape(inside.shape).astype("f4")


def _out_to_edge(offsets: Array, basis: Array) -> Array:
    """0 at a face's centre and 1 on its edge."""
    away = np.abs(offsets @ np.linalg.inv(basis))
    return 2 * np.maximum(away[..., 0], away[..., 1])
