"""The turn that does best for winning, with its figures and its reason."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from analyzer.game.deal import MAX_SEATS
from analyzer.game.moves import Move
from analyzer.game.view import View
from analyzer.language import say, say_n
from analyzer.model.cards import Card
from analyzer.model.errors import InputError, located
from analyzer.model.notation.speech import say_pieces
from analyzer.model.position import Position
from analyzer.model.values import read_number
from analyzer.players.expert.player import move_of
from analyzer.players.expert.ranking import Option, Ranking, rank_turns
from analyzer.players.hurry import MOVE_SECONDS, best_play
from analyzer.players.reasons import reason_for, warning_against
from analyzer.solver.play import Play
from analyzer.solver.program import Clock
from analyzer.solver.solve import solve

_MOST_CHOICES = 4


@dataclass(frozen=True, kw_only=True)
class Choice:
    """One of the moves that were compared."""

    move: Move  # a play with its table, a draw or a pass
    played: tuple[Card, ...]
    win_chance: float  # if the advice is followed from then on
    points: float  # expected in this round

    def to_json(self) -> dict[str, Any]:
        figures = {"win_chance": round(self.win_chance, 4), "points": round(self.points, 1)}
        return {"kind": self.move.kind, "played": self.played, **figures}


@dataclass(frozen=True, kw_only=True)
class Advice(Choice):
    differs: bool  # from the most-cards play
    reason: str  # one sentence that says what to do, and why
    choices: tuple[Choice, ...]  # best first, so the first is the advice
    warning: str  # what the most-cards play would cost, if that is a lot; else empty

    def to_json(self) -> dict[str, Any]:
        choices = [choice.to_json() for choice in self.choices]
        words = {"reason": self.reason, "warning": self.warning}
        return super().to_json() | words | {"choices": choices}


def advise(view: View, clock: Clock | None = None, most: Play | None = None) -> Advice:
    """What the expert would do in this seat. `most` saves a solve for a caller who has it."""
    clock = clock or Clock(MOVE_SECONDS)
    most = most or best_play(view.position, clock.left * 0.4)
    return advice_from(rank_turns(view, clock, [most.played], most), view, most, clock)


def advice_from(
    ranking: Ranking, view: View, most: Play, clock: Clock, is_pinned: bool = False
) -> Advice:
    """The ranking must have the value of `most` among its `others`."""
    largest = Option(most.played, ranking.others[most.played], most)
    options = [o._replace(play=most) if o.cards == most.played else o for o in ranking.options]
    kept = _with_moves(_worth_showing(options, largest), view, clock)
    kept = kept or _with_moves([largest], view, clock)
    choices = tuple(
        Choice(move=move, played=each.cards, win_chance=each.value[0], points=each.value[1])
        for each, move in kept
    )
    shown = replace(ranking, options=[each for each, _ in kept])
    return Advice(
        **vars(choices[0]),
        differs=choices[0].played != most.played,
        reason=reason_for(view, shown, most.played, is_pinned),
        choices=choices,
        warning=warning_against(largest, shown.options[0], view),
    )


def _worth_showing(options: list[Option], largest: Option) -> list[Option]:
    """The best, the draw and the most cards, and then the next best of other sizes."""
    by_size = {len(options[0].cards): options[0]}
    if largest.value.worth <= options[0].value.worth:  # as the hint and the warning have it
        by_size.setdefault(len(largest.cards), largest)
    for option in options:
        by_size.setdefault(len(option.cards), option)
    sizes = dict.fromkeys([len(options[0].cards), 0, len(largest.cards), *by_size])
    first, *rest = [by_size[size] for size in sizes if size in by_size][:_MOST_CHOICES]
    return [first, *sorted(rest, key=lambda option: -option.value.worth)]


def _with_moves(options: list[Option], view: View, clock: Clock) -> list[tuple[Option, Move]]:
    moves = ((option, move_of(option, view, clock)) for option in options)
    return [(option, move) for option, move in moves if move]


def advise_position(position: Position, other_hands: Sequence[int]) -> Advice:
    return advise(view_of(position, other_hands))


def view_of(position: Position, other_hands: Sequence[int]) -> View:
    """A position as a seat sees it, given the sizes of the other hands in turn order.

    The rest of the unseen cards are the stock. The other players are taken to have opened, unless
    the table is empty.
    """
    rules, unseen = position.rules, len(position.unseen)
    with located(say("other hands")):
        if not 1 <= len(other_hands) < MAX_SEATS:
            raise InputError(
                say(
                    "give 1 to {most} sizes, one for each opponent, not {given}",
                    most=MAX_SEATS - 1,
                    given=len(other_hands),
                )
            )
        if len(other_hands) > unseen:
            few = say_pieces(rules.pieces, unseen)
            raise InputError(say("only {pieces} can be in them", pieces=few))
        sizes = [read_number(size, 1, unseen) for size in other_hands]
        if sum(sizes) > unseen:
            raise InputError(
                say_n(
                    "they hold {pieces}, but only {count} is unseen",
                    "they hold {pieces}, but only {count} are unseen",
                    unseen,
                    pieces=say_pieces(rules.pieces, sum(sizes)),
                )
            )
    if not position.hand:
        raise InputError(say("hand: it is empty, so the round is over"))
    if position.loose:
        position = solve(position).start
    return View(
        rules=rules,
        seat=0,
        table=position.table,
        hand=position.hand,
        hand_sizes=(len(position.hand), *sizes),
        opened=(position.opened, *[bool(position.table)] * len(sizes)),
        stock_size=unseen - sum(sizes),
    )
