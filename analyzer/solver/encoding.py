"""The rules of a turn as constraints, one function for each rule."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from analyzer.model.cards import MIRROR, Card, Meld, cards_in, in_order, without
from analyzer.model.jokers import Way, is_locked, meanings, ways_to_start
from analyzer.model.melds import is_set
from analyzer.model.special_jokers import has_special
from analyzer.solver.candidates import Supply, sets_are_listed
from analyzer.solver.covering import Covering
from analyzer.solver.keeping import Whole, wholes_of
from analyzer.solver.layout import Layout
from analyzer.solver.program import UNBOUNDED, Program, Sum
from analyzer.solver.task import Fate, Task
from analyzer.solver.twist_layout import TwistLayout

AnyLayout = Layout | TwistLayout


@dataclass
class Model:
    program: Program
    table: AnyLayout | Covering
    played: dict[Card, int]  # of the cards that may be played


@dataclass
class Encoding(Model):
    """A model with a place for every rule."""

    table: AnyLayout
    ways: list[dict[int, Way]]  # for each bound meld, the ways to start the turn
    relaid: dict[int, Sum] = field(default_factory=dict)  # a locked old meld is whole after all


def models_for(task: Task) -> Iterator[Model]:
    """The models to try in turn. Only the last is sure to give a solution that can be read."""
    rules, cards = task.rules, task.cards
    jokers_are_free = not (task.bound or task.must_open)
    if jokers_are_free and has_special(cards, rules):
        yield encode(task, spare_jokers=True)
    elif jokers_are_free and sets_are_listed(rules):
        wholes = wholes_of(task.old_melds + task.lesser_melds, cards, rules)
        if wholes is not None:
            yield encode_as_covering(task, wholes)
    yield encode(task)


def encode_as_covering(task: Task, wholes: list[list[Whole]]) -> Model:
    melds = task.old_melds + task.lesser_melds
    fates = [task.fates.get(at, "open") for at in range(len(melds))]
    cards = without(task.cards, cards_in([melds[at] for at in task.fates]))
    table = Covering(task.rules, cards, [*zip(melds, fates, strict=True)])
    for each in wholes:
        table.allow_growing(each)
    table.allow_new_melds()
    model = Model(table.program, table, play_only_from_hand(table, task))
    table.cover(without(task.table + task.must_play, cards_in(melds)), model.played)
    play_no_more_than_allowed(model, task)
    differ_from_other_plays(model, task)
    set_objective(model, task, {})
    return model


def encode(task: Task, spare_jokers: bool = False) -> Encoding:
    program = Program()
    table = layout_for(program, task, spare_jokers)
    encoding = Encoding(program, table, {}, read_each_joker_one_way(program, task))
    keep_locked_melds_together(encoding, task)
    table.pool_jokers()
    encoding.played = play_only_from_hand(table, task)
    keep_every_table_card(encoding, task)
    replace_jokers_with_cards_at_hand(encoding, task)
    keep_the_meaning_of_other_jokers(encoding, task)
    leave_melds_alone(encoding, task)
    play_no_more_than_allowed(encoding, task)
    open_as_the_rules_say(encoding, task)
    differ_from_other_plays(encoding, task)
    set_objective(encoding, task, encoding.relaid)
    if isinstance(table, TwistLayout):
        table.flag_doubled_tiles()
    return encoding


def layout_for(program: Program, task: Task, spare_jokers: bool = False) -> AnyLayout:
    """The cards of melds that cannot break are no use to the others."""
    rules, cards = task.rules, task.cards
    melds: list[tuple[Meld, Fate]] = []
    for index, meld in enumerate(task.old_melds + task.lesser_melds):
        # A locked meld is taken up and laid again, whatever its fate.
        relaid = meld in task.bound and is_locked(meld, rules)
        melds.append((meld, "open" if relaid else task.fates.get(index, "open")))
    if has_special(cards, rules):
        return TwistLayout(program, Supply(cards, rules), melds, spare_jokers)
    staying = cards_in(meld for meld, fate in melds if fate == "alone")
    is_replaced = bool(task.bound) and rules.joker_moves == "replace"
    supply = Supply(cards, rules, staying, task.one_of)
    readings = [each for meld in task.bound for each in meanings(meld, rules)]
    meant = tuple(cards_in(readings))
    return Layout(program, supply, melds, is_replaced, cards.count(rules.joker), meant)


def play_only_from_hand(table: AnyLayout | Covering, task: Task) -> dict[Card, int]:
    held = Counter(task.may_play)
    fits = [card for card in held if card in table.used or card.is_joker]
    return {card: table.program.count(held[card]) for card in fits}


def keep_every_table_card(encoding: Encoding, task: Task) -> None:
    """The melds take exactly the cards that were on the table and the cards played."""
    table, played = encoding.table, encoding.played
    melded = cards_in([old.cards for old in table.old])
    loose = without(task.table + task.must_play, melded)
    for card in dict.fromkeys([*table.used, *loose, *played]):
        used, copies = table.used.get(card, {}), loose.count(card)
        if card in played:
            used = used | {played[card]: -1}
        may_be_spare = card.is_joker and card != MIRROR and table.spare_jokers
        encoding.program.require(used, -UNBOUNDED if may_be_spare else copies, copies)


def read_each_joker_one_way(program: Program, task: Task) -> list[dict[int, Way]]:
    """The player chooses a reading of each meld with a joker, and which jokers to replace."""
    at_hand, choices = task.spare + task.must_play + task.may_play, []
    for meld in task.bound:
        every = ways_to_start(meld, at_hand, task.rules)
        if is_locked(meld, task.rules) and not task.rules.distinct_suits:
            every = [*{_but_for_suits(way): way for way in every}.values()]
        ways = {program.count(1): way for way in every}
        program.require(dict.fromkeys(ways, 1), 1, 1)
        choices.append(ways)
    return choices


def _but_for_suits(way: Way) -> object:
    """Where a set may repeat a suit, it is all the same which ones its locked jokers have."""
    return (in_order(way.cards), way.stands_for[0].rank) if is_set(way.stands_for) else way


def replace_jokers_with_cards_at_hand(encoding: Encoding, task: Task) -> None:
    """A card that replaces a joker is played, or is one of the table's that the rules allow."""
    for card, needed in _by_card(encoding, lambda way: way.needs).items():
        played = {encoding.played[card]: -1} if card in encoding.played else {}
        encoding.program.require(needed | played, high=(task.spare + task.must_play).count(card))


