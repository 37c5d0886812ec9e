"""Games played by the evaluator as it stands, kept as the stories that it is next fitted to."""

from dataclasses import dataclass, field, replace
from math import exp
from random import Random
from time import monotonic
from typing import NamedTuple

import numpy as np

from analyzer.model.errors import OutOfTimeError
from analyzer.players.evaluator.candidates import candidates
from analyzer.players.evaluator.inputs import Row
from analyzer.players.evaluator.network import Array, Weights
from analyzer.players.evaluator.onlooker import counted_rows, rough_rows
from analyzer.players.evaluator.outlook import Outlook
from analyzer.players.evaluator.situation import Situation
from training.evaluator.rounds import Style, play_round, result
from training.evaluator.starts import random_start
from training.evaluator.styles import style_named
from training.evaluator.tables import EVALUATOR, random_table

_AT_RANDOM = 0.03  # of the turns with a choice
_TEMPERATURE = 0.012  # a turn that is worth this much less is tried 1/e as often
_LONGEST = 3.0  # seconds for a round; odd rules can give one that would take minutes


class Story(NamedTuple):
    """One round as one seat or an onlooker had it."""

    rows: Array  # by moment and seat, after the turn that was taken
    best: dict[int, Array]  # the same after the best turn, for the moments where that differs
    chances: list[float]  # the result
    points: list[float]


@dataclass
class Explorer:
    """Plays by the evaluator, but now and then tries another turn."""

    random: Random
    weights: Weights
    at_first: Style  # so that it meets the positions that other players get into
    takes_over: int  # after so many of its turns
    is_rough: bool
    forgets: bool  # as in Analyze, which knows no earlier move
    rows: list[list[Row]] = field(default_factory=list)
    best: dict[int, Array] = field(default_factory=dict)

    def __call__(self, now: Situation) -> bytes:
        self.takes_over -= 1
        if self.takes_over >= 0:
            return self.at_first(now)
        outlook = _Remembering(replace(now, habits=None) if self.forgets else now, *self._aids(now))
        plays = candidates(now, outlook.block)
        if len(plays[0]) == len(now.hand):
            return plays[0]
        if self.is_rough:
            outlook.count_rival(plays)
        worths = [value.worth for value in outlook.values(plays)]
        best = taken = plays[worths.index(max(worths))]
        if best not in outlook.made:
            return best
        odds = [exp((worth - max(worths)) / _TEMPERATURE) for worth in worths]
        # Many plays are nearly alike, and together they must not crowd out the draw.
        odds = [
            odd * (1 if not play or play == best else 2 / len(plays))
            for odd, play in zip(odds, plays, strict=True)
        ]
        tried = self.random.choices(plays, None if self.random.random() < _AT_RANDOM else odds)[0]
        if tried != best and tried in outlook.made:
            taken, self.best[len(self.rows)] = tried, np.array(outlook.made[best], np.float16)
        self.rows.append(outlook.made[taken])
        return taken

    def _aids(self, now: Situation) -> tuple[int | None, Weights]:
        stuck = len(now.hand) - now.judge.most(now.table, now.hand) if self.is_rough else None
        return stuck, self.weights


class _Remembering(Outlook):
    def __init__(self, situation: Situation, stuck: int | None, weights: Weights) -> None:
        super().__init__(situation, stuck, weights)
        self.made: dict[bytes, list[Row]] = {}

    def rows(self, play: bytes) -> list[Row]:
        self.made[play] = super().rows(play)
        return self.made[play]

    def count_rival(self, plays: list[bytes]) -> None:
        """As CP-SAT does for a real player without the sweep."""
        now, rival = self.situation, self.unseen
        if not now.stock and len(now.sizes) == 2 and all(now.opened):
            for play in plays:
                self.known_stuck[play] = len(rival) - now.judge.most(now.table + play, rival)


def stories(weights: Weights, seed: str) -> list[Story]:
    """Of one round at a random table."""
    random = Random(seed)
    rules, names = random_table(random)
    explorers = {
        seat: Explorer(
            random,
            weights,
            style_named(random.choice(["strong", "strong", "learner", "hard", "hoarder"]), random),
            takes_over=random.randrange(25) if random.random() < 0.2 else 0,
            is_rough=random.random() < 0.05,
            forgets=random.random() < 0.1,
        )
        for seat, name in enumerate(names)
        if name == EVALUATOR
    }
    is_watched = not any(each.takes_over or each.is_rough for each in explorers.values())
    is_watched &= not explorers or random.random() < 0.4
    styles = [explorers.get(seat) or style_named(name, random) for seat, name in enumerate(names)]
    start = random_start(rules, len(names), random)
    watched, is_rough, deadline = [], random.random() < 0.12, monotonic() + _LONGEST
    try:
        for now in play_round(start, styles):
            now.judge.deadline = deadline
            if is_watched and not now.is_over and random.random() < 0.25:
                watched.append(_roughly(now, random) if is_rough else counted_rows(now))
    except OutOfTimeError:
        return []
    told = [(watched, {}), *((each.rows, each.best) for each in explorers.values())]
    return [Story(np.array(rows, np.float16), best, *result(now)) for rows, best in told if rows]


def _roughly(now: Situation, random: Random) -> list[Row]:
    counted = random.choice([0.0, 0.7, 1.0, 1.0])
    stuck = [
        len(hand) - now.judge.most(now.table, hand) if hand and random.random() < counted else None
        for hand in now.hands
    ]
    return rough_rows(now, stuck)


def many_stories(weights: Weights, task: tuple[str, float]) -> tuple[int, list[Story]]:
    """How many rounds were played from this seed in so many seconds, and their stories."""
    seed, seconds = task
    end, rounds, found = monotonic() + seconds, 0, []
    while monotonic() < end:
        found += stories(weights, f"{seed} {rounds}")
        rounds += 1
    return rounds, found
