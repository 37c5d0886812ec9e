"""The fitted network: from a row for each seat to each seat's win chance and expected points."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

WEIGHTS = Path(__file__).with_name("weights.npz")
POINTS_UNIT = 100  # the network counts points in hundreds

Array = NDArray[np.floating[Any]]
Weights = Mapping[str, Array]


@cache
def fitted_weights() -> Weights:
    with np.load(WEIGHTS) as file:
        return {name: file[name].astype(np.float64) for name in file}


def values_of(rows: ArrayLike, weights: Weights) -> tuple[Array, Array]:
    """From rows by situation and seat, the chances and the points by situation and seat.

    Every seat goes through the same layers, so one network serves any number of seats.
    `training/evaluator/fitting.py` has the same layers for Torch.
    """

    def layer(name: str, inputs: Array) -> Array:
        outputs: Array = inputs @ weights[f"{name}.weight"].T + weights[f"{name}.bias"]
        return outputs

    def bent(inputs: Array) -> Array:
        outputs: Array = inputs * (0.5 + 0.5 * np.tanh(inputs / 2))  # SiLU
        return outputs

    own = bent(layer("second", bent(layer("first", np.asarray(rows, np.float64)))))
    seats = own.shape[1]
    others = (own.sum(1, keepdims=True) - own) / (seats - 1)
    before, behind = own[:, np.arange(seats) - 1], own[:, np.arange(seats) + 1 - seats]
    together = bent(layer("third", np.concatenate([own, others, before, behind], 2)))
    outputs = layer("last", together)
    odds = np.exp(outputs[..., 0] - outputs[..., 0].max(1, keepdims=True))
    points = outputs[..., 1] - outputs[..., 1].mean(1, keepdims=True)
    return odds / odds.sum(1, keepdims=True), POINTS_UNIT * points