def keep_the_meaning_of_other_jokers(encoding: Encoding, task: Task) -> None:
    """Under `replace`, a joker that is not replaced ends the turn standing for the same card."""
    if task.rules.joker_moves == "replace":
        for card, bound in _by_card(encoding, lambda way: way.bound).items():
            standing = {variable: -n for variable, n in encoding.table.standing[card].items()}
            encoding.program.require(bound | standing, high=0)


def keep_locked_melds_together(encoding: Encoding, task: Task) -> None:
    """Under `locked`, a meld with a joker that is not replaced is laid again, and may grow."""
    table = encoding.table
    for meld, ways in zip(task.bound, encoding.ways, strict=True):
        if not is_locked(meld, task.rules):
            continue
        assert isinstance(table, Layout)  # special jokers are never bound
        twins = (i for i, old in enumerate(table.old) if old.cards == meld)
        old = next((index for index in twins if index not in encoding.relaid), None)
        relaid: Sum = {}
        for chosen, way in ways.items():
            if way.bound:
                laid, keeps = table.lay_locked(way, old)
                encoding.program.require(laid | {chosen: -1}, 0, 0)
                relaid |= keeps
        if old is not None and (broken := table.old[old].broken) is not None:
            encoding.program.require(relaid | {broken: -1}, high=0)
            encoding.relaid[old] = relaid


def _by_card(encoding: Encoding, part: Callable[[Way], Meld]) -> dict[Card, Sum]:
    """How many of each card the chosen ways have in this part."""
    sums: defaultdict[Card, Sum] = defaultdict(dict)
    for ways in encoding.ways:
        for chosen, way in ways.items():
            for card, count in Counter(part(way)).items():
                sums[card][chosen] = count
    return sums


