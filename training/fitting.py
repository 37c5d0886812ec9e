"""Fitting a network to its batches: the losses, the optimizer, and the saved weights."""

import math
import time

import torch
from torch import Tensor, nn
from torch.nn import functional

from analyzer.photo.networks import Reader
from analyzer.photo.spots import CORRECTION, CROP, FACES, JOKER, NOTHING
from training.batches import PATCH, Batches
from training.head_start import copy_convolutions, copy_last_layers
from training.networks import Finder, Namer

_RATE, _DECAY, _MOMENTUM = 3e-3, 0.1, 0.9


def _quickly() -> torch.autocast:
    """bfloat16 is much quicker on a CPU that is built for it, and slow on any other."""
    return torch.autocast("cpu", torch.bfloat16, enabled=torch.cpu._is_amx_tile_supported())


def _answers(network: nn.Module, pixels: Tensor) -> Tensor:
    with _quickly():
        return network(pixels).float()


def finder_loss(network: nn.Module, batches: Batches) -> Tensor:
    pictures, target = map(torch.from_numpy, batches.for_finder(24))
    found, heat = _answers(network, pictures), target[:, 0]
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
    faces, colours, corrected = _answers(network, crops).tensor_split([FACES, -CORRECTION], 1)
    is_tile = names[:, 0] != NOTHING
    is_number = is_tile & (names[:, 0] != JOKER)
    errors = (corrected - corrections)[is_tile].abs() * torch.tensor([3, 3, 3, 2, 2])
    return (
        functional.cross_entropy(faces, names[:, 0], label_smoothing=0.01)
        + functional.cross_entropy(colours[is_number], names[is_number, 1], label_smoothing=0.01)
        + errors.mean()
    )


class Fitting:
    """The inner layers move by Muon, and the rest by AdamW.

    Torch's own Muon takes no convolutions, and works in bfloat16, which is slow on most CPUs.
    """

    def __init__(
        self, name: str, reader: Reader, steps: float = math.inf, seconds: float = math.inf
    ) -> None:
        """It lasts for so many steps, or for so many seconds."""
        torch.manual_seed(1)
        torch.set_num_threads(1)
        self.name, self.reader, self.steps, self.seconds = name, reader, steps, seconds
        self.done, self.spent, self.rate = 0, 0.0, _RATE
        self.loss_of = finder_loss if name == "finder" else namer_loss
        network = Finder() if name == "finder" else Namer(reader.colours)
        self.network = network.to(memory_format=torch.channels_last)
        weights = list(self.network.parameters())
        inner = [weight for weight in weights if weight.ndim > 1][1:-1]
        self.momenta = {weight: torch.zeros_like(weight) for weight in inner}
        outer = [weight for weight in weights if weight not in self.momenta]
        self.adam = torch.optim.AdamW(outer, weight_decay=0.01)

    @property
    def progress(self) -> float:
        return max(self.done / self.steps, self.spent / self.seconds)

    def start_from(self, other: Reader, batches: Batches) -> None:
        examples = batches.for_finder(32)[0] if self.name == "finder" else batches.for_namer(256)[0]
        copy_convolutions(self.network, other.weights(self.name), torch.from_numpy(examples))
        if other == self.reader:
            copy_last_layers(self.network, other.weights(self.name))
            self.rate /= 2  # so that it does not forget what it knows

    def run(self, batches: Batches, until: float = 1, threads: int = 1) -> None:
        """Goes on until this share of the work is done."""
        torch.set_num_threads(threads)
        began, losses = time.monotonic() - self.spent, []
        while self.progress < until:
            self.network.zero_grad()
            (loss := self.loss_of(self.network, batches)).backward()
            self._step()
            losses.append(loss.item())
            self.spent = time.monotonic() - began
            if self.done % 100 == 0:
                minutes, recent = self.spent / 60, sum(losses[-100:]) / len(losses[-100:])
                where = f"{self.name}: step {self.done}, {self.progress:.0%}"
                print(f"{where}, loss {recent:.3f}, {minutes:.1f} min", flush=True)

    def _step(self) -> None:
        self.done += 1
        rate = self.rate * min(self.done / 50, 1, 1.3 * (1 - self.progress) + 0.005)
        self.adam.param_groups[0]["lr"] = rate
        self.adam.step()
        with torch.no_grad(), _quickly():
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
            self.reader.weights(self.name),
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
