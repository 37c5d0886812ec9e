"""What the solver does for a player at the board: hints, Play it for me, Finish my move."""

import gc
from collections.abc import Iterable
from contextlib import suppress
from functools import cache

from analyzer.explain.idea import idea_of
from analyzer.explain.steps import steps_of
from analyzer.game.draft import Draft, Frame, flat
from analyzer.game.view import View
from analyzer.model.notation.speech import say_card, say_count, say_list
from analyzer.model.position import Position
from analyzer.players.advice import advise
from analyzer.review.chances import Outlook
from analyzer.rooms.protocol import Advice, Hint, Reply, Step
from analyzer.solver.play import Play
from analyzer.solver.solve import finish, proved, solve
from analyzer.solver.sweep import warm_up_in_background
from analyzer.solver.sweep.counting import StillCompilingError


@cache
def load_solver() -> None:
    """The first solve makes slow imports, so it is done before anyone waits for one."""
    warm_up_in_background()
    steps_of(solve(Position.parse("4-8h", "6h")))
    # What is loaded by now stays, and walking through it would stop every room for a moment.
    gc.freeze()


def best_play(draft: Draft) -> Play:
    return proved(solve(draft.position))


def as_steps(frames: Iterable[Frame]) -> tuple[Step, ...]:
    return tuple(Step(frame.text, frame.layout, frame.moved) for frame in frames)


def hint(draft: Draft, play: Play) -> Hint:
    """Every grade of the hint at once. The board gives them out a little at a time."""
    if not play.cards_played:
        needs = f" reaches the {draft.rules.opening_points} points of an opening"
        return Hint(f"No play{needs if draft.position.must_open else ' is possible'}.")
    frames = draft.frames(play)
    laid, idea = set(flat(frames[-1].layout)), idea_of(play)
    count = "at least " * (play.status != "optimal") + say_count(
        play.cards_played, draft.rules.noun
    )
    return Hint(
        count=f"You can play {count}{' and go out' * play.goes_out}.",
        which=f"Play {say_list(map(say_card, play.played))}.{f' {idea}.' if idea else ''}",
        cards=tuple(number for number in draft.held if number in laid),
        steps=as_steps(frames),
    )


def hint_in_game(draft: Draft, view: View) -> Hint:
    """With the win chance of the play, and of a draw where one is allowed."""
    shown = hint(draft, play := best_play(draft))
    if play.played and not play.goes_out:
        with suppress(StillCompilingError):
            outlook, other = Outlook(view), view.draw_or_pass.kind
            instead = f", or {outlook.chance(()):.0%} if you {other}" * (not view.rules.must_play)
            shown.count += f" Win chance: {outlook.chance(play.played):.0%}{instead}."
    return shown


def advice(draft: Draft, view: View) -> Advice | None:
    """The expert's choice, where that is not the most cards."""
    advised = advise(view)
    if not advised.differs:
        return None
    choice = str(advised.move.kind)
    if advised.played:
        choice = f"make another play, of {say_count(len(advised.played), view.rules.noun)}"
    steps = as_steps(draft.frames(advised.move.table)) if advised.played else ()
    reason = f"The expert's choice. {advised.reason}"
    with suppress(StillCompilingError):
        reason += f" Win chance: {Outlook(view).chance(advised.played):.0%}." if steps else ""
    return Advice(f"The expert would {choice}.", reason, steps)


def lay_out(draft: Draft, play: Play) -> tuple[Draft, Reply]:
    if not play.cards_played:
        return draft, Reply(hint(draft, play).count)
    laid = draft.laid_out(draft.frames(play)[-1].layout)
    return laid, Reply(f"Laid out {say_count(play.cards_played, draft.rules.noun)}.")


def finish_move(draft: Draft) -> tuple[Draft, Reply]:
    if not draft.fault:
        return draft, Reply("This is already a legal play.")
    play = finish(draft.position, draft.table)
    if play is None or not play.cards_played:
        down = sum(map(len, draft.layout)) > sum(map(len, draft.home))
        why = f"no legal play has all the {draft.rules.pieces} that you put down"
        notice = f"This cannot be finished: {why if down else 'there is no play'}."
        return draft, Reply(notice, warn=True)
    # Going on from the table as it lies keeps each copy of a card where the player put it.
    frames = draft.settled().frames(play.table)
    notice = f"Finished, with {say_count(play.cards_played, draft.rules.noun)} played."
    return draft.laid_out(frames[-1].layout) if frames else draft, Reply(notice)
