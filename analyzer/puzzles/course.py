"""The lesson for a newcomer: a few exercises on the real board, made from the game's rules."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from analyzer.explain.verdict import Verdict
from analyzer.language import capitalized, say, sentences
from analyzer.model.cards import Card, Meld, Table, cards_in, in_order, without
from analyzer.model.notation.speech import say_card, say_piece, say_some
from analyzer.model.position import Position
from analyzer.model.referee import check_play, play_fault
from analyzer.model.rules import Rules
from analyzer.puzzles.examples import a_run, a_set, an_opening, fit, melds_with
from analyzer.puzzles.teaching import (
    joker_rule,
    opening_rule,
    opening_title,
    run_rule,
    set_rule,
    special_joker_rule,
)


@dataclass(frozen=True)
class Exercise:
    code: str
    title: str
    text: str
    position: Position
    answer: Table  # one way to do it

    def judge(self, table: Table) -> Verdict:
        """Any opening will do, and any other play must empty the hand. Raises if it is illegal."""
        left = without(self.position.hand, check_play(self.position, table))
        if left and not self.position.must_open:
            text = say("That is legal. Now find a place for the {cards} too.", cards=say_some(left))
            return Verdict(False, text)
        return Verdict(True, say("Well done."))


@lru_cache(maxsize=64)
def exercises(rules: Rules) -> tuple[Exercise, ...]:
    """One that these rules leave no room for is left out, such as a joker's in a game with none."""
    kinds = [
        *(ways(rules) for ways in (_lay, _add, _split, _borrow, _free_a_joker)),
        *(_special(rules, joker) for joker in dict.fromkeys(rules.special_jokers)),
        _open(rules),
    ]
    return tuple(filter(None, (next(filter(_can_be_done, ways), None) for ways in kinds)))


def _can_be_done(exercise: Exercise) -> bool:
    start = exercise.position
    lie_well = fit(start.rules, *start.table) and fit(start.rules, *exercise.answer)
    is_dealt = not without([*cards_in(start.table), *start.hand], start.rules.deck)
    return lie_well and is_dealt and not play_fault(start, exercise.answer)


def _between(rules: Rules, before: Table, after: Table) -> tuple[Position, Table]:
    """The position whose whole hand turns one table into the other, and that answer."""
    hand = in_order(without(cards_in(after), cards_in(before)))
    return Position(rules=rules, table=before, hand=hand), after


def _of_its_rank(rules: Rules, card: Card) -> Meld:
    """The smallest set that begins with this card."""
    return a_set(rules, card.rank, *range(card.suit, card.suit + rules.min_meld))


def _lay(rules: Rules) -> Iterator[Exercise]:
    goal = say("You win by being the first to empty your hand, into runs and sets.")
    how = say(
        "Tap each {piece} in your hand, then tap the green table, and press End turn.",
        piece=say_piece(rules.pieces),
    )
    for title, rule, meld in (
        (say("Lay a run"), run_rule(rules), a_run(rules, 1, 4, rules.min_meld)),
        (say("Lay a set"), set_rule(rules), a_set(rules, 8)),
    ):
        yield Exercise("lay", title, sentences(goal, rule, how), *_between(rules, (), (meld,)))


def _add(rules: Rules) -> Iterator[Exercise]:
    size = rules.min_meld + 1
    run, alike = a_run(rules, 1, 4, size), a_set(rules, 12, *range(size))
    how = say(
        "Runs and sets are both called melds, and anyone may add to them. "
        "Tap a {piece} in your hand, and then the meld where it fits.",
        piece=say_piece(rules.pieces),
    )
    for melds in ((run, alike), (run,), (alike,)):
        before = tuple(meld[:-1] for meld in melds)
        text = sentences(set_rule(rules), how)
        yield Exercise("add", say("Add to the table"), text, *_between(rules, before, melds))


def _split(rules: Rules) -> Iterator[Exercise]:
    size, title = rules.min_meld, say("Split a run")
    rule = say("You may split a run, if each part ends up with {least} or more.", least=size)
    run = a_run(rules, 2, 4, 2 * size - 1)
    how = say("Put your {card} on the run, and it becomes two.", card=say_card(run[size - 1]))
    halves = run[:size], run[size - 1 :]
    yield Exercise("split", title, sentences(rule, how), *_between(rules, (run,), halves))
    run = a_run(rules, 2, 4, 2 * size + 1)  # for a deck with one of each
    parts = run[:size], run[size + 1 :], _of_its_rank(rules, run[size])
    text = sentences(rule, _take_for_a_set(run[size]))
    yield Exercise("split", title, text, *_between(rules, (run,), parts))


def _take_for_a_set(card: Card) -> str:
    return say("Take the {card} from the run, and make a set with your hand.", card=say_card(card))


def _borrow(rules: Rules) -> Iterator[Exercise]:
    size = rules.min_meld
    rule = say("You may take from the table, if what stays there is still a run or a set.")
    run = a_run(rules, 0, 7, size)
    alike = a_set(rules, run[0].rank, *range(size + 1))
    how = say("Take the {card} from the set, and make a run with your hand.", card=say_card(run[0]))
    turn = _between(rules, (alike,), (alike[1:], run))
    yield Exercise("borrow", say("Borrow from a set"), sentences(rule, how), *turn)
    run = a_run(rules, 0, 7, size + 1)  # where a set has none to spare
    turn = _between(rules, (run,), (run[1:], _of_its_rank(rules, run[0])))
    text = sentences(rule, _take_for_a_set(run[0]))
    yield Exercise("borrow", say("Borrow from a run"), text, *turn)


def _free_a_joker(rules: Rules) -> Iterator[Exercise]:
    run = a_run(rules, 1, 3, max(rules.min_meld, 3))
    new = (*a_run(rules, 0, 9, rules.min_meld)[:-1], rules.joker)
    how = say(
        "Put your {card} in the joker's place, and lay the joker with the rest of your hand.",
        card=say_card(run[1]),
    )
    turn = _between(rules, ((run[0], rules.joker, *run[2:]),), (run, new))
    yield Exercise("joker", say("Free a joker"), sentences(joker_rule(rules), how), *turn)


def _special(rules: Rules, joker: Card) -> Iterator[Exercise]:
    text = sentences(special_joker_rule(joker), say("Lay your whole hand down together."))
    for meld in melds_with(joker, rules):
        title = capitalized(say_card(joker))
        yield Exercise(str(joker), title, text, *_between(rules, (), (meld,)))


def _open(rules: Rules) -> Iterator[Exercise]:
    if not (rules.has_opening and (opening := an_opening(rules))):
        return
    text = sentences(say("In a real game, this comes first."), opening_rule(rules))
    # A low meld beside the opening shows that not any meld will do.
    low = a_set(rules, 2) if rules.opening_run else a_run(rules, 1, 1, rules.min_meld)
    for spare in (low, ()):
        hand = in_order([*cards_in(opening), *spare])
        start = Position(rules=rules, hand=hand, opened=False)
        yield Exercise("open", opening_title(rules), text, start, opening)
