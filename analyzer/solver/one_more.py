"""The best plays with one more card in the hand, for several such cards in one model."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from analyzer.model.cards import Card, Meld, Table, in_order
from analyzer.model.errors import OutOfTimeError
from analyzer.model.rules import Rules
from analyzer.solver.encoding import models_for
from analyzer.solver.program import Clock
from analyzer.solver.task import Task
from analyzer.solver.variables import counted


class WithCard(NamedTuple):
    card: Card
    played: Meld  # with that card
    melds: Table  # of the task's cards, and not tidy


class OneMore:
    """A task in which exactly one of some new cards joins the hand, and is played."""

    def __init__(self, task: Task, cards: Meld) -> None:
        # Melds that need not stay are only cards here, which makes a model of half the size.
        kept = tuple(task.old_melds[at] for at in task.fates)
        self._task = task._replace(
            may_play=in_order(task.may_play + cards),
            one_of=cards,
            old_melds=kept,
            fates=dict.fromkeys(range(len(kept)), "alone"),
        )
        self._models = models_for(self._task)
        self._use_next_model()

    def _use_next_model(self) -> None:
        self._model, task = next(self._models), self._task
        self._program, played = self._model.program, self._model.played
        self._is_new = {card: self._program.count(1) for card in task.one_of if card in played}
        for card, is_new in self._is_new.items():
            self._program.require({played[card]: 1, is_new: -1}, 0, task.may_play.count(card) - 1)
        self._program.require(dict.fromkeys(self._is_new.values(), 1), 1, 1)
        if task.objective == "cards":  # which needs no choice among plays of one size
            self._program.gain = self._sizes()

    def _size_of(self, card: Card) -> int:
        return self._task.rules.value_of(card) if self._task.objective == "points" else 1

    def _sizes(self) -> dict[int, int]:
        return {count: self._size_of(card) for card, count in self._model.played.items()}

    def best(
        self, to_beat: Mapping[Card, int], clock: Clock, any_will_do: bool = False
    ) -> WithCard | None:
        """Of the plays that are larger than the figure for their new card, the best, if any."""
        task, limits = self._task, self._program.limits[:]
        for card, is_new in self._is_new.items():
            limits[is_new] = int(card in to_beat)
        hurdles = {new: -to_beat[card] for card, new in self._is_new.items() if card in to_beat}
        if not hurdles:
            return None
        gain = {} if any_will_do else self._program.gain
        program = replace(self._program, limits=limits, rows=self._program.rows[:], gain=gain)
        program.require(self._sizes() | hurdles, low=1 - sum(map(self._size_of, task.must_play)))
        outcome = program.maximize(clock, self._model.table.totals())
        if outcome.status != "optimal":
            raise OutOfTimeError
        if (values := outcome.values) is None:
            return None
        played = in_order([*task.must_play, *counted(self._model.played, values)])
        laid = self._model.table.read(values, task.table + played)
        if laid is None:
            self._use_next_model()
            return self.best(to_beat, clock, any_will_do)
        return WithCard(counted(self._is_new, values)[0], played, tuple(m.cards for m in laid))


def could_help(card: Card, task: Task) -> bool:
    """False only if, even with this card, no meld could hold it or one that must be played."""
    cards = (*task.cards, card)
    if any(each.is_special for each in cards):
        return True
    return all(_has_partners(each, cards, task.rules) for each in (card, *task.must_play))


def _has_partners(card: Card, cards: Meld, rules: Rules) -> bool:
    wanted = rules.min_meld - cards.count(rules.joker)
    mates = [each for each in cards if each.rank == card.rank]
    if card.is_joker or len(set(mates) if rules.distinct_suits else mates) >= wanted:
        return True
    ranks, size = {each.rank for each in cards if each.suit == card.suit}, rules.min_meld
    rows = (range(card.rank - back, card.rank - back + size) for back in range(size))
    return any(sum((r - 1) % rules.ranks + 1 in ranks for r in row) >= wanted for row in rows)