def leave_melds_alone(encoding: Encoding, task: Task) -> None:
    """Such a meld has no variable for breaking it, unless it is locked and so laid again."""
    for index, relaid in encoding.relaid.items():
        broken = encoding.table.old[index].broken
        if broken is not None and index in task.fates:
            encoding.program.require(relaid | {broken: -1}, low=0)


def play_no_more_than_allowed(encoding: Model, task: Task) -> None:
    if task.max_play:
        played = dict.fromkeys(encoding.played.values(), 1)
        encoding.program.require(played, high=task.max_play - len(task.must_play))


def open_as_the_rules_say(encoding: Encoding, task: Task) -> None:
    if not task.must_open:
        return
    program, rules, melds = encoding.program, task.rules, encoding.table
    if rules.manipulate_after_opening:
        melds = open_before_manipulating(encoding, task)
    reach_opening_points(program, melds)
    if rules.opening_run:
        program.require(melds.new_runs(), low=1)
    if not rules.opening_jokers:
        open_without_jokers(program, melds)


def reach_opening_points(program: Program, melds: AnyLayout) -> None:
    standing, change = melds.points()
    program.require(change, low=melds.rules.opening_points - standing)


def open_without_jokers(program: Program, melds: AnyLayout) -> None:
    for card, used in melds.used.items():
        if card.is_joker:
            program.require(used, high=0)


def open_before_manipulating(encoding: Encoding, task: Task) -> AnyLayout:
    """The opening melds may be rearranged, so they are a second layout of the cards played."""
    hand = Task(rules=task.rules, may_play=task.must_play + task.may_play)
    opening = layout_for(encoding.program, hand)
    opening.pool_jokers()
    for card, used in opening.used.items():
        played = {encoding.played[card]: -1} if card in encoding.played else {}
        encoding.program.require(used | played, high=task.must_play.count(card))
    return opening


def differ_from_other_plays(encoding: Model, task: Task) -> None:
    program = encoding.program
    for other in task.other_than:
        fewer = {}
        for card, copies in Counter(without(other, task.must_play)).items():
            fewer[flag := program.count(1)] = 1
            if card in encoding.played:
                held = program.limits[encoding.played[card]]
                program.require({encoding.played[card]: 1, flag: held - copies + 1}, high=held)
        program.require(fewer, low=1)


def set_objective(encoding: Model, task: Task, relaid: dict[int, Sum]) -> None:
    """One more card or point outweighs every old meld, and one of those every lesser meld.

    What is still equal goes to the most points, or cards, so that all best plays count the same.
    """
    program, played, value_of = encoding.program, encoding.played, task.rules.value_of
    first = {card: value_of(card) if task.objective == "points" else 1 for card in played}
    last = {card: value_of(card) if task.objective == "cards" else 1 for card in played}
    if task.objective == "fewest":
        first, last = dict.fromkeys(played, -1), dict.fromkeys(played, 0)
    lesser = 1 + sum(last[card] * program.limits[count] for card, count in played.items())
    costs = [lesser * (len(task.lesser_melds) + 1)] * len(task.old_melds)
    costs += [lesser] * len(task.lesser_melds)
    weight = sum(costs) + lesser
    if 0 in first.values():  # a play that sheds no points is still better than none
        some = program.count(1)
        program.require(dict.fromkeys(played.values(), 1) | {some: -1}, low=-len(task.must_play))
        program.gain[some], weight = weight, 2 * weight
    for card, count in played.items():
        program.gain[count] = weight * first[card] + last[card]
    for index, (old, cost) in enumerate(zip(encoding.table.old, costs, strict=True)):
        if old.broken is not None:
            program.gain[old.broken] = -cost
            program.gain |= dict.fromkeys(relaid.get(index, ()), cost)
    if task.objective == "fewest" and not task.must_play:
        program.require(dict.fromkeys(played.values(), 1), low=1)
