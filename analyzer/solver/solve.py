"""The questions that the solver answers. Every answer passes the referee before it leaves."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal, cast

from analyzer.language import listed, say
from analyzer.model.cards import Card, Meld, Table, cards_in, in_order, without
from analyzer.model.errors import InputError, SolverError, located, quote
from analyzer.model.jokers import bound_melds, spare_cards
from analyzer.model.melds import arrange, is_meld
from analyzer.model.notation.reading import (
    Written,
    WrittenTable,
    format_cards,
    parse_cards,
    parse_table,
)
from analyzer.model.notation.speech import say_card, say_points
from analyzer.model.position import Position
from analyzer.model.referee import cards_played, melds_from_hand, opening_melds, play_fault
from analyzer.model.values import read_choice
from analyzer.solver.fewest_moves import cards_moved, fewest_moves
from analyzer.solver.play import Play, count_kept
from analyzer.solver.program import Clock
from analyzer.solver.regroup import regroup, regroup_notes
from analyzer.solver.search import Found, search
from analyzer.solver.task import OBJECTIVES, Objective, Task, fates_of
from analyzer.solver.task import TIME_LIMIT as TIME_LIMIT


def solve(
    position: Position,
    *,
    objective: Objective = "cards",
    play: Written = (),
    keep: Written = (),
    leave: WrittenTable = (),
    time_limit: float = TIME_LIMIT,
    repeatable: bool = False,
    simplest: bool = False,
) -> Play:
    """The play with the most cards or points; among those, the one that keeps most melds intact.

    `play` names cards of the hand that must be played, and `keep` cards that must stay there.
    `leave` names melds of the table that may grow but not be broken.
    An answer with no cards played and the status "optimal" proves that there is no play.

    Which of several equally good plays is given may depend on whether the sweep is loaded.
    With `repeatable` it does not, and the answer takes longer.
    With `simplest` it is the one that moves the fewest of the table's cards.
    """
    plays = best_plays(
        position,
        objective=objective,
        play=play,
        keep=keep,
        leave=leave,
        time_limit=time_limit,
        repeatable=repeatable,
    )
    best = next(plays)
    return simplest_like(best, objective, play, keep, Clock(time_limit)) if simplest else best


def simplest_like(best: Play, objective: str, play: Written, keep: Written, clock: Clock) -> Play:
    """Of the plays as good as this one under these pins, the one that moves the fewest cards."""
    start, goal = best.start, read_terms(objective, TIME_LIMIT)[0]
    if not (best.played and cards_moved(start.table, best.table)):
        return best
    task = task_for(start, *read_pins(start, play, keep), best.left_alone, goal)
    size = best.points if goal == "points" else best.cards_played
    found = fewest_moves(task._replace(old_melds=()), start.table, clock, size)
    late = say("The time limit was reached: a simpler play may exist.")
    if not found or found.status != "optimal":
        best = replace(best, notes=(*best.notes, late))
    if not found or not found.played:
        return best
    # A run of whole laps can hold all the cards of a pinned run, and still cut it in two.
    cuts = count_kept(best.left_alone, found.table, start.rules) < len(best.left_alone)
    if cuts or cards_moved(start.table, found.table) >= cards_moved(start.table, best.table):
        return best
    _check(start, task, found.table, found.played)
    opening = opening_melds(start, found.table) if start.must_open else ()
    return replace(best, table=found.table, played=found.played, opening=opening)


def best_plays(
    position: Position,
    *,
    objective: Objective = "cards",
    play: Written = (),
    keep: Written = (),
    leave: WrittenTable = (),
    time_limit: float = TIME_LIMIT,
    repeatable: bool = False,
    one_limit: bool = False,
    best: Play | None = None,
) -> Iterator[Play]:
    """What `solve` gives, then every other choice of cards that can be played, best first.

    Each has the time limit, or with `one_limit` they share it and the last may be unproved.
    A caller who has the first already gives it as `best`.
    """
    objective, clock = read_terms(objective, time_limit)
    must_play, must_keep = read_pins(position, play, keep)
    left_alone = read_left_alone(position, leave)
    start = regroup(position, clock, left_alone)
    task = task_for(start, must_play, must_keep, left_alone, objective, repeatable)
    best = best or _answer(position, start, task, clock, left_alone)
    yield best
    while best.played and best.status == "optimal":
        # Larger plays came earlier, so ruling out all that hold this one loses none.
        task = task._replace(other_than=(*task.other_than, best.played))
        best = _answer(position, start, task, clock if one_limit else Clock(time_limit), left_alone)
        if best.played or (one_limit and best.status != "optimal"):
            yield best


def smallest_play(position: Position, time_limit: float = TIME_LIMIT) -> Play:
    """The legal play with the fewest cards, or no play."""
    clock = Clock(time_limit)
    start = regroup(position, clock)
    return _answer(position, start, task_for(start, objective="fewest"), clock)


def play_exactly(position: Position, cards: Meld, time_limit: float = TIME_LIMIT) -> Play:
    """The tidiest play of these cards and no others, or no play."""
    keep = without(position.hand, cards)
    return solve(position, play=cards, keep=keep, time_limit=time_limit, repeatable=True)


def has_play(position: Position) -> bool:
    """Whether any legal play exists."""
    return bool(proved(solve(position)).played)


def most_cards(position: Position, time_limit: float = TIME_LIMIT) -> int:
    """How many cards can be played. The sweep's `max_cards` is quicker, once it is compiled."""
    play = solve(position, time_limit=time_limit)
    if play.status != "optimal":
        raise SolverError(say("the time limit came before the best play was proved"))
    return play.cards_played


