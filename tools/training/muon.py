"""The Muon optimiser. Torch's own takes no convolutions, and always uses bfloat16."""

from collections.abc import Iterable

import torch
from torch import Tensor

# Twice as fast where the processor has it, and many times slower where it is emulated.
BFLOAT16 = torch.cpu._is_avx512_bf16_supported()


class Muon(torch.optim.Optimizer):
    """Optimises convolutions and matrices. Its steps are as large as Adam's, so they share a rate."""

    def __init__(self, weights: Iterable[Tensor], momentum: float, decay: float = 0.05):
        super().__init__(weights, {"lr": 0.0, "momentum": momentum, "decay": decay})

    @torch.no_grad()
    def step(self) -> None:
        [group] = self.param_groups
        rate, momentum = group["lr"], group["momentum"]
        for weight in group["params"]:
            drift = self.state[weight].setdefault("drift", torch.zeros_like(weight))
            drift.lerp_(weight.grad, 1 - momentum)
            move = _orthogonal(weight.grad.lerp(drift, momentum).flatten(1))
            weight.mul_(1 - rate * group["decay"])
            weight.sub_(move.reshape(weight.shape), alpha=rate * 0.2 * max(move.shape) ** 0.5)


def _orthogonal(matrix: Tensor) -> Tensor:
    """Brings every singular value near 1, by four Newton-Schulz steps."""
    if matrix.shape[0] > matrix.shape[1]:
        return _orthogonal(matrix.T).T
    matrix = (matrix / (matrix.norm() + 1e-7)).to(torch.bfloat16 if BFLOAT16 else torch.float32)
    for _ in range(4):
        gram = matrix @ matrix.T
        matrix = 3.4445 * matrix + (2.0315 * gram @ gram - 4.775 * gram) @ matrix
    return matrix
