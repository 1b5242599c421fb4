"""Fitting a network, saving it as ONNX, and going on from a network so saved."""

import io
import time
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from torch import Tensor, nn

from hardware_sim.render.paint import Rng
from tools.training.muon import BFLOAT16, Muon

Losses = Callable[[], dict[str, Tensor]]


def forward(net: nn.Module, batch: np.ndarray) -> Tensor:
    """Return a network's answers for a batch of pictures, each with its channels last."""
    with torch.autocast("cpu", torch.bfloat16, enabled=BFLOAT16):
        return net(torch.from_numpy(batch).permute(0, 3, 1, 2))[0].float()


def fit(
    net: nn.Module,
    losses: Losses,
    steps: int,
    rate: float,
    rng: Rng,
    progress: Path | None = None,
    at_checkpoint: Callable[[int], None] = lambda step: None,
) -> None:
    """Train `net`, with Muon on the inner layers: it reaches a given loss in far fewer steps than Adam.

    A run that was stopped goes on from the file `progress`.
    """
    net.to(memory_format=torch.channels_last).train()
    layers = [layer for layer in net.modules() if isinstance(layer, nn.Conv2d | nn.Linear)]
    inner = [layer.weight for layer in layers[1:] if layer.bias is None]
    others = [weight for weight in net.parameters() if all(weight is not each for each in inner)]
    optimisers = Muon(inner, momentum=0.9, decay=0.03), torch.optim.AdamW(others, weight_decay=0, fused=True)
    done, recent = 0, defaultdict(list)
    if progress and progress.exists():
        done, rng.bit_generator.state, states = torch.load(progress)
        for part, state in zip((net, *optimisers), states, strict=True):
            part.load_state_dict(state)
    for step in range(done + 1, steps + 1):
        parts = losses()
        net.zero_grad()
        sum(parts.values()).backward()
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = rate * min(step / 60, 1, 1.3 * (1 - step / steps) + 0.005)
            optimiser.step()
        for name, loss in parts.items():
            recent[name].append(loss.item())
        if step % 250 == 0 or step == steps:
            means = " ".join(f"{name} {np.mean(values):.4f}" for name, values in recent.items())
            print(f"{step}/{steps} {means} ({time.process_time():.0f} s of CPU)", flush=True)
            recent.clear()
            if progress:
                states = [part.state_dict() for part in (net, *optimisers)]
                torch.save((step, rng.bit_generator.state, states), progress.with_suffix(".new"))
                progress.with_suffix(".new").replace(progress)
            at_checkpoint(step)


def export(net: nn.Module, size: tuple[int, int], free: dict[int, str], path: Path) -> None:
    """Save as ONNX with the weights stored as 16-bit floats, which halves the file."""
    stream = io.BytesIO()
    example = torch.zeros(1, 3, size[1], size[0])
    torch.onnx.export(
        net, example, stream, input_names=["in"], dynamic_axes={"in": free}, opset_version=13, dynamo=False
    )
    model = onnx.load_from_string(stream.getvalue())
    for weight in model.graph.initializer:
        if len(weight.dims) > 1:
            name, halved = weight.name, numpy_helper.to_array(weight).astype(np.float16)
            weight.CopyFrom(numpy_helper.from_array(halved, f"{name}.half"))
            model.graph.node.insert(
                0, helper.make_node("Cast", [weight.name], [name], to=onnx.TensorProto.FLOAT)
            )
    path.with_suffix(".new").write_bytes(model.SerializeToString())
    path.with_suffix(".new").replace(path)


@torch.no_grad()
def start_from(net: nn.Module, path: Path, run: Callable[[], object]) -> None:
    """Give `net` the weights of an exported network of the same design. `run` puts one real batch through it.

    Exporting folds each batch norm into its convolution. The batch's statistics part them again.
    """
    graph = onnx.load(path).graph
    stored = {each.name.removesuffix(".half"): numpy_helper.to_array(each) for each in graph.initializer}
    nodes = (node for node in graph.node if node.op_type in ("Conv", "MatMul", "Gemm", "BatchNormalization"))
    folded: list[Tensor] = []

    def load(layer: nn.Module, inputs: tuple[Tensor]) -> None:
        if isinstance(layer, nn.BatchNorm2d):
            scale, bias = folded
            variance, mean = torch.var_mean(inputs[0].float(), (0, 2, 3))
            values = [scale * (variance + layer.eps).sqrt(), scale * mean + bias, mean, variance]
        else:
            node = next(nodes)
            values = [torch.tensor(stored[name], dtype=torch.float32) for name in node.input[1:]]
            if node.op_type == "MatMul":
                values = [values[0].T]
            elif node.op_type == "Conv" and layer.bias is None:
                folded[:] = values[0].flatten(1).std(1) / 0.06 + 1e-8, values[1]
                values = [values[0] / folded[0][:, None, None, None]]
        for own, value in zip(layer.state_dict().values(), values, strict=False):
            own.copy_(value)

    kinds = nn.Conv2d | nn.Linear | nn.BatchNorm1d | nn.BatchNorm2d
    hooks = [layer.register_forward_pre_hook(load) for layer in net.modules() if isinstance(layer, kinds)]
    run()
    for hook in hooks:
        hook.remove()
