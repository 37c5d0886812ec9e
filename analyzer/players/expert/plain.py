"""The expert's rules of thumb, for when the sweep cannot look ahead: a few CP-SAT solves a move."""

from dataclasses import replace

from analyzer.game.view import View
from analyzer.model.cards import Card, Table
from analyzer.players.expert.choice import Choice, Why
from analyzer.solver.play import Play
from analyzer.solver.solve import smallest_play, solve
from analyzer.solver.sweep.counting import codes

_MOST_BLOCKS = 6  # tries at leaving one of the rival's cards without a place


def decide_plainly(view: View) -> Choice:
    position = view.position
    most = solve(position)
    if most.goes_out or not most.played:
        return Choice(Why.GO_OUT if most.played else Why.NO_PLAY, codes(most.played))
    if not view.stock_size and len(view.hand_sizes) == 2:
        return _end_the_round(view)
    if not view.stock_size or view.rules.must_play or not _holding_pays(view):
        return Choice(Why.MOST, codes(most.played))
    if position.must_open:
        return Choice(Why.OPEN_SMALL, codes(smallest_play(position).played))
    return Choice(Why.HOLD)


def _holding_pays(view: View) -> bool:
    """Against several rivals it does not if melds are very easy to make, or very hard."""
    if view.rules.max_play and len(view.hand) >= view.rules.max_play:
        return False
    return len(view.hand_sizes) == 2 or view.rules.min_meld == 3 <= view.rules.suits


def _end_the_round(view: View) -> Choice:
    """With two players and no stock the rival's hand is known, so look one turn ahead."""
    position, may_pass = view.position, not view.rules.must_play
    if (
        may_pass
        and view.passes
        and view.rules.hand_value(view.hand) < view.rules.hand_value(position.unseen)
    ):
        return Choice(Why.PROVED)
    best = solve(position, objective="points")
    if not _reply(view, best.table).goes_out:
        return Choice(Why.SEARCHED, codes(best.played))
    if may_pass and not view.passes:
        reply = _reply(view, view.table)
        if not reply.goes_out and (
            reply.played or view.rules.hand_value(view.hand) < view.rules.hand_value(reply.hand)
        ):
            return Choice(Why.BLOCK)
    for keep in _blocks(view):
        play = solve(position, objective="points", keep=keep)
        if play.played and not _reply(view, play.table).goes_out:
            return Choice(Why.BLOCK, codes(play.played))
    return Choice(Why.SHED, codes(best.played))


def _reply(view: View, table: Table) -> Play:
    position, opened = view.position, view.opened[1 - view.seat]
    return solve(replace(position, table=table, hand=position.unseen, opened=opened))


def _blocks(view: View) -> list[tuple[Card, ...]]:
    """For each of the rival's cards, those in the hand that it could lie beside; cheapest first."""
    blocks = (
        tuple(card for card in view.hand if _are_neighbours(card, theirs))
        for theirs in view.position.unseen
    )
    return sorted(dict.fromkeys(filter(None, blocks)), key=view.rules.hand_value)[:_MOST_BLOCKS]


def _are_neighbours(card: Card, other: Card) -> bool:
    return card.rank == other.rank or (card.suit == other.suit and abs(card.rank - other.rank) == 1)
