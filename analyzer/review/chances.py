"""The graph of a round: each seat's win chance before each turn, with every hand known."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from analyzer.game.game import Game
from analyzer.game.state import State
from analyzer.model.errors import OutOfTimeError
from analyzer.model.position import Position
from analyzer.players.evaluator.inputs import Row
from analyzer.players.evaluator.network import fitted_weights, values_of
from analyzer.players.evaluator.onlooker import counted_rows, rough_rows
from analyzer.players.evaluator.situation import Situation
from analyzer.players.plays import goes_out
from analyzer.solver.program import Clock
from analyzer.solver.solve import solve
from analyzer.solver.sweep.counting import StillCompilingError
from analyzer.solver.sweep.engine import kernel

Chances = tuple[float, ...]  # by seat

GRAPH_SECONDS = 3.0


def round_chances(game: Game, round: int) -> list[Chances]:
    """Before each turn, and then after the last."""
    played = game.rounds[round - 1]
    return win_chances([*(turn.before for turn in played.turns()), played.state])


def win_chances(states: Sequence[State], seconds: float = GRAPH_SECONDS) -> list[Chances]:
    """If everyone goes on as they have played so far. Hands that take too long are not counted."""
    clock, counted, found = Clock(seconds), dict[Position, int | None](), []
    for at, state in enumerate(states):
        share = min(clock.left, 2 * clock.left / (len(states) - at))
        found.append(_chances(state, Clock(share), counted))
    return found


def _chances(state: State, clock: Clock, counted: dict[Position, int | None]) -> Chances:
    seats = range(len(state.hands))
    if state.is_over:
        return tuple(
            1 / len(seats) if state.winner is None else float(s == state.winner) for s in seats
        )
    rows, can_go_out = _rows(state, clock, counted)
    if can_go_out:
        return tuple(float(seat == state.seat) for seat in seats)
    return tuple(values_of([rows], fitted_weights())[0][0].tolist())


def _rows(
    state: State, clock: Clock, counted: dict[Position, int | None]
) -> tuple[list[Row], bool]:
    """What the network is told, and whether the seat to move can go out."""
    now, rules = Situation.open_handed(state, max(clock.left, 0.2)), state.rules
    if now.can_sweep and kernel():
        with suppress(OutOfTimeError, StillCompilingError):
            wins = goes_out(now.judge, now.table, now.hand, now.opened[now.seat])
            return counted_rows(now), wins and not rules.jokers_per_meld
    stuck, uncapped = [], replace(rules, max_play=None)
    for seat, hand in enumerate(state.hands):
        position = Position(rules=uncapped, table=state.table, hand=hand)
        if position not in counted and clock.left:
            play = solve(position, time_limit=clock.left / (len(state.hands) - seat) + 1e-3)
            counted[position] = len(play.hand) if play.played or play.status == "optimal" else None
        stuck.append(counted.get(position))
    may_play_all = now.opened[now.seat] and len(now.hand) <= (rules.max_play or len(now.hand))
    return rough_rows(now, stuck), may_play_all and stuck[now.seat] == 0
