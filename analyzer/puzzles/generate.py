"""Puzzles from seeded self-play."""

from collections.abc import Iterator
from itertools import count
from random import Random

from analyzer.game.game import Game, Seat
from analyzer.game.moves import Move
from analyzer.model.errors import InputError
from analyzer.model.rules import Rules
from analyzer.puzzles.puzzle import Puzzle, expect_of
from analyzer.solver.play import Play
from analyzer.solver.solve import proved, solve

LEVELS = range(1, 6)
_SEATS = (Seat("North", "strong"), Seat("South", "strong"))
_PATIENCE = 300  # games in a row without a puzzle
_MOST_FROM_ONE_GAME = 2  # later turns of a game look much alike


def difficulty(best: Play) -> int:
    """1 to 5, by the fewest melds that a best play must break."""
    broken = len(best.old_melds) - best.melds_kept
    if broken <= 1:
        return 1 if best.cards_played <= (2 if broken else 5) else 2
    return min(broken + 1, 5)


def generate(
    rules: Rules, seed: int, level: int | None = None, patience: int = _PATIENCE
) -> Iterator[Puzzle]:
    """An endless supply: all of one level, or else of whatever level the games bring."""
    made = fruitless = 0
    for number in count():
        rng = Random(f"puzzles {seed} {number}")
        plays = [
            play
            for play in _self_play(rules, rng.getrandbits(48))
            if len(play.old_melds) >= 2 and level in (None, difficulty(play))
        ]
        fruitless = 0 if plays else fruitless + 1
        if fruitless == patience:
            wanted = f" of difficulty {level}" if level else ""
            raise InputError(f"{patience} games under these rules gave no puzzle{wanted}")
        # Most turns are simple lay-offs, which would crowd out the rest.
        plays.sort(key=lambda play: rng.random() / difficulty(play) ** 2)
        for play in plays[:_MOST_FROM_ONE_GAME]:
            made += 1
            yield Puzzle(
                position=play.position,
                name=f"{rules.title}{f' level {level}' if level else ''} no. {made}",
                expect=expect_of(play),
                difficulty=difficulty(play),
                source=f"self-play, seed {seed}",
            )


def _self_play(rules: Rules, seed: int) -> Iterator[Play]:
    """The plays of one round between two players who always play the most cards."""
    state = Game.new(rules, _SEATS, seed).state
    while not state.is_over:
        play = proved(solve(state.position, repeatable=True))
        if play.played and play.status == "optimal":
            yield play
        move = Move.play(play.table) if play.played else state.view(state.seat).draw_or_pass
        state = state.after_trusted(move)
