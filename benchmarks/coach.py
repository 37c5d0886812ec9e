"""The win chance and the lessons. `python -m benchmarks.coach fit` fits the weights again."""

import json
import sys
import time
from collections.abc import Iterator
from dataclasses import replace
from itertools import count, islice
from random import Random
from typing import NamedTuple

import numpy as np

from analyzer.model.rules import PRESETS, Rules
from analyzer.players.arena import new_game
from analyzer.players.registry import play_out
from analyzer.review.chances import WEIGHTS, after_turn, as_playout, family_of, features, is_settled
from analyzer.review.coach import Coaching
from analyzer.solver.sweep.counting import Judge
from benchmarks.report import verdict

GAMES = ("rummikub", "machiavelli", "manipulation")
SIZES_ALONE = [4, 5]  # the features that are the size of the hand
RIDGE = 10


class Sample(NamedTuple):
    features: np.ndarray  # by seat
    winner: int
    is_settled: bool  # the player to move can go out, so the formula is not asked


Samples = list[Sample]


def self_play(rules: Rules, seed: int, games: int, seats: tuple[int, ...]) -> Samples:
    """Some turns of each game. Players hold back at random at first, so hands have reserves."""
    samples = []
    for number in range(games):
        rng, rows = Random(f"{seed} {number}"), []
        players = ["strong"] * rng.choice(seats)
        start = new_game(rules, players, seed, number * len(players)).state
        round = replace(as_playout(start), judge=Judge(rules))
        holding, idle = rng.choice((0, rng.randrange(50))) * (not rules.must_play), rng.random()
        for turn in count():
            if round.is_over:
                break
            if turn < holding and round.stock and rng.random() < idle:
                round = after_turn(round, ())
                continue
            if turn >= holding and rng.random() < 0.3:
                row = [features(round, seat) for seat in range(len(players))]
                rows.append((np.array(row, float), is_settled(round)))
            round.take_turn()
        ends = [round.chance(seat) for seat in range(len(players))]
        samples += [Sample(row, ends.index(1), settled) for row, settled in rows if 1 in ends]
    return samples


def batches(samples: Samples) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    for seats in sorted({len(sample.features) for sample in samples}):
        rows, winners, _ = zip(*(s for s in samples if len(s.features) == seats), strict=True)
        yield np.array(rows), np.eye(seats)[list(winners)]


def predicted(rows: np.ndarray, weights: np.ndarray) -> np.ndarray:
    odds = np.exp((scores := rows @ weights) - scores.max(1, keepdims=True))
    return odds / odds.sum(1, keepdims=True)


def fit(samples: Samples) -> np.ndarray:
    """Multinomial logistic regression by Newton's method, with a little ridge."""
    size, parts = samples[0][0].shape[1], list(batches(samples))
    weights = np.zeros(size)
    for _ in range(12):
        slope, curve = -RIDGE * weights, RIDGE * np.eye(size)
        for rows, won in parts:
            chances = predicted(rows, weights)
            apart = rows - np.einsum("ns,nsf->nf", chances, rows)[:, None]
            slope = slope + np.einsum("ns,nsf->f", won - chances, rows)
            curve += np.einsum("ns,nsf,nsg->fg", chances, apart, apart, optimize=True)
        weights = weights + np.linalg.solve(curve, slope)
    return weights


def refit() -> None:
    fitted = {}
    for rules in map(PRESETS.get, GAMES):
        samples = self_play(rules, 1, 8000 if rules.must_play else 3000, (2, 2, 2, 2, 3, 4))
        weights = fit([sample for sample in samples if not sample.is_settled])
        fitted[family_of(rules)] = weights.round(3).tolist()
    WEIGHTS.write_text("{\n" + ",\n".join(f'  "{k}": {v}' for k, v in fitted.items()) + "\n}\n")


def calibration(name: str) -> bool:
    """Hand sizes alone are fitted on the very games that they are scored on, to their advantage."""
    samples = self_play(PRESETS[name], 2027, 1000, (2,))
    ((rows, won),) = batches(samples)
    ours = predicted(rows, np.array(json.loads(WEIGHTS.read_text())[family_of(PRESETS[name])]))
    settled = np.array([sample.is_settled for sample in samples])
    ours[settled] = won[settled]  # `strong` takes every win
    by_size = [sample._replace(features=sample.features[:, SIZES_ALONE]) for sample in samples]
    sizes = predicted(rows[..., SIZES_ALONE], fit(by_size))
    brier, baseline = (((chances - won) ** 2).mean() for chances in (ours, sizes))
    bins = np.minimum((ours * 5).astype(int), 4)
    table = [f"{ours[bins == b].mean():.0%}: {won[bins == b].mean():.0%}" for b in np.unique(bins)]
    print(f"{name}, {len(samples)} turns; said against won: {', '.join(table)}")
    return verdict(f"{name}: Brier {brier:.3f}", brier < baseline, f"under {baseline:.3f}")


def lessons(player: str, games: int, only_losses: bool) -> tuple[float, float]:
    """The share of this player's rounds against `strong` with a lesson, and the slowest study."""
    rules, rounds = PRESETS["rummikub"], count()
    played = (play_out(new_game(rules, (player, "strong"), 2026, n)) for n in rounds)
    seated = ((game, [seat.player for seat in game.seats].index(player)) for game in played)
    taught, slowest = 0, 0.0
    for game, seat in islice(
        (s for s in seated if not only_losses or s[0].winner == 1 - s[1]), games
    ):
        began = time.process_time()
        coaching = Coaching.of(game, 1)
        first = time.process_time() - began
        list(coaching.study())
        whole = time.process_time() - began
        if whole > slowest:
            slowest, said = (
                whole,
                f"{len(coaching.turns)} turns: first {first:.2f} s, all {whole:.1f} s",
            )
        taught += any(lesson.seat == seat for lesson in coaching.lessons)
    print(f"{player}, {games} rounds; the slowest had {said}")
    return taught / games, slowest


def main() -> bool:
    met = list(map(calibration, GAMES))
    (easy, slow), (expert, slower) = lessons("easy", 50, True), lessons("expert", 20, False)
    return all(
        [
            *met,
            verdict(f"easy has a lesson in {easy:.0%} of its losses", easy >= 0.9, "90%"),
            verdict(f"expert has one in {expert:.0%} of its rounds", expert <= 0.15, "15%"),
            verdict(
                f"the slowest review took {max(slow, slower):.1f} s", max(slow, slower) < 15, "15 s"
            ),
        ]
    )


if __name__ == "__main__":
    sys.exit(refit() if sys.argv[1:] == ["fit"] else not main())