def proved(play: Play) -> Play:
    """This answer, unless it is a "no play" that only means that time ran out."""
    if not play.played and play.status != "optimal":
        raise SolverError(say("the time limit came before a play was found or ruled out"))
    return play


def finish(position: Position, draft: Sequence[Meld]) -> Play | None:
    """The best play that includes the cards already put down, and is nearest to the draft.

    `position` is the turn's start. None means that there is no such play.
    """
    rules, clock = position.rules, Clock(TIME_LIMIT)
    start = regroup(position, clock)
    must_play, _ = read_pins(start, cards_played(start, draft), ())
    melds = tuple(arrange(meld, rules) for meld in draft if is_meld(meld, rules))
    if not start.may_manipulate:
        # The model counts only new melds as the run of an opening, and their jokers.
        is_plain = rules.opening_jokers and not rules.opening_run
        melds = melds_from_hand(start, draft) if is_plain else ()
    task = task_for(start, must_play)._replace(old_melds=melds)
    play = proved(_answer(position, start, task, clock))
    return play if play.played else None


def read_terms(objective: str, time_limit: float) -> tuple[Objective, Clock]:
    """A caller's objective, and a clock that is running on their time limit."""
    if objective not in OBJECTIVES:
        with located("objective"):
            objective = read_choice(objective, OBJECTIVES)
    if not isinstance(time_limit, int | float) or not time_limit > 0:
        raise InputError(
            say("time limit: {word} is not a number of seconds above 0", word=quote(time_limit))
        )
    return cast(Objective, objective), Clock(time_limit)


def read_pins(position: Position, play: Written, keep: Written) -> tuple[Meld, Meld]:
    """The cards that must be played and kept, checked against the hand."""
    if play == () == keep:
        return (), ()
    pins, hand = [], position.hand
    for name, written in (("play", play), ("keep", keep)):
        with located(name):
            cards = in_order(parse_cards(written, position.rules))
            if absent := without(cards, position.hand):
                held = position.hand.count(absent[0])
                raise InputError(
                    say("the hand has only {held} {card}", held=held, card=absent[0])
                    if held
                    else say("the hand has no {card}", card=absent[0])
                )
            if both := without(cards, hand):
                raise InputError(say("{card} cannot be both played and kept", card=both[0]))
        pins.append(cards)
        hand = without(hand, cards)
    return pins[0], pins[1]


