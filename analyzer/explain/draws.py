"""What each unseen card would allow, if it were in the hand.

CP-SAT is asked about a few cards at a time, and only for plays that beat those known already.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import combinations

from analyzer.explain.question import Question
from analyzer.model.cards import Card, Meld, Table, without
from analyzer.model.melds import arrange, is_meld, is_set
from analyzer.model.referee import play_fault
from analyzer.solver.one_more import OneMore, WithCard, could_help
from analyzer.solver.play import Play
from analyzer.solver.program import Clock
from analyzer.solver.solve import task_for

# Cards far apart add little to each other's model. With more, the LP mixes halves of neighbours.
_TOGETHER = 6
_MOST_HELPERS = 6  # tried for a new set, and for a new run

_Helper = tuple[Card, int | None]  # with the place of the meld that can spare it; None: the hand


def larger_plays(question: Question, best: Play, clock: Clock) -> Iterator[tuple[Card, Meld]]:
    """Each card that allows a better play than `best`, with the cards of its best play."""
    cards = dict.fromkeys(question.position.unseen)
    known = _simple_plays(question, best, cards) if question.objective == "cards" else {}
    to_beat = dict.fromkeys(cards, question.size(best) - (not best.played))
    to_beat |= {card: len(played) for card, played in known.items()}
    for group, model in _models(question):
        while found := model.best(to_beat, clock):
            known[found.card] = found.played
            del to_beat[found.card]
            # With points, another card would make a play of another size.
            for card in to_beat if question.objective == "cards" else ():
                if to_beat[card] < len(found.played) and _can_swap(question, found, card):
                    known[card] = (*without(found.played, [found.card]), card)
                    to_beat[card] = len(found.played)
        for card in group:
            to_beat.pop(card, None)
            if card in known:
                yield card, known[card]


def cards_that_allow(question: Question, clock: Clock) -> Meld:
    """Those with which a play is legal, under pins that allow none now."""
    cards = dict.fromkeys(question.position.unseen)
    untried = dict.fromkeys(cards, -1)
    for _, model in _models(replace(question, objective="cards")):
        while found := model.best(untried, clock, any_will_do=True):
            del untried[found.card]
            untried = {card: -1 for card in untried if not _can_swap(question, found, card)}
    return tuple(card for card in cards if card not in untried)


def _models(question: Question) -> Iterator[tuple[Meld, OneMore]]:
    """For groups of the unseen cards that could be of any use."""
    position = question.position
    task = task_for(position, question.play, question.keep, question.leave, question.objective)
    cards = [card for card in dict.fromkeys(position.unseen) if could_help(card, task)]
    cards.sort(key=lambda card: card.rank)
    groups = -(-len(cards) // _TOGETHER)
    for first in range(groups):
        yield (group := tuple(cards[first::groups])), OneMore(task, group)


def _can_swap(question: Question, found: WithCard, card: Card) -> bool:
    """Whether this card could be played in place of the one that was found."""
    position = question.position
    table = found.melds if position.may_manipulate else position.table + found.melds
    return any(
        _is_legal(question, card, table, {at: (*without(meld, [found.card]), card)})
        for at, meld in enumerate(table)
        if found.card in meld and _is_near(card, meld)
    )


def _simple_plays(question: Question, best: Play, cards: Iterable[Card]) -> dict[Card, Meld]:
    """The cards that a small change to the best play makes room for, with all that is played."""
    table, rules, hand = best.table, question.position.rules, without(best.hand, question.keep)
    helpers: list[_Helper] = [(card, None) for card in hand]
    for at, meld in enumerate(table):
        ends = meld if is_set(meld) else (meld[0], meld[-1])
        helpers += [(card, at) for card in ends if is_meld(without(meld, [card]), rules)]
    found = {}
    for card in cards:
        for changes, played in _small_changes(card, table, helpers, rules.min_meld - 1):
            if _is_legal(question, card, table, changes):
                found[card] = (*best.played, card, *played)
                break
    return found


def _small_changes(
    card: Card, table: Table, helpers: list[_Helper], partners: int
) -> Iterator[tuple[dict[int, Meld], Meld]]:
    """A new meld, a longer one or a split run: as melds by their places, and the hand's cards."""
    mates = [each for each in helpers if each[0].rank == card.rank]
    near = [
        (c, at) for c, at in helpers if c.suit == card.suit and abs(c.rank - card.rank) <= partners
    ]
    choices = [s for each in (mates, near) for s in combinations(each[:_MOST_HELPERS], partners)]
    for some in sorted(choices, key=lambda some: sum(at is not None for _, at in some)):
        changes = {len(table): (card, *(other for other, _ in some))}
        for other, at in some:
            if at is not None:
                changes[at] = without(changes.get(at, table[at]), [other])
        yield changes, tuple(other for other, at in some if at is None)
    for at, meld in enumerate(table):
        if _is_near(card, meld):
            yield {at: (*meld, card)}, ()
        if card in meld[partners:-partners]:
            place = meld.index(card, partners)
            yield {at: meld[: place + 1], len(table): meld[place:]}, ()


def _is_near(card: Card, meld: Meld) -> bool:
    """A quick test that spares most questions to the referee."""
    others = [other for other in meld if not other.is_joker]
    same_suit = all(other.suit == card.suit for other in others[:2])
    return card.is_joker or same_suit or all(other.rank == card.rank for other in others[:2])


def _is_legal(question: Question, card: Card, table: Table, changes: dict[int, Meld]) -> bool:
    """With these melds in their places or after the last, once the card is drawn."""
    rules = question.position.rules
    if not all(is_meld(meld, rules) for meld in changes.values()):
        return False
    after = question.after_drawing(card)
    melds = dict(enumerate(table)) | {at: arrange(meld, rules) for at, meld in changes.items()}
    table = tuple(melds.values())
    return not play_fault(after.position, table) and not after.broken_pin(table)
