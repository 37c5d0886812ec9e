"""The sweep's plan for a best play, and the small model in which CP-SAT lays it out."""

from collections.abc import Iterable, Iterator
from itertools import product
from typing import NamedTuple

from analyzer.model.cards import Meld, cards_in, without
from analyzer.model.jokers import Way, is_locked
from analyzer.solver.covering import Covering
from analyzer.solver.encoding import Model
from analyzer.solver.keeping import Whole, wholes_of
from analyzer.solver.sweep.engine import loaded_tidiest
from analyzer.solver.sweep.marks import BREAKING, MOST_WHOLES, NO_ANSWER, cards_of, minus
from analyzer.solver.sweep.starts import Begun
from analyzer.solver.task import Fate, Task

# A whole, and its cards as the sweep counts them: a bound joker is the card that it stands for.
_Counted = tuple[Whole, Meld]


class Plan(NamedTuple):
    played: Meld  # beyond the cards that must be
    kept: list[Whole]
    meanings: Meld  # of the jokers that are needed outside those melds


def plan_for(task: Task, game: int, starts: Iterable[Begun], hand: bytes, most: int) -> Plan | None:
    """Of the plays of the `most` cards, one that keeps the most melds, and then sheds most points.

    None if that sweep is not ready or gives up, or if the melds to be left alone cost some cards.
    """
    rules, staying = task.rules, sum([1 << at for at in task.fates])
    tidiest = loaded_tidiest()
    if tidiest is None or (wholes := wholes_of(task.old_melds, task.cards, rules)) is None:
        return None
    values = bytes(map(rules.value_of, rules.faces[: rules.ranks]))
    best, lowest = None, BREAKING * (len(task.old_melds) + 1)
    for heap, replacing, ways in starts:
        locked = _locked(task, ways)
        bound = () if locked else tuple(cards_in([way.bound for way in ways]))
        choices = [*_counted(wholes, locked, bound)]
        if len(choices) > MOST_WHOLES:
            return None
        rest, more = minus(hand, replacing), most - len(replacing)
        tidy = tidiest(heap, rest, game, more, _written(choices), staying, lowest, values)
        if tidy.cost == NO_ANSWER:
            return None
        if tidy.cost < lowest:
            kept = [each for at, each in enumerate(choices) if tidy.chosen >> at & 1]
            hosted = [without(counted, whole.cards) for whole, counted in kept] if bound else ()
            jokers = (rules.joker,) * task.may_play.count(rules.joker)
            lowest = tidy.cost
            best = Plan(
                played=cards_of(replacing + tidy.played, rules) + jokers,
                kept=[whole for whole, _ in kept] + [*locked.values()],
                meanings=cards_of(tidy.meanings, rules) + without(bound, cards_in(hosted)),
            )
            # A meld that stays locked may have lost another joker, and then it was not kept.
            if any(way.freed and is_locked(way.cards, rules) for way in ways):
                best = None
    return best


def _locked(task: Task, ways: tuple[Way, ...]) -> dict[int, Whole]:
    """The melds that stay locked after this start, by their places. The heap has them already."""
    if not ways:
        return {}
    places = [at for at, meld in enumerate(task.old_melds) if task.rules.joker in meld]
    return {
        at: Whole(at, way.cards, way.stands_for)
        for at, way in zip(places, ways, strict=True)
        if is_locked(way.cards, task.rules)
    }


def _counted(
    wholes: list[list[Whole]], locked: dict[int, Whole], bound: Meld
) -> Iterator[_Counted]:
    """Each whole as it is, and with bound jokers in any of the places that they stand for."""
    for whole in [whole for at, each in enumerate(wholes) if at not in locked for whole in each]:
        if not bound or whole.cards is whole.meanings:
            yield whole, whole.cards
            continue
        places = zip(whole.cards, whole.meanings, strict=True)
        fillers = [dict.fromkeys([meant if meant in bound else own, own]) for own, meant in places]
        yield from ((whole, counted) for counted in product(*fillers))


def _written(choices: list[_Counted]) -> bytes:
    """As `sweep.wholes.read_wholes` takes them."""
    text = []
    for whole, counted in choices:
        text += [whole.old, len(counted), *[card.code for card in whole.meanings + counted]]
    return bytes(text)


def encode_plan(plan: Plan, task: Task) -> tuple[Task, Model] | None:
    """The task with the planned cards to be played, and its model. None if the plan cannot work."""
    rules, played = task.rules, task.must_play + plan.played
    melds: list[tuple[Meld, Fate]] = [(meld, "broken") for meld in task.old_melds]
    for whole in plan.kept:
        melds[whole.old] = whole.cards, "alone"
    kept = cards_in([meld for meld, fate in melds if fate == "alone"])
    loose = without(task.table + played, kept)
    naturals = [card for card in loose if not card.is_joker]
    lacking = len(loose) + len(kept) - len(task.table + played)
    if lacking or len(naturals) + len(plan.meanings) > len(loose):
        return None  # the sweep took a bound joker for a card, or a card for it
    cards = (*naturals, *plan.meanings)
    table = Covering(rules, cards, melds)
    for whole in plan.kept:
        table.allow_growing([whole._replace(extra=()) if whole.extra else whole])
    table.allow_new_melds()
    table.cover(cards, {})
    return task._replace(must_play=played), Model(table.program, table, {})