def read_left_alone(position: Position, leave: WrittenTable) -> Table:
    """The melds of the position that are named, in whatever order their cards are written."""
    if not leave:
        return ()
    melds, others = list[Meld](), list(position.table)
    with located("leave"):
        for named in parse_table(leave, position.rules):
            same = [meld for meld in others if in_order(meld) == in_order(named)]
            if not same:
                word = quote(format_cards(named), 200)
                if any(in_order(meld) == in_order(named) for meld in melds):
                    raise InputError(say("the table has no second meld {word}", word=word))
                raise InputError(say("the table has no meld {word}", word=word))
            melds.append(named if named in same else same[0])
            others.remove(melds[-1])
    return tuple(melds)


def task_for(
    position: Position,
    must_play: Meld = (),
    must_keep: Meld = (),
    left_alone: Table = (),
    objective: Objective | Literal["fewest"] = "cards",
    repeatable: bool = False,
) -> Task:
    rules, table = position.rules, position.table if position.may_manipulate else ()
    bound = bound_melds(table, rules)
    return Task(
        rules=rules,
        table=tuple(cards_in(table)),
        old_melds=table,
        must_play=must_play,
        may_play=in_order(without(position.hand, must_play + must_keep)),
        fates=fates_of(table, left_alone),
        bound=bound,
        spare=spare_cards(table, rules) if bound else (),
        max_play=None if position.must_open else rules.max_play,
        must_open=position.must_open,
        objective=objective,
        repeatable=repeatable,
    )


def _answer(
    position: Position, start: Position, task: Task, clock: Clock, leave: Table = ()
) -> Play:
    """Do the task from `start`, which is the position regrouped."""
    found = search(task, clock)
    notes = (*regroup_notes(position), *_notes(start, task, found))
    table = start.table
    opening: Table = ()
    if found.table is not None and found.played:
        table = found.table if start.may_manipulate else start.table + found.table
        if start.must_open and start.may_manipulate:
            table, opening = _open_first(start, task, table, clock)
        _check(start, task, table, found.played)
    return Play(
        position=position,
        table=table,
        played=found.played,
        status=found.status,
        old_melds=start.table,
        opening=opening,
        left_alone=leave,
        notes=notes,
    )


def _open_first(start: Position, task: Task, table: Table, clock: Clock) -> tuple[Table, Table]:
    """A table for the same cards and the melds to open with, left standing where they can be."""
    opening, played = opening_melds(start, table), cards_played(start, table)
    if opening == melds_from_hand(start, table):
        return table, opening
    if without(cards_in(task.old_melds + opening), task.table + played):
        return table, opening  # a draft's melds have taken some of these cards
    again = Task(
        rules=task.rules,
        table=task.table,
        must_play=played,
        old_melds=task.old_melds,
        lesser_melds=opening,
        fates=task.fates,
        bound=task.bound,
        spare=task.spare,
    )
    found = search(again, clock)
    return (found.table if found.table and found.status == "optimal" else table), opening


def _notes(start: Position, task: Task, found: Found) -> Iterator[str]:
    if found.status == "time_limit" and found.played:
        yield say("The time limit was reached: this play is legal, but not proved best.")
    elif found.status == "time_limit":
        yield say("The time limit was reached before a play was found or ruled out.")
    elif not found.played and task.must_play:
        yield say("No legal play includes {cards}.", cards=listed(map(say_card, task.must_play)))
    elif not found.played and task.must_open:
        kept = without(start.hand, task.may_play)
        points = say_points(task.rules.opening_points)
        if task.rules.opening_run or not task.rules.opening_jokers:
            yield say("The hand has no opening that these rules allow.")
        elif kept:
            cards = listed(map(say_card, kept))
            yield say(
                "The hand has no opening of {points} without the {cards}.",
                points=points,
                cards=cards,
            )
        else:
            yield say("The hand has no opening of {points}.", points=points)


def _check(start: Position, task: Task, table: Table, played: tuple[Card, ...]) -> None:
    fault: str | None = play_fault(start, table)
    if not fault and cards_played(start, table) != played:
        fault = "the table does not hold the cards played"
    if not fault and without(played, task.must_play + task.may_play):
        fault = "it plays a card that had to be kept"
    alone = tuple([task.old_melds[at] for at in task.fates])
    if not fault and alone and count_kept(alone, table, task.rules) < len(alone):
        fault = "it breaks a meld that had to be left alone"
    if fault:
        raise SolverError(say("the referee refused the solver's play: {fault}", fault=fault))
