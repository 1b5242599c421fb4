"""Fitting a network's correction: logistic regression that starts from the network's own answers."""

import numpy as np

from drivers.vision.network import softmax
from drivers.vision.reading import Array

_STEPS = 150


def fit_correction(
    features: Array, logits: Array, labels: Array, penalty: float, weights: Array | None = None
) -> Array:
    """Return the matrix that best moves each row of `logits` towards its label, for `Network.correction`.

    One column of logits is a yes or no, labelled 1 or 0. The greater `penalty` is, the less is changed.
    """
    usual = features.mean(axis=0)
    features = features - usual
    spread = float(np.sqrt((features * features).sum(axis=1).mean())) + 1e-6
    inputs = np.column_stack([features / spread, np.full(len(features), 0.3)]).astype(np.float32)
    shares = np.ones(len(labels)) if weights is None else weights
    shares = (shares / shares.sum()).astype(np.float32)[:, None]
    binary = logits.shape[1] == 1
    logits = (np.column_stack([np.zeros(len(logits)), logits]) if binary else logits).astype(np.float32)
    wanted = np.eye(logits.shape[1], dtype=np.float32)[labels]
    matrix = np.zeros((inputs.shape[1], logits.shape[1]), np.float32)
    ahead, rate = matrix, 1 / (0.3 + penalty)
    for step in range(_STEPS):  # Nesterov's accelerated gradient
        slope = inputs.T @ (shares * (softmax(logits + inputs @ ahead) - wanted)) + penalty * ahead
        matrix, before = ahead - rate * slope, matrix
        ahead = matrix + step / (step + 3) * (matrix - before)
    matrix = matrix[:, 1:] - matrix[:, :1] if binary else matrix
    return np.vstack([matrix[:-1] / spread, matrix[-1] * 0.3 - usual @ matrix[:-1] / spread])
