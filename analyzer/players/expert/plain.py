"""The expert's rules of thumb, for when the sweep cannot look ahead: a few CP-SAT solves a move."""

from dataclasses import replace

from analyzer.game.view import View
from analyzer.model.cards import Card, Table
from analyzer.model.position import Position
from analyzer.players.expert.choice import Choice, Why
from analyzer.players.hurry import SECONDS, best_play
from analyzer.solver.play import Play
from analyzer.solver.program import Clock
from analyzer.solver.solve import smallest_play, solve
from analyzer.solver.sweep.counting import codes

_MOST_BLOCKS = 6  # tries at leaving one of the rival's cards without a place


def decide_plainly(view: View) -> Choice:
    position, clock = view.position, Clock(SECONDS)
    most = best_play(position, clock.left / 2)
    if most.goes_out or not most.played:
        return _choice(Why.GO_OUT if most.played else Why.NO_PLAY, most)
    if not view.stock_size and len(view.hand_sizes) == 2:
        return _end_the_round(view, most, clock)
    if not view.stock_size or view.rules.must_play or not _holding_pays(view):
        return _choice(Why.MOST, most)
    if position.must_open:
        least = smallest_play(position, clock.left)
        return _choice(Why.OPEN_SMALL, least if least.played else most)
    return Choice(Why.HOLD)


def _choice(why: Why, play: Play) -> Choice:
    return Choice(why, codes(play.played), play.table)


def _solve(position: Position, clock: Clock, keep: tuple[Card, ...] = ()) -> Play:
    """For the most points."""
    seconds = max(clock.left, 1e-3)
    return solve(position, objective="points", keep=keep, time_limit=seconds, repeatable=True)


def _holding_pays(view: View) -> bool:
    """Against several rivals it does not if melds are very easy to make, or very hard."""
    if view.rules.max_play and len(view.hand) >= view.rules.max_play:
        return False
    return len(view.hand_sizes) == 2 or view.rules.min_meld == 3 <= view.rules.suits


def _end_the_round(view: View, most: Play, clock: Clock) -> Choice:
    """With two players and no stock the rival's hand is known, so look one turn ahead."""
    position, may_pass = view.position, not view.rules.must_play
    if (
        may_pass
        and view.passes
        and view.rules.hand_value(view.hand) < view.rules.hand_value(position.unseen)
    ):
        return Choice(Why.PROVED)
    best = max(_solve(position, clock), most, key=lambda play: play.points)
    if not _reply(view, best.table, clock).goes_out:
        return _choice(Why.SEARCHED, best)
    if may_pass and not view.passes:
        reply = _reply(view, view.table, clock)
        if not reply.goes_out and (
            reply.played or view.rules.hand_value(view.hand) < view.rules.hand_value(reply.hand)
        ):
            return Choice(Why.BLOCK)
    for keep in _blocks(view):
        if not clock.left:
            break
        play = _solve(position, clock, keep)
        if play.played and not _reply(view, play.table, clock).goes_out:
            return _choice(Why.BLOCK, play)
    return _choice(Why.SHED, best)


def _reply(view: View, table: Table, clock: Clock) -> Play:
    position, opened = view.position, view.opened[1 - view.seat]
    theirs = replace(position, table=table, hand=position.unseen, opened=opened)
    return solve(theirs, time_limit=max(clock.left, 1e-3))


def _blocks(view: View) -> list[tuple[Card, ...]]:
    """For each of the rival's cards, those in the hand that it could lie beside; cheapest first."""
    blocks = (
        tuple(card for card in view.hand if _are_neighbours(card, theirs))
        for theirs in view.position.unseen
    )
    return sorted(dict.fromkeys(filter(None, blocks)), key=view.rules.hand_value)[:_MOST_BLOCKS]


def _are_neighbours(card: Card, other: Card) -> bool:
    return card.rank == other.rank or (card.suit == other.suit and abs(card.rank - other.rank) == 1)
