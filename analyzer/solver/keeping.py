"""The ways in which an old meld can be kept, for the sweep and for `Covering`."""

from collections.abc import Container, Iterator
from functools import lru_cache
from itertools import combinations, islice
from typing import NamedTuple

from analyzer.model.cards import Card, Meld, Table, in_order, without
from analyzer.model.jokers import meanings
from analyzer.model.melds import is_set
from analyzer.model.rules import Rules
from analyzer.model.runs import run_from, run_starts
from analyzer.solver.candidates import longest_run, of_rank

_MOST_SHAPES = 40  # of one meld; with more, `Layout` is the smaller model


class Whole(NamedTuple):
    """A smallest meld that holds all of an old one. It may still grow."""

    old: int  # that meld's place on the table
    cards: Meld
    meanings: Meld
    extra: Meld = ()  # the cards that lie between the old meld's own


class Neighbours(NamedTuple):
    ahead: dict[Card, Meld]  # the longest run that starts with a card
    behind: dict[Card, Meld]  # what could lie before that run, the nearest first
    ranks: Table  # the cards of each rank


@lru_cache(maxsize=16)
def neighbours(rules: Rules) -> Neighbours:
    ahead, behind, starts = {}, {}, run_starts(1, rules)
    for card in rules.faces:
        length = longest_run(card.rank, rules) if card.rank in starts else 1
        ahead[card] = run_from(card.suit, card.rank, length, rules)
        room = length if rules.ace == "wrap" else (card.rank - starts[0]) % rules.ranks
        behind[card] = run_from(card.suit, card.rank - room, room, rules)[::-1]
    ranks = tuple(of_rank(rank, rules) for rank in range(1, rules.ranks + 1))
    return Neighbours(ahead, behind, ranks)


def wholes_of(melds: Table, cards: Meld, rules: Rules) -> list[list[Whole]] | None:
    """For each meld, with these cards in play. None if some meld could lie in too many ways.

    A meld without jokers has one. With jokers, there is one for each place that they could take.
    """
    found, joker = [], rules.joker
    for at, meld in enumerate(melds):
        if rules.ace != "low" and _could_turn(meld, rules):
            return None
        if joker not in meld:
            found.append([Whole(at, meld, meld)])
            continue
        found.append([*islice(_with_jokers(at, meld, cards, rules), _MOST_SHAPES + 1)])
        if not 0 < len(found[-1]) <= _MOST_SHAPES:
            return None
    return found


def _could_turn(meld: Meld, rules: Rules) -> bool:
    """Whether its cards could start a run at either of two places."""
    if rules.joker not in meld:
        return len(meld) % rules.ranks == 0 and not is_set(meld)
    is_lone_ace = sum(card.rank for card in meld) == 1
    return is_lone_ace or len(meld) >= rules.ranks


def _with_jokers(at: int, meld: Meld, cards: Meld, rules: Rules) -> Iterator[Whole]:
    naturals = [card for card in meld if not card.is_joker]
    if len({card.rank for card in naturals}) == 1:
        sets = (reading for reading in meanings(meld, rules) if is_set(reading))
        yield from (Whole(at, meld, reading) for reading in sets)
    if len({card.suit for card in naturals}) == 1:
        for run, meant in _runs(naturals, len(meld) - len(naturals), cards, rules):
            yield Whole(at, run, meant, without(run, meld) if len(run) > len(meld) else ())


def _runs(naturals: list[Card], own: int, cards: Meld, rules: Rules) -> Iterator[tuple[Meld, Meld]]:
    """Each as its cards and their meanings. The meld's `own` jokers are the innermost ones."""
    ahead, behind, _ = neighbours(rules)
    held, jokers = set(cards), cards.count(rules.joker)
    longest = longest_run(1, rules)
    # Where a run can pass the ace, any of the cards may come first.
    for first in in_order(naturals)[:1] if rules.ace == "low" else dict.fromkeys(naturals):
        for middle in _middles(ahead[first], naturals, held, jokers, rules.joker):
            after, outside = ahead[first][len(middle) :], max(own - middle.count(rules.joker), 0)
            for on_left in range(outside + 1):
                for left in _ends(behind[first], on_left, held, rules):
                    for right in _ends(after, outside - on_left, held, rules):
                        if len(run := left[::-1] + middle + right) <= longest:
                            start = behind[first][len(left) - 1] if left else first
                            yield run, ahead[start][: len(run)]


def _middles(
    line: Meld, naturals: list[Card], held: Container[Card], jokers: int, joker: Card
) -> Iterator[Meld]:
    """The start of a line, up to the last of these cards, with cards or jokers between them."""
    wanted, middle, places = naturals[:], list[Card](), []
    for card in line:
        if card in wanted:
            wanted.remove(card)
        elif card in held:
            places.append(len(middle))
        else:
            card, jokers = joker, jokers - 1
        middle.append(card)
        if not wanted or jokers < 0:
            break
    for count in range(0 if wanted else min(jokers, len(places)) + 1):
        for wild in combinations(places, count):
            yield tuple([joker if at in wild else card for at, card in enumerate(middle)])


def _ends(line: Meld, jokers: int, held: Container[Card], rules: Rules) -> Iterator[Meld]:
    """Each start of a line that has so many jokers and ends with one."""
    if not jokers:
        yield ()
        return
    for at, card in enumerate(line[: rules.ranks]):  # a whole lap could be a run of its own
        for rest in _ends(line[at + 1 :], jokers - 1, held, rules):
            yield (*line[:at], rules.joker, *rest)
        if card not in held:
            return
