"""Fitting a network to its batches: the losses, the optimizer, and the saved weights."""

import time
from collections.abc import Callable

import torch
from torch import Tensor, nn
from torch.nn import functional

from analyzer.photo.networks import WEIGHTS
from analyzer.photo.spots import COLOURS, CORRECTION, CROP, FACES, JOKER, NOTHING
from training.batches import PATCH, Batches
from training.networks import Finder, Namer

_RATE, _DECAY, _MOMENTUM = 3e-3, 0.1, 0.9


def finder_loss(network: nn.Module, batches: Batches) -> Tensor:
    pictures, target = map(torch.from_numpy, batches.for_finder(24))
    found, heat = network(pictures), target[:, 0]
    score, is_peak = found[:, 0].sigmoid(), heat > 0.999
    # A focal loss, which spares the cells beside a peak and those that are easy.
    hits = -((1 - score) ** 2) * functional.logsigmoid(found[:, 0])
    misses = -((1 - heat) ** 4) * score**2 * functional.logsigmoid(-found[:, 0])
    scoring = torch.where(is_peak, hits, misses).sum() / is_peak.sum().clamp(min=1)
    errors = (found[:, 1:] - target[:, 1:6]).abs() * torch.tensor([0.5, 0.5, 2, 1, 1])[
        :, None, None
    ]
    return scoring + (errors.sum(1) * target[:, 6]).sum() / target[:, 6].sum().clamp(min=1)


def namer_loss(network: nn.Module, batches: Batches) -> Tensor:
    crops, names, corrections = map(torch.from_numpy, batches.for_namer(128))
    faces, colours, corrected = network(crops).split([FACES, COLOURS, CORRECTION], 1)
    is_tile = names[:, 0] != NOTHING
    is_number = is_tile & (names[:, 0] != JOKER)
    errors = (corrected - corrections)[is_tile].abs() * torch.tensor([3, 3, 3, 2, 2])
    return (
        functional.cross_entropy(faces, names[:, 0], label_smoothing=0.01)
        + functional.cross_entropy(colours[is_number], names[is_number, 1], label_smoothing=0.01)
        + errors.mean()
    )


_KINDS: dict[str, tuple[type[nn.Module], Callable[[nn.Module, Batches], Tensor]]] = {
    "finder": (Finder, finder_loss),
    "namer": (Namer, namer_loss),
}


class Fitting:
    """The inner layers move by Muon, and the rest by AdamW.

    Torch's own Muon takes no convolutions, and works in bfloat16, which is slow on most CPUs.
    """

    def __init__(self, name: str, steps: int) -> None:
        torch.manual_seed(1)
        kind, self.loss_of = _KINDS[name]
        self.name, self.steps, self.done = name, steps, 0
        self.network = kind().to(memory_format=torch.channels_last)
        weights = list(self.network.parameters())
        inner = [weight for weight in weights if weight.ndim > 1][1:-1]
        self.momenta = {weight: torch.zeros_like(weight) for weight in inner}
        outer = [weight for weight in weights if weight not in self.momenta]
        self.adam = torch.optim.AdamW(outer, weight_decay=0.01)

    def run(self, batches: Batches, until: float = 1, threads: int = 1) -> None:
        """Goes on until this share of the steps is done."""
        torch.set_num_threads(threads)
        began, losses = time.monotonic(), []
        while self.done < self.steps * until:
            self.network.zero_grad()
            (loss := self.loss_of(self.network, batches)).backward()
            self._step()
            losses.append(loss.item())
            if self.done % 100 == 0:
                minutes, recent = (time.monotonic() - began) / 60, sum(losses[-100:]) / 100
                where = f"{self.name}: step {self.done} of {self.steps}"
                print(f"{where}, loss {recent:.3f}, {minutes:.1f} min", flush=True)

    def _step(self) -> None:
        self.done += 1
        rate = _RATE * min(self.done / 50, 1, 1.3 * (1 - self.done / self.steps) + 0.005)
        self.adam.param_groups[0]["lr"] = rate
        self.adam.step()
        with torch.no_grad():
            for weight, momentum in self.momenta.items():
                momentum.lerp_(weight.grad, 1 - _MOMENTUM)
                move = _evened(weight.grad.lerp(momentum, _MOMENTUM).flatten(1))
                size = 0.2 * max(move.shape) ** 0.5  # that of a step of AdamW
                weight.mul_(1 - rate * _DECAY).sub_(move.view(weight.shape), alpha=rate * size)

    def save(self) -> None:
        side = PATCH if self.name == "finder" else CROP
        sizes = {0: "count"} | ({2: "rows", 3: "columns"} if self.name == "finder" else {})
        torch.onnx.export(
            self.network,
            (torch.zeros(2, 3, side, side),),
            WEIGHTS / f"{self.name}.onnx",
            input_names=["pixels"],
            dynamic_axes={"pixels": sizes},
            opset_version=13,
            dynamo=False,
        )


def _evened(matrix: Tensor) -> Tensor:
    """With its singular values brought near 1, by Newton-Schulz steps. It is wider than tall."""
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(4):
        square = matrix @ matrix.T
        matrix = 3.4445 * matrix + (2.0315 * square @ square - 4.775 * square) @ matrix
    return matrix
