"""Each seat's chance of winning the round, if everyone plays the most cards from here on.

It is a fitted formula over what each hand can and cannot play. docs/coach.md has the method.
"""

import json
import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from statistics import fmean

from analyzer.game.state import State
from analyzer.game.view import View
from analyzer.model.cards import JOKER_CODE, Card
from analyzer.model.rules import Rules
from analyzer.players.expert.playout import Playout
from analyzer.players.expert.plays import ONE, goes_out
from analyzer.players.expert.sight import Sight
from analyzer.solver.sweep.counting import Judge, codes

WEIGHTS = Path(__file__).with_name("weights.json")
ASSUMES = "It assumes that everyone plays the most that they can from then on."
_GUESSES, _SLOW_GUESSES = 64, 6  # at the hidden cards, with the sweep and without it


def family_of(rules: Rules) -> str:
    """Games that feel alike share their weights."""
    if rules.draw == "until_playable":
        return "draw until playable"
    return "with an opening" if rules.opening_points else "draw one"


@cache
def _weights(family: str) -> list[float]:
    return list(json.loads(WEIGHTS.read_text(encoding="utf-8"))[family])


def features(round: Playout, seat: int, unseen: int = 0) -> list[float]:
    """`unseen` of the cards that this seat could play are counted as stuck."""
    judge, hand, seats = round.judge, round.hands[seat], len(round.hands)
    stuck = min(len(hand) - max(judge.most(round.table, hand), 0) + unseen, len(hand))
    wait, closed = (seat - round.seat) % seats / seats, not round.opened[seat]
    own = [
        *(math.log1p(stuck), stuck / 10, stuck == 0, stuck == 1, math.log(len(hand))),
        *(len(hand) / 10, min(hand.count(JOKER_CODE), 2), wait, wait / (1 + stuck)),
        *(closed, closed and not judge.opening(hand)),
    ]
    fullness, is_ending = len(round.table) / len(judge.rules.deck), len(round.stock) < seats
    points = judge.value(hand) * stuck / len(hand) / 50
    return [*own, *(fullness * value for value in own), is_ending * points]


def is_settled(round: Playout) -> bool:
    """Whether the round is over, or the player to move can go out."""
    seat = round.seat
    return round.is_over or goes_out(
        round.judge, round.table, round.hands[seat], round.opened[seat]
    )


def chances_in(round: Playout, unseen: tuple[int, int] = (0, 0)) -> list[float]:
    """By seat. `unseen` is a seat, and how many of its playable cards it is taken to miss."""
    seats = range(len(round.hands))
    if round.is_over:
        return [round.chance(seat) for seat in seats]
    if is_settled(round):
        return [float(seat == round.seat) for seat in seats]
    weights = _weights(family_of(round.judge.rules))
    rows = (features(round, seat, unseen[1] * (seat == unseen[0])) for seat in seats)
    scores = [sum(w * x for w, x in zip(weights, row, strict=True)) for row in rows]
    odds = [math.exp(score - max(scores)) for score in scores]
    return [odd / sum(odds) for odd in odds]


def as_playout(state: State) -> Playout:
    judge = Judge(state.rules, state.table)
    opened = [opened or not state.rules.opening_points for opened in state.opened]
    hands, stock = list(map(codes, state.hands)), list(codes(state.stock))
    return Playout(judge, judge.table, hands, opened, stock, state.seat, state.passes)


def win_chances(state: State) -> tuple[float, ...]:
    """With every hand known, but not the order of the stock."""
    if state.is_over:
        seats = range(len(state.hands))
        return tuple(
            1 / len(seats) if state.winner is None else float(s == state.winner) for s in seats
        )
    return tuple(chances_in(as_playout(state)))


def after_turn(round: Playout, played: Sequence[Card]) -> Playout:
    """A copy, after this play or else after a draw or a pass."""
    round = replace(round, hands=round.hands[:], opened=round.opened[:], stock=round.stock[:])
    if played or not round.stock:
        round.end_turn(codes(played))
        return round
    round.hands[round.seat] += ONE[round.stock.pop()]
    if round.judge.rules.draw == "one":
        round.seat = (round.seat + 1) % len(round.hands)
    return round


class Outlook:
    """The turns open to one player, judged by what that player can see.

    Every turn is tried against the same guesses at the hidden cards, so differences are steady.
    """

    def __init__(self, view: View) -> None:
        sight, self.seat = Sight(view, seed=0), view.seat
        count = _GUESSES if sight.effort else _SLOW_GUESSES
        guesses = (sight.guess() for _ in range(count))
        self._rounds = [
            Playout(sight.judge, sight.table, hands, sight.opened, stock, view.seat, view.passes)
            for hands, stock in guesses
        ]

    def samples(self, played: Sequence[Card], unseen: int = 0) -> list[float]:
        """The player's chance after this play, for each guess. No cards is a draw or a pass."""
        rounds = (after_turn(round, played) for round in self._rounds)
        return [chances_in(round, (self.seat, unseen))[self.seat] for round in rounds]

    def chance(self, played: Sequence[Card]) -> float:
        return fmean(self.samples(played))

    def risks(self, played: Sequence[Card]) -> list[float]:
        """For each guess, 1 if the next player could then go out."""
        rounds = (after_turn(round, played) for round in self._rounds)
        return [float(r.seat != self.seat and not r.is_over and is_settled(r)) for r in rounds]
