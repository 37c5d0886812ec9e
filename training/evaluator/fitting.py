"""The network in Torch, and fitting it to stories by temporal differences."""

from collections.abc import Sequence
from random import Random

import numpy as np
import torch
from torch import Tensor, nn

from analyzer.players.evaluator.network import POINTS_UNIT, Weights
from training.evaluator.self_play import Story

_WIDTH, _OWN = 128, 48
_LAMBDA = 0.7  # how much of a moment's target comes from beyond the next moment
_BATCH = 512
_POINTS_WEIGHT = 1.0


class Network(nn.Module):  # type: ignore[misc]
    """The layers of `analyzer.players.evaluator.network.values_of`."""

    def __init__(self, inputs: int) -> None:
        super().__init__()
        self.first, self.second = nn.Linear(inputs, _WIDTH), nn.Linear(_WIDTH, _OWN)
        self.third, self.last = nn.Linear(4 * _OWN, 64), nn.Linear(64, 2)

    def forward(self, rows: Tensor) -> tuple[Tensor, Tensor]:
        """The logarithms of the chances, and the points."""
        bent = nn.functional.silu
        own = bent(self.second(bent(self.first(rows))))
        others = (own.sum(1, keepdim=True) - own) / (own.shape[1] - 1)
        together = torch.cat([own, others, own.roll(1, 1), own.roll(-1, 1)], 2)
        outputs = self.last(bent(self.third(together)))
        points = outputs[..., 1]
        return outputs[..., 0].log_softmax(1), points - points.mean(1, keepdim=True)

    def weights(self) -> Weights:
        return {name: value.numpy().astype(np.float64) for name, value in self.state_dict().items()}


def _values(network: Network, rows: Tensor) -> Tensor:
    with torch.no_grad():
        parts = [network(part.float()) for part in rows.split(4096)]
    return torch.cat([torch.stack([chances.exp(), points], 2) for chances, points in parts])


def with_targets(network: Network, stories: Sequence[Story]) -> tuple[Tensor, Tensor]:
    """For stories with the same number of seats: every moment's rows, and what it was worth.

    That is the value of the best turn at the next moment, plus a part of the surprise after the
    turn that was really taken there. So a turn that was only tried costs the earlier ones nothing.
    """
    rows = torch.from_numpy(np.concatenate([story.rows for story in stories]))
    lengths = np.array([len(story.rows) for story in stories])
    ends = lengths.cumsum()
    taken = _values(network, rows).numpy()
    best = taken.copy()
    starts = zip(ends - lengths, stories, strict=True)
    if others := {start + at: each for start, story in starts for at, each in story.best.items()}:
        best[list(others)] = _values(network, torch.from_numpy(np.stack(list(others.values()))))
    targets = np.empty_like(taken)
    results = np.array([(story.chances, story.points) for story in stories]).transpose(0, 2, 1)
    targets[ends - 1] = results / (1, POINTS_UNIT)
    for back in range(1, lengths.max()):
        at = ends[lengths > back] - back
        targets[at - 1] = best[at] + _LAMBDA * (targets[at] - taken[at])
    # A chance beyond 0 or 1 would drive the network to a certainty that it could not unlearn.
    chances = targets[..., 0].clip(1e-3, 1)
    targets[..., 0] = chances / chances.sum(1, keepdims=True)
    return rows, torch.from_numpy(targets)


def fit(
    network: Network,
    steady: Network,
    optimizer: torch.optim.Optimizer,
    stories: Sequence[Story],
    random: Random,
) -> float:
    """One pass over the stories. `steady` follows as a running mean. Gives the mean loss."""
    batches = []
    for seats in {len(story.chances) for story in stories}:
        rows, targets = with_targets(steady, [s for s in stories if len(s.chances) == seats])
        batches += [(rows, targets, some) for some in torch.randperm(len(rows)).split(_BATCH)]
    random.shuffle(batches)
    total, pace = 0.0, min(3 / len(batches), 1.0)
    for rows, targets, some in batches:
        chances, points = network(rows[some].float())
        wanted = targets[some]
        loss = -(wanted[..., 0] * chances).sum()
        loss = (loss + _POINTS_WEIGHT * (points - wanted[..., 1]).square().mean(1).sum()) / _BATCH
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        total += loss.item()
        with torch.no_grad():
            for slow, fast in zip(steady.parameters(), network.parameters(), strict=True):
                slow.lerp_(fast, pace)
    return total / len(batches)
