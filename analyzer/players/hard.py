"""The player that keeps a reserve of playable cards, and lays down a few at a time.

Each turn with a play keeps its hand small, and a small play gives the others little to build on.
"""

from contextlib import suppress

from analyzer.game.moves import Move
from analyzer.game.view import View
from analyzer.model.cards import JOKER_CODE
from analyzer.players.expert.choice import Choice, Why
from analyzer.players.expert.player import as_move, is_legal
from analyzer.players.expert.plays import ONE, single_cards, small_plays, smallest_opening
from analyzer.players.expert.sight import Sight
from analyzer.players.hurry import SECONDS, best_play
from analyzer.players.strong import Strong
from analyzer.solver.solve import smallest_play
from analyzer.solver.sweep import max_cards
from analyzer.solver.sweep.counting import StillCompilingError

RESERVE = 8  # playable cards to keep
FULL_HAND = 20  # with so many it plays whenever it can
_SPARE_FOR_MELD = 3  # beyond the reserve, before it lays several cards at once


class Hard:
    def choose(self, view: View) -> Move:
        rules = view.rules
        is_capped = rules.max_play and len(view.hand) >= rules.max_play
        if rules.must_play or is_capped or not view.stock_size:
            return Strong().choose(view)
        if (sight := Sight(view, 0)).effort:
            with suppress(StillCompilingError):
                if is_legal(choice := decide(sight), view):
                    return as_move(choice, view)
        return _choose_plainly(view)


def decide(sight: Sight) -> Choice:
    """For a turn in which it may draw."""
    judge, table, hand = sight.judge, sight.table, sight.hand
    most, is_full = max_cards(sight.view.position), len(hand) >= FULL_HAND
    if most == len(hand):
        return Choice(Why.GO_OUT, hand)
    if not most:
        return Choice(Why.NO_PLAY)
    if not sight.opened[sight.seat]:
        if is_full or judge.most(table, hand) >= RESERVE:
            return Choice(Why.OPEN_SMALL, smallest_opening(judge, hand))
        return Choice(Why.OPEN_LATER)
    if most <= RESERVE and not is_full:
        return Choice(Why.HOLD)
    naturals = hand.replace(ONE[JOKER_CODE], b"")
    plays = single_cards(judge, table, naturals)
    if not plays and (is_full or most >= RESERVE + _SPARE_FOR_MELD):
        plays = small_plays(judge, table, naturals)
    if not plays and is_full:
        plays = small_plays(judge, table, hand)
    return Choice(Why.HOLD, _least_helpful(sight, plays) if plays else b"")


def _least_helpful(sight: Sight, plays: list[bytes]) -> bytes:
    """The play that makes a place for the fewest of the cards that the others may hold."""
    if len(plays) == 1:
        return plays[0]
    judge, table, unseen = sight.judge, sight.table, sight.unseen
    stuck = [code for code in dict.fromkeys(unseen) if not judge.fits(table + ONE[code])]

    def places_made(play: bytes) -> int:
        return sum(unseen.count(code) for code in stuck if judge.fits(table + play + ONE[code]))

    return min(plays, key=places_made)


def _choose_plainly(view: View) -> Move:
    """The same reserve by CP-SAT alone, where the sweep cannot help."""
    most = best_play(view.position, SECONDS / 2)
    if not most.goes_out:
        if not most.played or (most.cards_played <= RESERVE and len(view.hand) < FULL_HAND):
            return view.draw_or_pass
        if (least := smallest_play(view.position, SECONDS / 2)).played:
            return Move.play(least.table)
    return Move.play(most.table)
