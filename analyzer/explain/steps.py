"""The steps from one table to another."""

from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import replace
from itertools import groupby

from analyzer.explain.bound import Place, marked, ties
from analyzer.explain.calm import MOST_SOURCES, NEW_PILE, Fetch, calm_fetches
from analyzer.explain.change import OFF_THE_TABLE, Kind, Move
from analyzer.explain.matching import Goal, match, pieces_of
from analyzer.explain.order import natural_order
from analyzer.explain.step import Step
from analyzer.explain.wording import fits
from analyzer.model.cards import Meld, Table, cards_in, in_order, without
from analyzer.model.jokers import bound_melds, cards_to_replace_with, explain_play, replacements
from analyzer.model.melds import read_meld
from analyzer.model.position import Position
from analyzer.solver.play import Play
from analyzer.solver.sweep.marks import codes


def steps_between(
    position: Position, table: Sequence[Meld], removed: Sequence[int] = ()
) -> tuple[Step, ...]:
    """The steps from the position's entries and hand to this table.

    `removed` numbers the cards of the entries that first leave the table.
    """
    hands = _Hands(position)
    if removed:
        position = hands.take_off(removed, position)
    hands.play(position, tuple(table))
    return tuple(hands.steps)


def steps_of(play: Play) -> tuple[Step, ...]:
    """The steps of a play: any regrouping, then any opening melds, then the rest."""
    hands = _Hands(play.position)
    for table in (play.old_melds, play.old_melds + play.opening):
        hands.go_to(table)
    hands.play(play.start, play.table, play.left_alone, play.opening)
    return tuple(hands.steps)


