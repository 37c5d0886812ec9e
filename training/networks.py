"""The two networks: the finder marks numerals on a map, and the namer reads one tile."""

import torch
from torch import Tensor, nn

from analyzer.photo.spots import CORRECTION, CROP, FACES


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


class _Refinement(nn.Module):
    def __init__(self, channels: int) -> None:
        super().__init__()
        self.layers = _layers(channels, (channels, 1), (channels, 1))

    def forward(self, features: Tensor) -> Tensor:
        return features + self.layers(features)


class Namer(nn.Module):
    def __init__(self, colours: int) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            _layers(3, (24, 2), (48, 2), (48, 1), (96, 2)),
            _Refinement(96),
            _layers(96, (128, 2)),
            _Refinement(128),
            nn.Flatten(),
            nn.Linear(128 * (CROP // 16) ** 2, 192, bias=False),
            nn.BatchNorm1d(192),
            nn.ReLU(inplace=True),
            nn.Linear(192, FACES + colours + CORRECTION),
        )

    def forward(self, crops: Tensor) -> Tensor:
        return self.layers(crops)
