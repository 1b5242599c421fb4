"""An ONNX network run by ONNX Runtime, with any correction that one camera has taught it."""

import os
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from drivers.vision.reading import Array

WEIGHTS = Path(__file__).parent / "weights"


class Network(NamedTuple):
    """A network with two outputs: its answers, and the features from which it made them.

    Both have their channels second. `correction` has a row for each feature, then one of constants, and a
    column for each of the first answers. It is a linear layer whose result is added to those answers.
    """

    path: Path
    correction: Array | None = None

    def __call__(self, batch: Array) -> Array:
        """Run the network on a batch of pictures, each with its channels first."""
        return self.with_features(batch)[0]

    def with_features(self, batch: Array) -> tuple[Array, Array]:
        answers, features = _session(self.path).run(None, {"in": np.ascontiguousarray(batch, np.float32)})
        if self.correction is not None:
            change = np.moveaxis(features, 1, -1) @ self.correction[:-1] + self.correction[-1]
            answers[:, : change.shape[-1]] += np.moveaxis(change, -1, 1)
        return answers, features


@cache
def _session(path: Path) -> Any:
    # Unless this is set before it loads, ONNX Runtime reports its use to its maker over the internet.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_mem_pattern = False  # it would keep a plan for each size of picture
    return onnxruntime.InferenceSession(path.read_bytes(), options, ["CPUExecutionProvider"])


def softmax(logits: Array) -> Array:
    weights = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return np.asarray(weights / weights.sum(axis=-1, keepdims=True))


def sigmoid(logits: Array | float) -> Array:
    return np.asarray(0.5 + 0.5 * np.tanh(logits / 2))
