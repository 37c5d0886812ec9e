"""Ideas for Manipulation against the most cards: python -m benchmarks.ideas [GAMES] [NAME]...

The gains are too small to read from wins and losses. So wherever an idea departs from the most
cards, both plays are played out many times against the opponent's real hand. Summed over a game,
the differences are an unbiased estimate of the change in win rate, with far less noise.
"""

import sys
from collections.abc import Callable
from random import Random
from statistics import mean, stdev

from analyzer.game.state import State
from analyzer.game.view import View
from analyzer.model.rules import Rules
from analyzer.players.expert.compare import compare_plays, play_out
from analyzer.players.expert.sight import Clue, Sight
from analyzer.solver.sweep.counting import codes
from benchmarks.quick_arena import most_cards, states

SEED = 77
PLAYOUTS = 16
Idea = Callable[[Sight, State], bytes]  # only `peek` looks at the state


def fitted(sight: Sight, _: State) -> bytes:
    """The expert as it is."""
    return compare_plays(sight).cards if sight.table_is_large else sight.largest_play


def peek(sight: Sight, state: State) -> bytes:
    """The expert shown the opponent's hand: what perfect guessing would be worth."""
    hands = {seat: codes(state.hands[seat]) for seat in sight.others}
    sight.clues = {seat: Clue(b"", len(hand), hand) for seat, hand in hands.items()}
    return fitted(sight, state)


IDEAS = {"fitted": fitted, "peek": peek}


def advantage(state: State, play: bytes, rng: Random) -> float:
    """How much more often this play wins than the most cards do."""
    sight = Sight(state.view(state.seat), 0)
    if sorted(play) == sorted(sight.largest_play):
        return 0.0
    hands, stock, total = list(map(codes, state.hands)), list(codes(state.stock)), 0.0
    for _ in range(PLAYOUTS):
        rng.shuffle(stock)
        for cards, sign in ((play, 1), (sight.largest_play, -1)):
            playout = play_out(sight, cards, hands, stock)
            playout.play_on()
            total += sign * playout.chance(state.seat)
    return total / PLAYOUTS


def gain(idea: Idea, rules: Rules, number: int) -> float:
    """In one game."""
    rng, total = Random(number), 0.0

    def policy(view: View) -> bytes:
        nonlocal total
        sight = Sight(view, 0)
        if len(sight.largest_play) in (0, len(view.hand)):
            return sight.largest_play
        play = idea(sight, state)
        total += advantage(state, play, rng)
        return play

    for state in states(rules, [policy, most_cards], SEED, number):  # noqa: B007, `policy` reads it
        pass
    return total


def report(name: str, idea: Idea, games: int, rules: Rules) -> None:
    gains = [100 * gain(idea, rules, 2 * deal + deal % 2) for deal in range(games)]
    margin = 1.96 * stdev(gains) / games**0.5
    print(f"{name:10} {50 + mean(gains):.1f}% ± {margin:.1f} in {games:,} games", flush=True)


if __name__ == "__main__":
    count, *names = sys.argv[1:] or ["1000"]
    for name in names or IDEAS:
        report(name, IDEAS[name], int(count), Rules.preset("manipulation"))
