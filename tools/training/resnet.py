"""The first three stages of ResNet-18, with timm's ImageNet weights (Apache-2.0)."""

from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import Tensor, nn

_WEIGHTS = "timm/resnet18.a1_in1k"


class _Block(nn.Module):
    def __init__(self, before: int, after: int):
        super().__init__()
        stride = after // before
        self.conv1, self.bn1 = nn.Conv2d(before, after, 3, stride, 1, bias=False), nn.BatchNorm2d(after)
        self.conv2, self.bn2 = nn.Conv2d(after, after, 3, 1, 1, bias=False), nn.BatchNorm2d(after)
        narrowing = nn.Conv2d(before, after, 1, stride, bias=False), nn.BatchNorm2d(after)
        self.downsample = nn.Sequential(*narrowing * (stride > 1))

    def forward(self, features: Tensor) -> Tensor:
        change = self.bn2(self.conv2(self.bn1(self.conv1(features)).relu_()))
        return (change + self.downsample(features)).relu_()


class ResNet(nn.Module):
    """Gives features at strides 4, 8 and 16. `blocks` is how many of each stage's two blocks are kept."""

    def __init__(self, blocks: tuple[int, int, int]):
        super().__init__()
        self.conv1, self.bn1 = nn.Conv2d(3, 64, 7, 2, 3, bias=False), nn.BatchNorm2d(64)
        self.pool = nn.MaxPool2d(3, 2, 1)
        self.layer1, self.layer2, self.layer3 = (
            nn.Sequential(*(_Block(after if number else before, after) for number in range(count)))
            for before, after, count in zip((64, 64, 128), (64, 128, 256), blocks, strict=True)
        )
        weights = load_file(hf_hub_download(_WEIGHTS, "model.safetensors"))
        weights["conv1.weight"] = weights["conv1.weight"].flip(1)  # OpenCV's pictures have blue first
        # A batch norm undoes the division. Smaller weights learn at a rate nearer to that of new layers.
        self.load_state_dict(
            {
                name: weights[name] / 3 if own.ndim == 4 else weights[name]
                for name, own in self.state_dict().items()
            }
        )

    def forward(self, pictures: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        fine = self.layer1(self.pool(self.bn1(self.conv1(pictures))).relu_())
        middle = self.layer2(fine)
        return fine, middle, self.layer3(middle)
