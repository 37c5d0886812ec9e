"""The player that keeps a reserve of playable cards, and lays down a few at a time.

Each turn with a play keeps its hand small, and a small play gives the others little to build on.
"""

from contextlib import suppress
from dataclasses import replace

from analyzer.game.moves import Move
from analyzer.game.view import View
from analyzer.model.cards import JOKER_CODE
from analyzer.model.errors import OutOfTimeError
from analyzer.players.evaluator.situation import Situation
from analyzer.players.hurry import SECONDS, best_play, laid_out, start_move
from analyzer.players.plays import ONE, single_cards, small_plays, smallest_opening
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
        clock, situation = start_move(rules), Situation.seen_in(view, SECONDS / 2)
        if situation.can_sweep:
            with suppress(StillCompilingError, OutOfTimeError):
                cards = cards_to_play(situation, max_cards(view.position, SECONDS / 2))
                if not cards:
                    return view.draw_or_pass
                if (play := laid_out(view.position, situation.judge.cards(cards), clock)).played:
                    return Move.play(play.table)
        return _choose_plainly(view, min(clock.left, SECONDS))


def cards_to_play(situation: Situation, most: int) -> bytes:
    """For a turn in which it may draw, and could play `most` cards."""
    judge, table, hand = situation.judge, situation.table, situation.hand
    is_full = len(hand) >= FULL_HAND
    if most in (0, len(hand)):
        return hand[:most]
    if not situation.opened[situation.seat]:
        is_ready = is_full or judge.most(table, hand) >= RESERVE
        return smallest_opening(judge, hand) if is_ready else b""
    if most <= RESERVE and not is_full:
        return b""
    naturals = hand.replace(ONE[JOKER_CODE], b"")
    plays = single_cards(judge, table, naturals)
    if not plays and (is_full or most >= RESERVE + _SPARE_FOR_MELD):
        plays = small_plays(judge, table, naturals)
    if not plays and is_full:
        plays = small_plays(judge, table, hand)
    return _least_helpful(situation, plays) if plays else b""


def _least_helpful(situation: Situation, plays: list[bytes]) -> bytes:
    """The play that makes a place for the fewest of the cards that the others may hold."""
    if len(plays) == 1:
        return plays[0]
    judge, table, unseen = situation.judge, situation.table, situation.unseen()
    stuck = [code for code in dict.fromkeys(unseen) if not judge.fits(table + ONE[code])]

    def places_made(play: bytes) -> int:
        return sum(unseen.count(code) for code in stuck if judge.fits(table + play + ONE[code]))

    return min(plays, key=places_made)


def _choose_plainly(view: View, seconds: float) -> Move:
    """The same reserve by CP-SAT alone, where the sweep cannot help."""
    # Special jokers give more cards a place, so the others go out sooner and a reserve counts less.
    more, position = len(view.rules.special_jokers), view.position
    reserve, is_full = RESERVE + more, len(view.hand) >= FULL_HAND + more
    most = best_play(position, seconds / 2)
    if most.goes_out:
        return Move.play(most.table)
    if not most.played or (most.cards_played <= reserve and not is_full):
        return view.draw_or_pass
    naturals = tuple(card for card in view.hand if not card.is_joker)
    least = smallest_play(replace(position, hand=naturals), seconds / 4)
    if not least.played and (is_full or position.must_open):
        least = smallest_play(position, seconds / 4)
    can_spare = is_full or position.must_open or most.cards_played >= reserve + _SPARE_FOR_MELD
    if least.cards_played == 1 or (least.played and can_spare):
        return Move.play(least.table)
    return Move.play(most.table) if is_full else view.draw_or_pass
