"""The dice and tile networks. Each returns its answers, and the features that a camera's teaching uses.

A detector says, for each cell, whether it is on a face, the way to that face's centre, and its outline.
A classifier gives, for one view, the face (or covered, or nothing), its corners, and a map of its pips.
"""

import torch
from torch import Tensor, nn
from torch.nn.functional import interpolate

from drivers.vision.pipped.geometry import DICE, TILES, PieceShape
from tools.training.resnet import ResNet


def _conv(before: int, after: int, stride: int = 1, size: int = 3) -> nn.Sequential:
    convolution = nn.Conv2d(before, after, size, stride, (size - 1) // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(after), nn.ReLU(inplace=True))


def _doubled(features: Tensor) -> Tensor:
    return interpolate(features, scale_factor=2.0)


class _Residual(nn.Module):
    def __init__(self, channels: int):
        super().__init__()
        self.change = _conv(channels, channels)

    def forward(self, features: Tensor) -> Tensor:
        return features + self.change(features)


class _DetectorHead(nn.Module):
    def __init__(self, before: int, hidden: int, answers: int):
        super().__init__()
        self.hidden, self.answers = _conv(before, hidden), nn.Conv2d(hidden, answers, 1)
        self.answers.bias.data[0] = -3

    def forward(self, features: Tensor) -> tuple[Tensor, Tensor]:
        hidden = self.hidden(features)
        return self.answers(hidden), torch.cat([features, hidden], dim=1)


class _ClassifierHead(nn.Module):
    """Reads the pips from `fine` features, at stride 4, and the rest from `coarse` ones."""

    def __init__(self, shape: PieceShape, last: nn.Module, channels: int):
        super().__init__()
        self.pips = nn.Sequential(_conv(64, 64, 1, 1), nn.Conv2d(64, 4, 1))
        self.pips[1].bias.data[:] = -4
        self.last, cells = last, -(-shape.window[0] // 16) * -(-shape.window[1] // 16)
        self.hidden = nn.Sequential(
            nn.Linear(channels * cells, 192, bias=False), nn.BatchNorm1d(192), nn.ReLU()
        )
        self.answers = nn.Linear(192, len(shape.faces) + 2 + 8)

    def forward(self, fine: Tensor, coarse: Tensor) -> tuple[Tensor, Tensor]:
        pips = self.pips(fine).flatten(1)
        features = self.last(coarse).flatten(1)
        hidden = self.hidden(features)
        return torch.cat([self.answers(hidden), pips], dim=1), torch.cat([features, hidden], dim=1)


class DiceDetector(nn.Module):
    """It also reads each face, as a second opinion."""

    def __init__(self) -> None:
        super().__init__()
        self.body, self.back = ResNet((1, 2, 1)), _conv(256, 128, 1, 1)
        self.head = _DetectorHead(128, 96, 8 + len(DICE.faces))

    def forward(self, pictures: Tensor) -> tuple[Tensor, Tensor]:
        _, middle, coarse = self.body(pictures)
        return self.head(middle + _doubled(self.back(coarse)))


class DiceClassifier(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.body, self.back, self.further_back = (
            ResNet((1, 2, 2)),
            _conv(256, 128, 1, 1),
            _conv(128, 64, 1, 1),
        )
        self.head = _ClassifierHead(DICE, _conv(256, 96, 1, 1), 96)

    def forward(self, views: Tensor) -> tuple[Tensor, Tensor]:
        fine, middle, coarse = self.body(views)
        return self.head(fine + _doubled(self.further_back(middle + _doubled(self.back(coarse)))), coarse)


class TilesDetector(nn.Module):
    """Tiles that touch are told apart by the spacing of a whole row, which takes a wide view."""

    def __init__(self) -> None:
        super().__init__()
        self.near = nn.Sequential(_conv(3, 16, 2, 4), _conv(16, 32, 2), _conv(32, 64, 2), _Residual(64))
        self.far = nn.Sequential(_conv(64, 96, 2), *(_Residual(96) for _ in range(4)), _conv(96, 64, 1, 1))
        self.head = _DetectorHead(64, 64, 7)

    def forward(self, pictures: Tensor) -> tuple[Tensor, Tensor]:
        near = self.near(pictures)
        return self.head(near + _doubled(self.far(near)))


class TilesClassifier(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.near = nn.Sequential(_conv(3, 32, 2, 4), _conv(32, 64, 2), _Residual(64))
        self.far = nn.Sequential(_conv(64, 96, 2), _Residual(96), _Residual(96))
        self.back, self.head = _conv(96, 64, 1, 1), _ClassifierHead(TILES, _conv(96, 128, 2), 128)

    def forward(self, views: Tensor) -> tuple[Tensor, Tensor]:
        near = self.near(views)
        far = self.far(near)
        return self.head(near + _doubled(self.back(far)), far)
