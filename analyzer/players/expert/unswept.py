"""The expert's candidates where the sweep cannot help: a few CP-SAT solves, within a time limit."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from analyzer.game.view import View
from analyzer.model.cards import Card, Meld
from analyzer.players.evaluator.candidates import is_time_to_open
from analyzer.players.evaluator.outlook import Outlook
from analyzer.players.evaluator.situation import Situation
from analyzer.players.hurry import best_play
from analyzer.solver.play import Play
from analyzer.solver.program import Clock
from analyzer.solver.solve import play_exactly, smallest_play, solve
from analyzer.solver.sweep.counting import codes

_MOST_BLOCKS = 6  # tries at leaving one of the rival's cards without a place
_FEW_STUCK = 4  # a rough outlook knows no outs, so it opens this near to going out


def outlook_by_cp_sat(
    view: View, clock: Clock, asked: Sequence[Meld], most: Play | None
) -> tuple[Outlook, dict[bytes, Play | None]]:
    """A rough outlook, and the turns to compare with their layouts."""
    position, rules, situation = view.position, view.rules, Situation.seen_in(view)
    most = most or best_play(position, clock.left * 0.6)
    playable = most.cards_played
    if (position.must_open or playable == rules.max_play) and clock.left:
        freely = replace(position, opened=True, rules=replace(rules, max_play=None))
        playable = max(playable, solve(freely, time_limit=_part(clock, 3)).cards_played)
    outlook = Outlook(situation, len(view.hand) - playable)

    def heap(cards: Meld) -> bytes:
        return situation.judge.by_value(codes(cards))

    solved: dict[bytes, Play | None] = {heap(most.played): most}
    if not most.played or most.goes_out:
        return outlook, solved
    if not rules.must_play and not is_time_to_open(situation, outlook.stuck <= _FEW_STUCK):
        solved[b""] = None
    if most.cards_played > 1 and clock.left:
        least = smallest_play(position, _part(clock, 2))
        if least.played and position.must_open and view.stock_size and _may_hoard(view):
            del solved[heap(most.played)]  # a rough outlook cannot see how much that gives away
        solved |= {heap(least.played): least} if least.played else {}
    if view.stock_size or len(view.hand_sizes) > 2:
        return outlook, solved

    def reply_to(play: Play | None) -> int:
        """Count the stuck cards of the rival, whose hand is known."""
        theirs = replace(
            position,
            table=play.table if play else position.table,
            hand=position.unseen,
            opened=situation.opened[situation.others[0]],
        )
        stuck = len(solve(theirs, time_limit=_part(clock, 3)).hand)
        return outlook.known_stuck.setdefault(heap(play.played if play else ()), stuck)

    replies = [reply_to(play) for play in solved.values()]
    for cards in asked:
        if heap(cards) not in solved and clock.left:
            reply_to(play_exactly(position, cards, _part(clock, 3)))
    for play in _blocking_plays(view, clock) if not replies[0] else ():
        if reply_to(solved.setdefault(heap(play.played), play)):
            break
    return outlook, solved


def _may_hoard(view: View) -> bool:
    return not (view.rules.must_play or view.rules.max_play)


def _part(clock: Clock, parts: int) -> float:
    return max(clock.left / parts, 1e-3)


def _blocking_plays(view: View, clock: Clock) -> Iterator[Play]:
    """Plays that keep all the cards that one of the rival's could lie beside; cheapest first."""
    blocks = (
        tuple(card for card in view.hand if _are_neighbours(card, theirs))
        for theirs in view.position.unseen
    )
    cheapest = sorted(dict.fromkeys(filter(None, blocks)), key=view.rules.hand_value)
    for keep in cheapest[:_MOST_BLOCKS]:
        if clock.left:
            seconds = _part(clock, 3)
            play = solve(
                view.position, objective="points", keep=keep, time_limit=seconds, repeatable=True
            )
            yield from [play] if play.played else []


def _are_neighbours(card: Card, other: Card) -> bool:
    return card.rank == other.rank or (card.suit == other.suit and abs(card.rank - other.rank) == 1)
