"""The table that is reached by moving the fewest of its cards: for a repair, or a simple play."""

from collections import Counter
from typing import NamedTuple

from analyzer.model.cards import Meld, Table, cards_in, in_order, without
from analyzer.model.jokers import is_locked
from analyzer.model.melds import is_meld
from analyzer.model.special_jokers import has_special
from analyzer.solver import encoding as rules_of_a_turn
from analyzer.solver.candidates import Supply
from analyzer.solver.encoding import AnyLayout, Encoding
from analyzer.solver.pairing import heaviest_pairs
from analyzer.solver.program import Clock, Program, Status, Sum
from analyzer.solver.staying import StayingLayout
from analyzer.solver.task import Task
from analyzer.solver.variables import counted


class Rearranged(NamedTuple):
    status: Status
    table: Table
    played: Meld
    removed: Meld


def fewest_moves(task: Task, entries: Table, clock: Clock, size: int | None) -> Rearranged | None:
    """A play of this `size`, in the task's objective. None if none is found.

    With no size it is a repair, which removes the fewest cards, and then plays the fewest.
    """
    rules, cards, program = task.rules, task.cards, Program()
    table: AnyLayout
    if has_special(cards, rules):
        melds = tuple(entry for entry in entries if is_meld(entry, rules))
        table = rules_of_a_turn.layout_for(program, task._replace(old_melds=melds))
    else:
        table = StayingLayout(program, Supply(cards, rules), cards.count(rules.joker))
    encoding = Encoding(program, table, {}, rules_of_a_turn.read_each_joker_one_way(program, task))
    rules_of_a_turn.keep_locked_melds_together(encoding, task)
    table.pool_jokers()
    if isinstance(table, StayingLayout):
        table.allow_staying(entries)
    removed = {c: table.takes([c], n) for c, n in Counter(task.table).items() if size is None}
    encoding.played = rules_of_a_turn.play_only_from_hand(table, task)
    rules_of_a_turn.keep_every_table_card(encoding, task)
    rules_of_a_turn.replace_jokers_with_cards_at_hand(encoding, task)
    rules_of_a_turn.keep_the_meaning_of_other_jokers(encoding, task)
    rules_of_a_turn.play_no_more_than_allowed(encoding, task)
    rules_of_a_turn.open_as_the_rules_say(encoding, task)
    if isinstance(table, StayingLayout):
        stays = _stays(encoding, table, task, entries)
        for index in task.fates:  # a meld that is left alone
            program.require(stays[index], low=len(entries[index]))
    else:  # with special jokers, only whole melds count as staying
        stays = [{old.broken: -len(old.cards)} for old in table.old if old.broken is not None]

    played, value_of = encoding.played, rules.value_of
    if size is None:
        weight = len(task.table) + 1
        program.gain |= dict.fromkeys(played.values(), -weight)
        program.gain |= dict.fromkeys(removed.values(), -weight * (len(task.may_play) + 2))
    else:
        counts = {played[c]: value_of(c) if task.objective == "points" else 1 for c in played}
        due = (
            rules.hand_value(task.must_play) if task.objective == "points" else len(task.must_play)
        )
        program.require(counts, low=size - due)
        program.gain |= {
            played[c]: 1 if task.objective == "points" else value_of(c) for c in played
        }
    scale = 1 if size is None else rules.hand_value(task.may_play) + len(task.may_play) + 1
    program.gain |= {variable: n * scale for each in stays for variable, n in each.items()}

    outcome = program.maximize(clock, table.totals())
    if (values := outcome.values) is None:
        return None
    chosen, off = counted(played, values), counted(removed, values)
    laid = table.read(values, without([*task.table, *task.must_play, *chosen], off))
    assert laid is not None  # no joker is left spare here
    melds = tuple(meld.cards for meld in laid)
    return Rearranged(outcome.status, melds, in_order([*task.must_play, *chosen]), in_order(off))


def _stays(encoding: Encoding, table: StayingLayout, task: Task, entries: Table) -> list[Sum]:
    """For each entry. A meld that its joker locks is laid again whole, and has no other spot."""
    stays, left = [dict(spot.stays) for spot in table.spots], list[Meld | None](entries)
    for meld, ways in zip(task.bound, encoding.ways, strict=True):
        if is_locked(meld, task.rules):
            left[at := left.index(meld)] = None
            whole = {chosen: len(meld) - way.freed for chosen, way in ways.items() if way.bound}
            encoding.program.require(table.spots[at].chosen | dict.fromkeys(whole, 1), high=1)
            stays[at] |= whole
    return stays


def pair_melds(old: Table, new: Table) -> dict[int, int]:
    """For each old entry that has one, the new meld in its place, so that the most cards stay."""
    weights = {}
    olds, news, pairs = dict(enumerate(map(in_order, old))), dict(enumerate(map(in_order, new))), {}
    for at, meld in list(olds.items()):
        if (
            twin := next((index for index, other in news.items() if other == meld), None)
        ) is not None:
            pairs[at] = twin
            del olds[at], news[twin]
    for at, meld in olds.items():
        for index, other in news.items():
            if shared := len(meld) - len(without(meld, other)):
                weights[at, index] = shared
    return pairs | dict(heaviest_pairs(weights))


def cards_moved(old: Table, new: Table) -> int:
    """The fewest cards of the old table that must leave their meld, to reach the new one."""
    stay = sum(len(old[a]) - len(without(old[a], new[b])) for a, b in pair_melds(old, new).items())
    return len(cards_in(old)) - stay
