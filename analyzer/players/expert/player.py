"""The expert's decision: which way of thinking the position calls for."""

from contextlib import suppress
from dataclasses import replace

from analyzer.game.moves import Move
from analyzer.game.view import View
from analyzer.players.expert.choice import Choice, Why
from analyzer.players.expert.compare import compare_plays
from analyzer.players.expert.endgame import search_endgame
from analyzer.players.expert.holding import hold_or_play
from analyzer.players.expert.plain import decide_plainly
from analyzer.players.expert.sight import Sight
from analyzer.players.hurry import SECONDS, best_play
from analyzer.players.strong import Strong
from analyzer.solver.solve import TIME_LIMIT, play_exactly
from analyzer.solver.sweep import max_cards
from analyzer.solver.sweep.counting import Judge, StillCompilingError


class Expert:
    def __init__(self, seed: int = 0) -> None:
        self.seed = seed

    def choose(self, view: View) -> Move:
        return as_move(decide(view, self.seed), view)


def decide(view: View, seed: int) -> Choice:
    sight = Sight(view, seed)
    if sight.effort:
        with suppress(StillCompilingError):  # a plainer move is better than a stalled page
            if is_legal(choice := _look_ahead(sight), view):
                return choice
    return decide_plainly(view)


def is_legal(choice: Choice, view: View) -> bool:
    """Look-ahead may put too many jokers in a meld, or miss a play under `max_play`."""
    if not choice.cards:
        return choice.why == Why.NO_PLAY or not (view.rules.must_play or choice.why == Why.MOST)
    if not view.rules.jokers_per_meld:
        return True
    cards = Judge(view.rules).cards(choice.cards)
    return max_cards(replace(view.position, hand=cards)) == len(cards)


def _look_ahead(sight: Sight) -> Choice:
    view = sight.view
    most = max_cards(view.position)
    if most == len(view.hand):
        return Choice(Why.GO_OUT, sight.hand)
    if not most:
        return Choice(Why.NO_PLAY)
    if not view.stock_size:
        return search_endgame(sight) if len(sight.others) == 1 else compare_plays(sight)
    if not view.rules.must_play:
        return hold_or_play(sight)
    # Early on no play measures better than another, and the sweep may still be compiling.
    return compare_plays(sight) if sight.table_is_large else Choice(Why.MOST, sight.largest_play)


def as_move(choice: Choice, view: View) -> Move:
    """CP-SAT lays out the cards that were chosen."""
    if not choice.cards:
        return view.draw_or_pass
    if choice.table:
        return Move.play(choice.table)
    if choice.why == Why.MOST:
        return Strong().choose(view)
    cards = Judge(view.rules).cards(choice.cards)
    # A win is worth the wait. Any other play gives way to one that can be found in time.
    seconds = TIME_LIMIT if choice.why == Why.GO_OUT else SECONDS / 2
    play = play_exactly(view.position, cards, seconds)
    if not play.played:
        play = best_play(view.position, SECONDS / 4)
    return Move.play(play.table) if play.played else view.draw_or_pass
