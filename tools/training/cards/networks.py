"""The card reader's two networks, and their losses. Each returns its answers and its last features."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from drivers.vision.cards import crops
from tools.training.cards.batches import IGNORED


def _layer(before: int, after: int, stride: int = 1, kernel: int = 3, dilation: int = 1) -> nn.Module:
    convolution = nn.Conv2d(before, after, kernel, stride, (kernel - 1) // 2 * dilation, dilation, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(after), nn.ReLU(inplace=True))


class IndexDetectorNet(nn.Module):
    """For each 8-pixel cell: is an index here, where exactly, which way up, how long, and is this a face?"""

    def __init__(self) -> None:
        super().__init__()
        self.near = nn.Sequential(
            _layer(3, 16, 2, 4), _layer(16, 32, 2), _layer(32, 32), _layer(32, 64, 2), _layer(64, 64)
        )
        self.far = nn.Sequential(_layer(64, 64, 2), _layer(64, 64), _layer(64, 64, dilation=2))
        self.both = _layer(64, 64)
        self.head = nn.Conv2d(64, 7, 1)
        nn.init.constant_(self.head.bias[:1], -4)

    def forward(self, picture: Tensor) -> tuple[Tensor, Tensor]:
        near = self.near(picture * (1 / 64) - 2)
        features = self.both(near + functional.interpolate(self.far(near), scale_factor=2.0))
        return self.head(features), features


class IndexClassifierNet(nn.Module):
    """For one crop: is it an index, its rank and suit, a better pose, and the way to the card's centre."""

    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(
            *(_layer(3, 32, 2, 4), _layer(32, 32), _layer(32, 64, 2), _layer(64, 64)),
            *(_layer(64, 96, 2), _layer(96, 96), _layer(96, 96, 2), nn.Flatten()),
        )
        self.hidden = nn.Sequential(nn.Linear(96 * 4 * 3, 192, bias=False), nn.BatchNorm1d(192), nn.ReLU())
        self.head = nn.Linear(192, crops.TO_CENTRE.stop)

    def forward(self, crop: Tensor) -> tuple[Tensor, Tensor]:
        last_map = self.body(crop)
        hidden = self.hidden(last_map)
        return self.head(hidden), torch.cat([last_map, hidden], 1)


def detector_losses(output: Tensor, answer: Tensor) -> dict[str, Tensor]:
    present = answer[:, 0] == 1
    count = present.sum() + 10
    surprise = functional.binary_cross_entropy_with_logits(output[:, 0], present.float(), reduction="none")
    miss = functional.smooth_l1_loss(output[:, 1:6], answer[:, 1:6], reduction="none", beta=0.1).sum(1)
    return {
        "found": surprise[answer[:, 0] != IGNORED].sum() / count,
        "place": miss[present].sum() / count,
        "face": 2 * functional.binary_cross_entropy_with_logits(output[:, 6], answer[:, 6]),
    }


def classifier_losses(output: Tensor, answer: Tensor) -> dict[str, Tensor]:
    labelled, index = answer[:, 0] != IGNORED, answer[:, 1] != IGNORED
    miss = functional.smooth_l1_loss
    return {
        "real": functional.binary_cross_entropy_with_logits(
            output[labelled, crops.IS_INDEX], answer[labelled, 0]
        ),
        "rank": functional.cross_entropy(output[:, crops.RANK], answer[:, 1].long(), ignore_index=IGNORED),
        "suit": functional.cross_entropy(output[:, crops.SUIT], answer[:, 2].long(), ignore_index=IGNORED),
        "pose": 4 * miss(output[index, crops.CORRECTION], answer[index, 3:9], beta=0.05),
        "centre": 0.5 * miss(output[index, crops.TO_CENTRE], answer[index, 9:], beta=0.1),
    }
