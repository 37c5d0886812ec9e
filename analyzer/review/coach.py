"""A round as a coach sees it: each turn, how luck and choices made the result, and the lessons."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from analyzer.game.game import Game
from analyzer.model.errors import OutOfTimeError
from analyzer.model.position import Position
from analyzer.players.hurry import MOVE_SECONDS
from analyzer.review.chances import Chances, win_chances
from analyzer.review.lessons import Lesson, lessons_from
from analyzer.review.luck import Swing, swings, verdict_on
from analyzer.review.slips import Slip, slip_in
from analyzer.review.turns import ReviewedTurn, review_turn
from analyzer.solver.program import Clock
from analyzer.solver.solve import solve
from analyzer.solver.sweep import max_cards

STUDY_SECONDS = 15.0  # for a round
_LEAST_SECONDS = 0.05  # with less for a turn, its choice is not judged


@dataclass(frozen=True, kw_only=True)
class Coaching:
    round: int
    turns: list[ReviewedTurn]
    lessons: list[Lesson]  # the costliest first
    swings: list[Swing]  # by seat
    verdicts: list[str]  # by seat; empty for a player who has not lost
    unjudged: int  # turns with a choice that there was no time for


def study(
    game: Game, round: int, seconds: float = STUDY_SECONDS, on_turn: Callable[[], object] = object
) -> Coaching:
    """It stops judging choices when its time is up. `on_turn` is called as each turn is done."""
    played, clock, seats = game.rounds[round - 1], Clock(seconds), range(len(game.seats))
    moves, turns, slips, unjudged = list(played.turns()), [], list[Slip](), 0
    for at, turn in enumerate(moves):
        # Most turns need next to nothing, so one may take several times its share.
        share = min(clock.left, 4 * clock.left / (len(moves) - at))
        count = partial(_count, seconds=max(share / 4, _LEAST_SECONDS / 2))
        turns.append(reviewed := review_turn(game, round, turn, count, share / 2))
        if reviewed.playable and turn.hand_sizes[turn.seat]:
            if share < _LEAST_SECONDS:
                unjudged += 1
            elif slip := slip_in(reviewed, Clock(min(share, MOVE_SECONDS))):
                slips.append(slip)
            elif not turn.before.stock and len(seats) == 2:
                # The hint knew the other hand, and had nothing better: other turns lose later.
                turns[-1] = replace(reviewed, safer=None)
        on_turn()
    own = [[slip for slip in slips if slip.view.seat == seat] for seat in seats]
    start = moves[0].before if moves else played.state
    ends: list[Chances] = win_chances([start, played.state])
    split = swings(ends[0], ends[1], [sum(slip.weight for slip in each) for each in own])
    lessons = [x for seat in seats for x in lessons_from(own[seat], split[seat].own_choices)]
    return Coaching(
        round=round,
        turns=turns,
        lessons=sorted(lessons, key=lambda lesson: -lesson.cost),
        swings=split,
        verdicts=[
            "" if played.state.winner in (None, seat) else verdict_on(name, split[seat])
            for seat, (name, _) in enumerate(game.seats)
        ],
        unjudged=unjudged,
    )


def _count(position: Position, seconds: float) -> int:
    """The most cards that can be played; or the most that are found in time."""
    try:
        return max_cards(position, seconds)
    except OutOfTimeError:
        return solve(position, time_limit=seconds).cards_played
