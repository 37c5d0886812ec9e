"""What the solver does for a player at the board: hints, Play it for me, Finish my move."""

import gc
from collections.abc import Iterable
from functools import cache
from importlib import import_module

from analyzer.explain.idea import idea_of
from analyzer.explain.steps import steps_of
from analyzer.game.draft import Draft, Frame, flat
from analyzer.game.view import View
from analyzer.language import listed, say, sentences
from analyzer.model.notation.speech import say_card, say_pieces, say_points
from analyzer.model.position import Position
from analyzer.players import hurry
from analyzer.players.advice import advise
from analyzer.players.expert.ranking import Option, rank_turns
from analyzer.players.reasons import percent, say_turn, warning_against
from analyzer.rooms.protocol import Advice, Goal, Hint, Reply, Step
from analyzer.solver.play import Play
from analyzer.solver.program import Clock
from analyzer.solver.solve import finish, proved, solve
from analyzer.solver.sweep import warm_up_in_background


@cache
def load_solver() -> None:
    """The first solve makes slow imports, so it is done before anyone waits for one."""
    warm_up_in_background()
    steps_of(solve(Position.parse("4-8h", "6h")))
    import_module("networkx")
    # What is loaded by now stays, and walking through it would stop every room for a moment.
    gc.freeze()


def best_play(draft: Draft) -> Play:
    """The most cards that can be found in the time of a hint."""
    play = solve(draft.position, time_limit=hurry.SECONDS)
    if play.status != "optimal":
        play = hurry.at_least_a_persons(play)
    return proved(play)


def as_steps(frames: Iterable[Frame]) -> tuple[Step, ...]:
    return tuple(Step(f.text, f.layout, f.moved, f.broken, f.part) for f in frames)


def _cards_laid(draft: Draft, frames: tuple[Frame, ...]) -> tuple[int, ...]:
    laid = set(flat(frames[-1].layout))
    return tuple(number for number in draft.held if number in laid)


def hint(draft: Draft, play: Play) -> Hint:
    """Every grade of the hint at once. The board gives them out a little at a time."""
    rules = draft.rules
    if not play.cards_played and draft.position.must_open:
        if rules.opening_run or not rules.opening_jokers:
            return Hint(say("The hand has no opening that these rules allow."))
        needed = say_points(rules.opening_points)
        return Hint(say("No play reaches the {points} of an opening.", points=needed))
    if not play.cards_played:
        return Hint(say("No play is possible."))
    frames, idea = draft.frames(play), idea_of(play)
    pieces = say_pieces(rules.pieces, play.cards_played)
    count = say("You can play {pieces}.", pieces=pieces)
    if play.goes_out:
        count = say("You can play {pieces} and go out.", pieces=pieces)
    elif play.status != "optimal":
        count = say("You can play at least {pieces}.", pieces=pieces)
    which = say("Play {cards}.", cards=listed(map(say_card, play.played)))
    return Hint(
        count=count,
        which=sentences(which, say("{idea}.", idea=idea) if idea else ""),
        cards=_cards_laid(draft, frames),
        steps=as_steps(frames),
    )


def hint_in_game(draft: Draft, view: View, goal: Goal = "most") -> Hint:
    if goal == "winning":
        return _hint_for_winning(draft, view)
    clock = Clock(hurry.MOVE_SECONDS)
    shown = hint(draft, play := best_play(draft))
    if play.played and not play.goes_out:
        ranking = rank_turns(view, clock, [play.played], play)
        most = Option(play.played, ranking.others[play.played])
        shown.warning = warning_against(most, ranking.options[0], view)
    return shown


def _hint_for_winning(draft: Draft, view: View) -> Hint:
    advised = advise(view)
    figures = say("Win chance: {chance}%.", chance=percent(advised.win_chance))
    if others := advised.choices[1:]:
        other = max(others, key=lambda choice: len(choice.played)) if advised.differs else others[0]
        if (likeliest := max(others, key=lambda c: c.win_chance)).win_chance > advised.win_chance:
            other = likeliest  # the reason speaks of this one
        figures = say(
            "Win chance: {chance}%, against {less}% by {other}.",
            chance=percent(advised.win_chance),
            less=percent(other.win_chance),
            other=say_turn(view, other.played, like=advised.played),
        )
    if not advised.played:
        return Hint(sentences(advised.reason, figures))
    frames, pieces = (
        draft.frames(advised.move.table),
        say_pieces(view.rules.pieces, len(advised.played)),
    )
    return Hint(
        count=sentences(say("Your best chance is to play {pieces}.", pieces=pieces), figures),
        which=advised.reason,
        cards=_cards_laid(draft, frames),
        steps=as_steps(frames),
    )


def advice(draft: Draft, view: View) -> Advice | None:
    """The expert's choice, where that is not the most cards."""
    advised = advise(view)
    if not advised.differs:
        return None
    steps = as_steps(draft.frames(advised.move.table)) if advised.played else ()
    brief = say("For winning, the best turn is {turn}.", turn=say_turn(view, advised.played))
    chance = say("Win chance: {chance}%.", chance=percent(advised.win_chance))
    return Advice(brief, sentences(advised.reason, chance), steps)


def lay_out(draft: Draft, play: Play) -> tuple[Draft, Reply]:
    if not play.cards_played:
        return draft, Reply(hint(draft, play).count)
    laid, pieces = draft.laid_out(draft.frames(play)[-1].layout), draft.rules.pieces
    return laid, Reply(say("Laid out {pieces}.", pieces=say_pieces(pieces, play.cards_played)))


def lay_out_for_winning(draft: Draft, view: View) -> tuple[Draft, Reply]:
    """A draw cannot be taken back, so it is advised and left to the player."""
    advised = advise(view)
    if advised.played:
        draft = draft.laid_out(draft.frames(advised.move.table)[-1].layout)
    return draft, Reply(advised.reason)


def finish_move(draft: Draft) -> tuple[Draft, Reply]:
    if not draft.fault:
        return draft, Reply(say("This is already a legal play."))
    play, pieces = finish(draft.position, draft.table), draft.rules.pieces
    if play is None or not play.cards_played:
        notice = say("This cannot be finished: there is no play.")
        if sum(map(len, draft.layout)) > sum(map(len, draft.home)):
            notice = say(
                "This cannot be finished: no legal play has all the {pieces} that you put down.",
                pieces=say_pieces(pieces),
            )
        return draft, Reply(notice, warn=True)
    # Going on from the table as it lies keeps each copy of a card where the player put it.
    frames = draft.settled().frames(play.table)
    notice = say("Finished, with {pieces} played.", pieces=say_pieces(pieces, play.cards_played))
    return draft.laid_out(frames[-1].layout) if frames else draft, Reply(notice)
