"""The arena's games with the sweep alone: no CP-SAT and no referee, so many times faster.

A table is one heap of cards here. While jokers are free, no player's choice depends on more.
"""

from collections.abc import Callable, Iterator, Sequence

from analyzer.game.moves import Move
from analyzer.game.state import State
from analyzer.game.view import View
from analyzer.model.cards import cards_in
from analyzer.model.rules import Rules
from analyzer.players.arena import new_game
from analyzer.players.evaluator.situation import Situation
from analyzer.players.expert.ranking import rank_turns
from analyzer.solver.program import Clock
from analyzer.solver.sweep import wait_for_sweep
from analyzer.solver.sweep.counting import Judge, codes
from benchmarks.rules_of_thumb import rules_of_thumb
from training.evaluator import styles

# Each gives the cards to play; none to draw or pass. No busy machine may hurry the expert.
PLAYERS: dict[str, Callable[[View], bytes]] = {
    "expert": lambda view: codes(rank_turns(view, Clock(60)).options[0].cards),
    "strong": lambda view: styles.strong(Situation.seen_in(view)),
    "hard": lambda view: styles.reserve(Situation.seen_in(view)),
    "hoarder": lambda view: styles.hoarder(Situation.seen_in(view)),
    "rules of thumb": rules_of_thumb,
}


def states(rules: Rules, players: Sequence[str], seed: int, number: int) -> Iterator[State]:
    """Every state of one of the arena's games. The first player sits in seat `-number`."""
    wait_for_sweep()
    state, judge = new_game(rules, players, seed, number).state, Judge(rules)
    while not state.is_over:
        yield state
        view = state.view(state.seat)
        cards = judge.cards(PLAYERS[players[(state.seat + number) % len(players)]](view))
        move = Move.play(((*cards_in(state.table), *cards),)) if cards else view.draw_or_pass
        state = state.after_trusted(move)
    yield state
