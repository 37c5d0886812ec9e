"""What could have been played at each turn, and the two things that are plainly mistakes.

Playing fewer cards than possible is only a fact: where drawing is voluntary it is often right.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import reduce
from itertools import islice
from typing import Any

from analyzer.game.game import Game
from analyzer.game.moves import Move
from analyzer.game.rounds import Turn
from analyzer.game.state import State
from analyzer.language import Message, listed, say
from analyzer.model.cards import without
from analyzer.model.notation.speech import say_card, say_pieces
from analyzer.model.position import Position
from analyzer.model.referee import cards_played
from analyzer.solver.program import Clock
from analyzer.solver.solve import TIME_LIMIT, best_plays, most_cards, smallest_play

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
        """What the player did: "drew 2 tiles, then played red 5"."""
        turn, parts = self.turn, []
        if turn.move.kind in ("timeout", "penalty"):
            parts.append(say("ran out of time"))
        if turn.cards_drawn:
            drawn = say_pieces(self.position.rules.pieces, turn.cards_drawn)
            parts.append(say("drew {pieces}", pieces=drawn))
        if turn.played:
            parts.append(say("played {cards}", cards=listed(map(say_card, turn.played))))
        if not turn.hand_sizes[turn.seat]:
            parts.append(say("went out"))
        return reduce(_then, parts or [say("passed")])

    @property
    def marks(self) -> list[str]:
        """The turning points, without giving away what would have been better."""
        marks: list[str] = []
        if self.missed_win:
            marks.append(say("Missed win: the whole hand could have been played."))
        if self.safer and self.next_went_out:
            text = say(
                "This let {name} go out, and another legal turn would not have.",
                name=self.next_player,
            )
            marks.append(text)
        elif self.safer:
            text = say(
                "This gave {name} a chance to go out, and another legal turn would not have.",
                name=self.next_player,
            )
            marks.append(text)
        return marks

    @property
    def fact(self) -> str:
        if self.missed_win or not self.held_back:
            return ""
        playable = say_pieces(self.position.rules.pieces, self.playable)
        return say("{pieces} could have been played.", pieces=playable)

    @property
    def safer_turn(self) -> str:
        if self.safer is None:
            return ""
        if played := cards_played(self.turn.position, self.safer.table):
            return say("Playing {cards} was safe.", cards=listed(map(say_card, played)))
        return say("Drawing was safe.") if self.safer.kind == "draw" else say("Passing was safe.")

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


def _then(first: str, second: str) -> Message:
    return say("{first}, then {second}", first=first, second=second)


def review(game: Game, count: Count = most_cards) -> Iterator[ReviewedTurn]:
    """Each finished turn. `count` may be the sweep's `max_cards`, where that is compiled."""
    for number, round in enumerate(game.rounds, 1):
        for turn in round.turns():
            yield review_turn(game, number, turn, count)


def review_turn(
    game: Game, round: int, turn: Turn, count: Count, seconds: float = TIME_LIMIT
) -> ReviewedTurn:
    """The search for a safer turn stops after `seconds`."""
    position, end = _earlier_win(turn, count) or turn.position, game.rounds[round - 1].state
    gift = bool(turn.played) and lets_next_go_out(turn, turn.move, count)
    rival, later = turn.after.seat, end.history[len(turn.after.history) :]
    return ReviewedTurn(
        round=round,
        turn=turn,
        player=game.seats[turn.seat].name,
        next_player=game.seats[rival].name,
        position=position,
        playable=max(count(position), len(turn.played)),
        safer=_safer_turn(turn, count, Clock(seconds)) if gift else None,
        next_went_out=not end.hands[rival] and all(event.seat == rival for event in later),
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


def _safer_turn(turn: Turn, count: Count, clock: Clock) -> Move | None:
    for move in _legal_turns(turn, clock):
        after = turn.before.after_trusted(move)
        loses = after.is_over and after.winner not in (None, turn.seat)  # as the last pass may
        if not loses and not lets_next_go_out(turn, move, count):
            return move
        if not clock.left:
            break
    return None


def may_end_without_playing(state: State) -> bool:
    """Whether a player who has a play may end the turn by one draw, or by a pass."""
    return not state.rules.must_play and (state.rules.draw == "one" or not state.stock)


def _legal_turns(turn: Turn, clock: Clock) -> Iterator[Move]:
    state, position = turn.before, turn.position
    if may_end_without_playing(state):
        yield state.view(state.seat).draw_or_pass
    best = best_plays(position, time_limit=max(clock.left, 1e-3), repeatable=True, one_limit=True)
    yield from (Move.play(play.table) for play in islice(best, MOST_PLAYS_TRIED) if play.played)
    if (least := smallest_play(position, max(clock.left, 1e-3))).played:
        yield Move.play(least.table)
