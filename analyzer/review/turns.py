"""What could have been played at each turn, and the two things that are plainly mistakes.

Playing fewer cards than possible is only a fact: where drawing is voluntary it is often right.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import Any

from analyzer.game.game import Game, Turn
from analyzer.game.moves import Move
from analyzer.game.state import State
from analyzer.model.cards import without
from analyzer.model.notation.speech import say_card, say_count, say_list
from analyzer.model.position import Position
from analyzer.model.referee import cards_played
from analyzer.solver.solve import best_plays, most_cards, smallest_play

Count = Callable[[Position], int]

# A large hand can have millions of plays, so the search for a safer one has to stop somewhere.
MOST_PLAYS_TRIED = 100


@dataclass(frozen=True, kw_only=True)
class ReviewedTurn:
    round: int
    turn: Turn
    player: str
    next_player: str
    position: Position  # the one to judge the turn by
    playable: int
    safer: Move | None  # if the play let the next player go out: a turn that would not have
    next_went_out: bool

    @property
    def gift(self) -> str:
        if self.next_went_out:
            return f"let {self.next_player} go out"
        return f"gave {self.next_player} a chance to go out"

    @property
    def missed_win(self) -> bool:
        return self.playable == len(self.position.hand) and self.turn.hand_sizes[self.turn.seat] > 0

    @property
    def held_back(self) -> int:
        return max(self.playable - len(self.turn.played), 0)

    @property
    def is_mistake(self) -> bool:
        return self.missed_win or self.safer is not None

    @property
    def action(self) -> str:
        turn, noun = self.turn, self.position.rules.noun
        parts = [f"drew {say_count(turn.cards_drawn, noun)}"] if turn.cards_drawn else []
        if turn.played:
            parts.append(f"played {say_list(map(say_card, turn.played))}")
        if turn.move.kind in ("timeout", "penalty"):
            parts.insert(0, "ran out of time")
        if not turn.hand_sizes[turn.seat]:
            parts.append("went out")
        return ", then ".join(parts) or "passed"

    @property
    def marks(self) -> list[str]:
        """The mistakes, without giving away what would have been better."""
        missed = ["Missed win: the whole hand could have been played."] * self.missed_win
        gift = f"This {self.gift}, and another legal turn would not have."
        return missed + [gift] * (self.safer is not None)

    @property
    def fact(self) -> str:
        if self.missed_win or not self.held_back:
            return ""
        return f"{say_count(self.playable, self.position.rules.noun)} could have been played."

    @property
    def safer_turn(self) -> str:
        if self.safer is None:
            return ""
        if played := cards_played(self.turn.position, self.safer.table):
            return f"Playing {say_list(map(say_card, played))} was safe."
        return f"{self.safer.kind.title()}ing was safe."

    @property
    def remarks(self) -> list[str]:
        return list(filter(None, [*self.marks, self.safer_turn, self.fact]))

    def to_json(self) -> dict[str, Any]:
        turn = self.turn
        return {
            "round": self.round,
            "turn": turn.number,
            "seat": turn.seat,
            "player": self.player,
            "move": turn.move.kind,
            "cards_drawn": turn.cards_drawn,
            "played": turn.played,
            "cards_played": len(turn.played),
            "cards_playable": self.playable,
            "hand_sizes": turn.hand_sizes,
            "missed_win": self.missed_win,
            "let_next_go_out": self.safer is not None,
            "remarks": self.remarks,
        }


def count_turns(game: Game) -> int:
    return sum(1 for round in game.rounds for _ in round.turns())


def review(game: Game, count: Count = most_cards) -> Iterator[ReviewedTurn]:
    """Each finished turn. `count` may be the sweep's `max_cards`, where that is compiled."""
    for number in range(1, len(game.rounds) + 1):
        yield from review_round(game, number, count)


def review_round(game: Game, number: int, count: Count) -> Iterator[ReviewedTurn]:
    turns = list(game.rounds[number - 1].turns())
    for turn, following in zip(turns, [*turns[1:], None], strict=False):
        position = _earlier_win(turn, count) or turn.position
        gift = bool(turn.played) and lets_next_go_out(turn, turn.move, count)
        yield ReviewedTurn(
            round=number,
            turn=turn,
            player=game.seats[turn.seat].name,
            next_player=game.seats[turn.after.seat].name,
            position=position,
            playable=count(position),
            safer=_safer_turn(turn, count) if gift else None,
            next_went_out=following is not None and not following.hand_sizes[following.seat],
        )


def _earlier_win(turn: Turn, count: Count) -> Position | None:
    """Where a turn has several draws and playing is voluntary, a win can be drawn past."""
    position, drawn = turn.position, turn.before.drawn
    if position.rules.must_play or turn.after.is_over:
        return None
    hands = (without(position.hand, drawn[at:]) for at in range(len(drawn)))
    earlier = (replace(position, hand=hand) for hand in hands)
    return next((p for p in earlier if count(p) == len(p.hand)), None)


def lets_next_go_out(turn: Turn, move: Move, count: Count) -> bool:
    after = turn.before.after_trusted(move)
    return not after.is_over and count(after.position) == len(after.position.hand)


def _safer_turn(turn: Turn, count: Count) -> Move | None:
    return next((m for m in _legal_turns(turn) if not lets_next_go_out(turn, m, count)), None)


def may_end_without_playing(state: State) -> bool:
    """Whether a player who has a play may end the turn by one draw, or by a pass."""
    return not state.rules.must_play and (state.rules.draw == "one" or not state.stock)


def _legal_turns(turn: Turn) -> Iterator[Move]:
    state, position = turn.before, turn.position
    if may_end_without_playing(state):
        yield state.view(state.seat).draw_or_pass
    best = islice(best_plays(position, repeatable=True), MOST_PLAYS_TRIED)
    plays = chain(best, map(smallest_play, [position]))
    yield from (Move.play(play.table) for play in plays if play.played)
