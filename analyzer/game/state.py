"""A round at one moment, and the rules of a turn that lead to the next."""

from dataclasses import dataclass

from analyzer.game.moves import Event, Move
from analyzer.game.scoring import round_scores, round_winner
from analyzer.game.view import View
from analyzer.language import say
from analyzer.model.cards import Card, Table, in_order, without
from analyzer.model.errors import IllegalPlayError
from analyzer.model.position import Position
from analyzer.model.referee import cards_played, check_play
from analyzer.model.rules import Rules
from analyzer.solver.solve import has_play

_CARDS_DRAWN = {"play": 0, "pass": 0, "draw": 1, "timeout": 1, "penalty": 3}


class MustPlayError(IllegalPlayError):
    """A draw or a pass was refused because a play exists."""


@dataclass(frozen=True, kw_only=True, slots=True)
class State:
    """Everything, the hidden cards included. Hand a player `view(seat)` instead."""

    rules: Rules
    table: Table
    hands: tuple[tuple[Card, ...], ...]  # by seat, each in order
    stock: tuple[Card, ...]  # the top card first
    opened: tuple[bool, ...]  # by seat: who has made a play this round
    seat: int  # whose turn it is
    drawn: tuple[Card, ...] = ()  # so far in this turn; they are in the hand too
    passes: int = 0  # in a row
    history: tuple[Event, ...] = ()

    @property
    def position(self) -> Position:
        """What the seat to move is facing."""
        return self.view(self.seat).position

    @property
    def hand_sizes(self) -> tuple[int, ...]:
        return tuple(map(len, self.hands))

    def view(self, seat: int) -> View:
        return View(
            rules=self.rules,
            seat=seat,
            table=self.table,
            hand=self.hands[seat],
            hand_sizes=self.hand_sizes,
            opened=self.opened,
            stock_size=len(self.stock),
            passes=self.passes,
            history=self.history,
        )

    @property
    def is_blocked(self) -> bool:
        return self.passes >= len(self.hands)

    @property
    def is_over(self) -> bool:
        return self.is_blocked or not all(self.hands)

    @property
    def winner(self) -> int | None:
        """None while the round goes on, and for a draw."""
        if not self.is_over:
            return None
        return round_winner(self._values, None if all(self.hands) else self.hands.index(()))

    @property
    def scores(self) -> tuple[int, ...]:
        """By seat. Nobody scores in a drawn round."""
        return round_scores(self._values, self.winner)

    @property
    def _values(self) -> list[int]:
        return [self.rules.hand_value(hand) for hand in self.hands]

    def check(self, move: Move) -> None:
        """Raise `IllegalPlayError` unless the seat to move may do this."""
        if self.is_over:
            raise IllegalPlayError(say("the round is over"))
        if move.kind == "play":
            check_play(self.position, move.table)
        elif move.kind in ("timeout", "penalty"):
            if not self.rules.turn_seconds:
                raise IllegalPlayError(say("time cannot run out in a game without a timer"))
        elif move.kind == "draw" and not self.stock:
            raise IllegalPlayError(say("there is nothing left to draw, so play or pass"))
        elif move.kind == "pass" and self.stock:
            raise IllegalPlayError(
                say("passing is allowed only once there is nothing left to draw")
            )
        elif self.rules.must_play and has_play(self.position):
            raise MustPlayError(
                say("a player who can play may not draw, and there is a play")
                if self.stock
                else say("a player who can play may not pass, and there is a play")
            )

    def after(self, move: Move) -> "State":
        """The state that a legal move leads to."""
        self.check(move)
        return self.after_trusted(move)

    def after_trusted(self, move: Move) -> "State":
        """`after` without the referee, for look-ahead and for moves that it has passed before."""
        seat, table, opened = self.seat, self.table, self.opened
        drawn = self.stock[: _CARDS_DRAWN[move.kind]]
        hand = in_order(self.hands[seat] + drawn) if drawn else self.hands[seat]
        played: tuple[Card, ...] = ()
        if move.kind == "play":
            table, played = move.table, cards_played(self.position, move.table)
            hand = without(hand, played)
            opened = (*opened[:seat], True, *opened[seat + 1 :])
        goes_on = move.kind == "draw" and self.rules.draw == "until_playable"
        return State(
            rules=self.rules,
            table=table,
            hands=(*self.hands[:seat], hand, *self.hands[seat + 1 :]),
            stock=self.stock[len(drawn) :],
            opened=opened,
            seat=seat if goes_on else (seat + 1) % len(self.hands),
            drawn=self.drawn + drawn if goes_on else (),
            passes=0 if played or drawn else self.passes + 1,
            history=(*self.history, Event(seat, move.kind, played, len(drawn), table)),
        )
