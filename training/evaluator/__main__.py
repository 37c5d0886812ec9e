"""Plays and fits in turns, and writes the evaluator's weights."""

import argparse
from collections import deque
from copy import deepcopy
from functools import partial
from pathlib import Path
from random import Random
from time import monotonic

import numpy as np
import torch

from analyzer.game.game import Game
from analyzer.players.evaluator.network import WEIGHTS
from analyzer.players.evaluator.onlooker import counted_rows
from analyzer.players.evaluator.situation import Situation
from analyzer.players.workers import map_in_order
from analyzer.solver.sweep import wait_for_sweep
from training.evaluator.fitting import Network, fit
from training.evaluator.self_play import Story, many_stories

_KEPT = 60_000  # stories; older ones were played by a weaker evaluator
_FITTED = 12_000  # of those, in one pass
_FIRST_RATE, _LAST_RATE = 2e-3, 1e-4


def main() -> None:
    parser = argparse.ArgumentParser("python -m training.evaluator", description=__doc__)
    parser.add_argument("--minutes", type=float, default=60)
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--start", type=Path, help="weights to go on from")
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    args = parser.parse_args()

    wait_for_sweep()
    torch.manual_seed(args.seed)
    torch.set_num_threads(1)
    network = Network(len(counted_rows(Situation.open_handed(Game.start().state))[0]))
    if args.start:
        network.load_state_dict({n: torch.from_numpy(w) for n, w in np.load(args.start).items()})
    steady, optimizer = deepcopy(network), torch.optim.AdamW(network.parameters())
    random, kept = Random(args.seed), deque[Story](maxlen=_KEPT)
    first_rate = _FIRST_RATE / 3 if args.start else _FIRST_RATE
    start, rounds, step = monotonic(), 0, 0
    while (done := (monotonic() - start) / 60 / args.minutes) < 1:
        step += 1
        # Weights that are good already would forget much, if fitted to a few rounds alone.
        seconds = 300 if args.start and step == 1 else 45 if args.start else min(10 + 5 * step, 45)
        tasks = [(f"fit {args.seed} {step} {job}", seconds) for job in range(args.jobs)]
        play = partial(many_stories, steady.weights())
        for count, stories in map_in_order(play, tasks, args.jobs):
            rounds += count
            kept += stories
        optimizer.param_groups[0]["lr"] = first_rate + done * (_LAST_RATE - first_rate)
        for _ in range(2 if args.start else max(3, min(12, _FITTED // len(kept)))):
            some = random.sample(kept, min(len(kept), _FITTED))
            loss = fit(network, steady, optimizer, some, random)
        weights = {name: each.astype(np.float32) for name, each in steady.weights().items()}
        # The shipped weights stay whole until the end.
        np.savez(latest := args.out.with_suffix(".latest.npz"), allow_pickle=False, **weights)
        print(f"{done:4.0%}  {rounds:,} rounds  loss {loss:.4f}", flush=True)
    latest.replace(args.out)


if __name__ == "__main__":
    main()
