"""The two networks: the finder marks numerals on a map, and the namer reads one tile."""

from pathlib import Path

import onnx
import torch
from torch import Tensor, nn

from analyzer.photo.spots import COLOURS, CROP, FACES


def _layers(channels: int, *plan: tuple[int, int]) -> nn.Sequential:
    """A 3 × 3 convolution for each pair of outputs and stride."""
    layers: list[nn.Module] = []
    for outputs, stride in plan:
        layers += [nn.Conv2d(channels, outputs, 3, stride, 1, bias=False)]
        layers += [nn.BatchNorm2d(outputs), nn.ReLU(inplace=True)]
        channels = outputs
    return nn.Sequential(*layers)


class Finder(nn.Module):
    """For each cell: a score, the offset in cells, the log of the width, a cosine and a sine."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = _layers(3, (16, 2), (24, 2), (48, 2), (48, 1))
        self.coarse = nn.Sequential(
            _layers(48, (64, 2), (64, 1), (64, 1), (48, 1)), nn.Upsample(scale_factor=2)
        )
        self.head = nn.Sequential(_layers(48, (48, 1)), last := nn.Conv2d(48, 6, 1))
        with torch.no_grad():
            last.bias[0] = -3  # most cells hold no numeral

    def forward(self, pictures: Tensor) -> Tensor:
        fine = self.fine(pictures)
        return self.head(fine + self.coarse(fine))


class Namer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            _layers(3, (24, 2), (48, 2), (48, 1), (80, 2), (80, 1), (128, 2), (128, 1)),
            nn.Flatten(),
            nn.Linear(128 * (CROP // 16) ** 2, 192, bias=False),
            nn.BatchNorm1d(192),
            nn.ReLU(inplace=True),
            nn.Linear(192, FACES + COLOURS + 2),
        )

    def forward(self, crops: Tensor) -> Tensor:
        return self.layers(crops)


def namer_from(path: Path) -> Namer:
    """Saving folds each 2D batch norm into its convolution, so those come back as a bias alone."""
    graph, namer = onnx.load(path).graph, Namer()
    saved = {t.name: torch.tensor(onnx.numpy_helper.to_array(t)) for t in graph.initializer}
    state = namer.state_dict() | {
        name: t for name, t in saved.items() if name.startswith("layers.")
    }
    for at, node in enumerate(node for node in graph.node if node.op_type == "Conv"):
        state[f"layers.0.{3 * at}.weight"] = saved[node.input[1]]
        state[f"layers.0.{3 * at + 1}.bias"] = saved[node.input[2]]
    (product,) = (node for node in graph.node if node.op_type == "MatMul")
    state["layers.2.weight"] = saved[product.input[1]].T
    namer.load_state_dict(state)
    namer.eval()  # so that the batch norms stay as they are
    return namer