class _Hands:
    """Moves the cards on a table of numbered cards, and keeps the steps."""

    def __init__(self, position: Position) -> None:
        self.rules = position.rules
        self.faces = [*cards_in(position.entries), *position.hand]
        numbers = iter(range(len(self.faces)))
        self.slots = [[next(numbers) for _ in entry] for entry in position.entries]
        self.hand = list(numbers)
        self.steps: list[Step] = []
        self.goals: list[Goal] = []
        self.held: Mapping[int, Place] = {}

    def play(self, start: Position, table: Table, leave: Table = (), opening: Table = ()) -> None:
        """Where the rules bind jokers, first replace those that must be, and then move.

        The `opening` melds are down already, and their cards still count as played from the hand.
        """
        bound = bound_melds(start.table, self.rules)
        ways = explain_play(bound, cards_to_replace_with(start, table), table, self.rules) or ()
        homes = self._slots_with(start.entries + opening)
        in_hand = list(without(cards_in(table), cards_in(start.entries + opening)))
        slots = [homes[at] for at, meld in enumerate(start.table) if meld in bound][: len(ways)]
        self.goals = []
        swaps = replacements(start, table, ways)
        for (meld, place), cards in groupby(swaps, lambda swap: swap[:2]):
            numbers: list[int] = []
            for swap in cards:
                if swap.source is not None:
                    source = self.slots[homes[swap.source]]
                elif swap.card in in_hand:
                    source = self.hand
                    in_hand.remove(swap.card)
                else:
                    source = [n for slot in homes[len(start.entries) :] for n in self.slots[slot]]
                copies = [n for n in source if self.faces[n] == swap.card and n not in numbers]
                numbers.append(copies[0])
            self._free_joker(homes[meld], place, numbers)
        whole = tuple(meld for meld in leave if meld not in bound)
        held: dict[int, Place] = {}
        for slot, tie in zip(
            slots + self._slots_with(whole),
            ties(ways, whole, table, self.rules) or (),
            strict=False,
        ):
            held |= {self.slots[slot][place]: goal for place, goal in tie.items()}
        self.go_to(table, held)

    def take_off(self, numbers: Sequence[int], start: Position) -> Position:
        """Gives the position that is left."""
        for _, alike in groupby(numbers, self._slot_of):
            self._do(self._step("remove", Goal((), False), list(alike), {}))
        entries = [self._cards(slot) for slot in self.slots if slot]
        melds = tuple(entry for entry in entries if read_meld(entry, self.rules))
        return replace(start, table=melds, loose=tuple(e for e in entries if e not in melds))

    def _slots_with(self, melds: Table) -> list[int]:
        left: list[Meld | None] = [in_order(self._cards(slot)) for slot in self.slots]
        found = []
        for meld in melds:
            if in_order(meld) in left:
                found.append(left.index(in_order(meld)))
                left[found[-1]] = None
        return found

    def _free_joker(self, home: int, place: int, numbers: list[int]) -> None:
        slot = self.slots[home]
        new = {home: slot[:place] + numbers + slot[place + 1 :], len(self.slots): [slot[place]]}
        reading = read_meld(self._cards(slot), self.rules)
        goal = Goal((), bool(reading and reading.kind == "run"))
        self._do(self._step("replace", goal, [*numbers, slot[place]], new))

    def go_to(self, table: Sequence[Meld], held: Mapping[int, Place] | None = None) -> None:
        """`held` gives the place on the new table of each card that has no choice."""
        self.held = held or {}
        faces, goals = list(self.faces), [list(meld) for meld in table]
        for number, (meld, place) in self.held.items():
            faces[number] = goals[meld][place] = marked(faces[number], number)
        self.goals = match(self.slots, self.hand, [tuple(g) for g in goals], faces, self.rules)
        other, done = copy(self), len(self.steps)
        other.steps, other.goals = self.steps[:], [replace(g, base=g.base[:]) for g in self.goals]
        self._meld_by_meld()
        worst = self._worst(done)
        # Cards that the rules hold in place leave no such freedom.
        if worst > 1 and not self.held and other._calmly(worst) and other._worst(done) < worst:
            self.slots, self.hand, self.steps = other.slots, other.hand, other.steps

    def _worst(self, since: int) -> int:
        return max((len(step.broken) for step in self.steps[since:]), default=0)

    def _calmly(self, to_beat: int) -> bool:
        """Go by the steps of `calm_fetches`, if it finds any."""
        goals = [goal for goal in self.goals if goal.order not in self.slots]
        homes: dict[int, Goal] = {}
        for goal in sorted(goals, key=lambda goal: len(goal.base)):
            homes |= {self._home(goal): goal} if goal.base else {}
        bases: list[tuple[int | None, bytes]] = [
            next(((at, self._heap(g.base)) for at, g in homes.items() if g is goal), (None, b""))
            for goal in goals
        ]
        moving = {n for goal in goals for n in goal.order}
        moving -= {n for goal in homes.values() for n in goal.base}
        loose = [[n for n in slot if n in moving] for slot in (*self.slots, self.hand)]
        wanted = [self._heap(goal.order) for goal in goals]
        fetches = calm_fetches(list(map(self._heap, loose)), wanted, bases, self.rules, to_beat)
        if fetches is None:
            return False
        for goal, (home, _) in zip(goals, bases, strict=True):
            goal.base = goal.base if home is not None else []
            goal.numbers = {place: n for place, n in goal.numbers.items() if n in goal.base}
        moves = [self._give_numbers(fetch, goals[fetch.goal], loose) for fetch in fetches]
        for fetch, numbers in zip(fetches, moves, strict=True):
            self._fetch(goals[fetch.goal], numbers, fetch.home)
        for goal in goals:
            self._reorder(goal)
        return True

    def _heap(self, numbers: Sequence[int]) -> bytes:
        return codes(self._cards(numbers))

    def _give_numbers(self, fetch: Fetch, goal: Goal, loose: list[list[int]]) -> list[int]:
        """Settle which copies a step takes, and their places in the new meld."""
        numbers = []
        for source, heap in fetch.taken:
            for code in heap:
                number = min(n for n in loose[source] if self.faces[n].code == code)
                numbers.append(number)
                loose[source].remove(number)
                free = [at for at, card in enumerate(goal.cards) if at not in goal.numbers]
                goal.numbers[min(at for at in free if goal.cards[at].code == code)] = number
        return numbers

    def _fetch(self, goal: Goal, numbers: list[int], home: int) -> None:
        is_new = not goal.base
        if is_new:
            home = len(self.slots) if home == NEW_PILE else home
            goal.base = [n for n in numbers if self._slot_of(n) == home] or numbers
        else:
            self._reorder(goal)
            home = self._home(goal)
        moved = [n for n in goal.order if n in numbers and self._slot_of(n) != home]
        while moved:
            for count in range(len(moved), 0, -1):
                some, sources = moved[:count], set(map(self._slot_of, moved[:count])) - {None}
                kind: Kind = "lay" if is_new else "move" if sources else "add"
                step = self._step(kind, goal, some, {home: self._with(goal, home, some, is_new)})
                if fits(step):
                    break
            self._do(step)
            moved, is_new = moved[count:], False

    def _meld_by_meld(self) -> None:
        for goal in natural_order(self.slots, self.goals, self.faces, self.rules):
            if goal.order in self.slots:
                continue  # taking other cards away has left just this
            for slot in dict.fromkeys(map(self._slot_of, goal.order)):
                if slot is not None:
                    self._split(slot, goal)
            if goal.base:
                self._replace_jokers(goal)
                self._reorder(goal)
                self._gather(goal, self._home(goal))
            else:
                self._lay(goal)

    def _slot_of(self, number: int) -> int | None:
        return next((index for index, slot in enumerate(self.slots) if number in slot), None)

    def _home(self, goal: Goal) -> int:
        return next(index for index, slot in enumerate(self.slots) if goal.base[0] in slot)

    def _cards(self, numbers: Sequence[int]) -> Meld:
        return tuple(self.faces[number] for number in numbers)

    def _step(self, kind: Kind, goal: Goal, moved: list[int], new: dict[int, list[int]]) -> Step:
        """The step that takes the moved cards away and gives these slots new contents."""
        slots = [[number for number in slot if number not in moved] for slot in self.slots]
        for index, numbers in new.items():
            slots[index : index + 1] = [numbers]
        # A set's order is not worth a step.
        sets = {frozenset(other.order): other.order for other in self.goals if not other.is_run}
        slots = [sets.get(frozenset(slot), slot) for slot in slots]
        target = {number: index for index, slot in new.items() for number in slot}
        return Step(
            kind=kind,
            moves=tuple(
                Move(self.faces[n], self._slot_of(n), target.get(n, OFF_THE_TABLE)) for n in moved
            ),
            before=tuple(map(self._cards, self.slots)),
            table=tuple(map(self._cards, slots)),
            layout=tuple(map(tuple, slots)),
            moved=tuple(moved),
            is_run=goal.is_run,
            rules=self.rules,
        )

    def _do(self, step: Step) -> None:
        self.hand = [number for number in self.hand if number not in step.moved]
        self.slots = [list(slot) for slot in step.layout]
        self.steps.append(step)

    def _split(self, slot: int, goal: Goal) -> None:
        while len(pieces := pieces_of(self.slots[slot], self.goals)) > 1:
            self._do(self._step("split", goal, pieces[-1], {len(self.slots): pieces[-1]}))

    def _replace_jokers(self, goal: Goal) -> None:
        home = self._home(goal)
        for joker in list(self.slots[home]):
            slot = self.slots[home]
            # One that stays in its meld needs replacing only where it fills a gap in a run.
            stays = joker in goal.order and not (goal.is_run and joker in slot[1:-1])
            if self.faces[joker] != self.rules.joker or stays or joker in self.held:
                continue
            reading = read_meld(self._cards(slot), self.rules)
            for number in goal.order:
                swapped = [number if n == joker else n for n in slot]
                after = read_meld(self._cards(swapped), self.rules)
                if number in slot or self.faces[number].is_joker or not (reading and after):
                    continue
                if after.kind == "set" or after.cards == self._cards(swapped):
                    aside = {home: swapped, len(self.slots): [joker]}
                    self._do(self._step("replace", goal, [number, joker], aside))
                    goal.base = [number if n == joker else n for n in goal.base]
                    break

    def _reorder(self, goal: Goal) -> None:
        home = self._home(goal)
        slot, order = self.slots[home], goal.order
        there = [number for number in order if number in slot]
        if there == [number for number in slot if number in order]:
            return
        if not goal.is_run and sorted(slot) != sorted(order):
            return
        turn = iter(there)
        ordered = [next(turn) if number in order else number for number in slot]
        jokers = [number for number in there if self.faces[number].is_joker]
        moved = [number for number, old in zip(ordered, slot, strict=True) if number != old]
        for joker in jokers:
            rest = [number for number in slot if number != joker]
            if [n for n in there if n != joker] == [n for n in rest if n in order]:
                earlier = there[: there.index(joker)]
                at = rest.index(earlier[-1]) + 1 if earlier else 0
                moved, ordered = [joker], [*rest[:at], joker, *rest[at:]]
        self._do(self._step("reorder", goal, moved, {home: ordered}))

    def _lay(self, goal: Goal) -> None:
        # What is left of a meld can stay where it lies.
        rests = [at for at, slot in enumerate(self.slots) if slot and set(slot) <= set(goal.order)]
        home = max(rests, key=lambda slot: len(self.slots[slot]), default=len(self.slots))
        if rests and len(self.slots[home]) == len(goal.order):
            self._do(self._step("lay", goal, goal.order, {home: goal.order}))
        else:
            # With two melds to take from besides, it is simpler said as an addition.
            rest, places = self.slots[home] if rests else [], set(map(self._slot_of, goal.order))
            in_order = not goal.is_run or rest == [n for n in goal.order if n in rest]
            adds = bool(rest) and in_order and len(places - {None}) > MOST_SOURCES
            self._gather(goal, home, is_new=not adds)

    def _gather(self, goal: Goal, home: int, is_new: bool = False) -> None:
        """Bring the goal's cards to its home, in as few steps as can be said and followed."""
        while rows := self._rows_outward(goal, home):
            named = [home] * (is_new and home < len(self.slots))
            for count in range(len(rows), 0, -1):
                moved = [number for number in goal.order if any(number in r for r in rows[:count])]
                sources = {self._slot_of(number) for number in moved} - {None}
                if count > 1 and len(sources) + len(named) > MOST_SOURCES:
                    continue
                if count > 1 and not is_new and sources and any(n in self.hand for n in moved):
                    continue  # adding from the table and from the hand are two things to say
                kind: Kind = "lay" if is_new else "move" if sources else "add"
                step = self._step(kind, goal, moved, {home: self._with(goal, home, moved, is_new)})
                if count == 1 or fits(step):
                    break
            self._do(step)
            is_new = False

    def _rows_outward(self, goal: Goal, home: int) -> list[list[int]]:
        """The cards still to come, by where they lie, each row beside cards that come before it."""
        order = goal.order
        if not goal.is_run:
            order = sorted(order, key=lambda n: (self._slot_of(n) is not None, self._slot_of(n)))
        rows = [(slot, list(numbers)) for slot, numbers in groupby(order, self._slot_of)]
        first = next((at for at, (slot, _) in enumerate(rows) if slot == home), 0)
        outward = [*reversed(rows[:first]), *rows[first:]] if goal.is_run else rows
        return [numbers for slot, numbers in outward if slot != home]

    def _with(self, goal: Goal, home: int, moved: list[int], is_new: bool) -> list[int]:
        """The home's cards with these among them. It may hold cards that will leave later."""
        slot, order = self.slots[home][:] if home < len(self.slots) else [], goal.order
        if is_new:
            return [number for number in order if number in slot or number in moved]
        for number in moved:
            earlier = [n for n in order[: order.index(number)] if n in slot]
            first = next(n for n in order if n in slot)
            slot.insert(slot.index(earlier[-1]) + 1 if earlier else slot.index(first), number)
        return slot
