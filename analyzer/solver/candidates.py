"""The melds that some cards might form. Jokers are not spelled out: a meld lists what it needs."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import combinations
from math import comb
from typing import NamedTuple

from analyzer.model.cards import Card, Meld, without
from analyzer.model.jokers import Way
from analyzer.model.melds import is_set
from analyzer.model.rules import Rules
from analyzer.model.runs import run_from, run_starts

# With more ways than this to form a set of one rank, counting its members is quicker.
MOST_LISTED_SETS = 20


class Run(NamedTuple):
    """A run that some cards could grow into."""

    meanings: Meld
    laid: tuple[Card | None, ...]  # those cards in their places
    open: Meld  # what the other places need


class Supply:
    """The cards that melds can be made of."""

    def __init__(
        self, cards: Iterable[Card], rules: Rules, less: Iterable[Card] = (), one_of: Meld = ()
    ) -> None:
        """Only one of the cards `one_of` can be used, although they are all in `cards`."""
        self.rules, self.one_of = rules, one_of
        self.copies = dict.fromkeys(rules.kinds, 0)
        for card in cards:
            self.copies[card] += 1
        for card in less:
            self.copies[card] -= 1
        self.jokers = self.copies.pop(rules.joker)
        self.specials = {j: self.copies.pop(j) for j in rules.kinds[len(rules.faces) + 1 :]}

    def short_melds(self, meant: Meld) -> list[tuple[Meld, int]]:
        """The short melds that might be formed, each with how many times at most.

        A joker in a set can as well stand for a card that is there, unless it is `meant` to stand
        for another. So a set names a missing card only if it has all the others.
        """
        by_first, jokers = _short_melds(self.rules), self.jokers
        copies = self.copies
        if self.one_of:  # for this, they are as good as one joker
            copies = copies | {card: copies[card] - 1 for card in self.one_of if card in copies}
            jokers += self.rules.joker not in self.one_of
        held = [card for card, count in copies.items() if count]
        # A mask for each number of copies, of the cards that have no more than that.
        scarce = [-1] * (self.rules.copies + self.rules.jokers + jokers + 1)
        for card in held:
            for fewer in range(copies[card]):
                scarce[fewer] ^= 1 << card.code
        absent, formed = scarce[0], []
        missing = ~_mask([*filter(self.copies.get, copies), *meant])
        for card in copies if jokers else held:
            for meld, mask, others in by_first[card]:
                if mask & missing and others & ~missing:
                    continue
                if (spare := jokers - (mask & absent).bit_count()) >= 0:
                    times = 1
                    while (spare := spare - (mask & scarce[times]).bit_count()) >= 0:
                        times += 1
                    formed.append((meld, times))
        return formed


def sets_are_listed(rules: Rules) -> bool:
    """Whether `short_melds` has the sets too."""
    ways = sum(comb(rules.suits, size) for size in range(rules.min_meld, rules.suits + 1))
    return rules.distinct_suits and ways <= MOST_LISTED_SETS


def of_rank(rank: int, rules: Rules) -> Meld:
    return rules.faces[rank - 1 :: rules.ranks]


@lru_cache(maxsize=16)
def _short_melds(rules: Rules) -> dict[Card, list[tuple[Meld, int, int]]]:
    """Runs too short to be split in two, and sets, by first card.

    Each comes with a bit mask of its cards, and for a set one of the other cards of its rank.
    """
    melds = [
        run_from(suit, start, length, rules)
        for suit in range(rules.suits)
        for length in range(rules.min_meld, 2 * rules.min_meld)
        for start in run_starts(length, rules)
    ]
    if sets_are_listed(rules):
        melds += [
            meld
            for rank in range(1, rules.ranks + 1)
            for size in range(rules.min_meld, rules.suits + 1)
            for meld in combinations(of_rank(rank, rules), size)
        ]
    by_first: dict[Card, list[tuple[Meld, int, int]]] = {card: [] for card in rules.faces}
    for meld in melds:
        others = without(of_rank(meld[0].rank, rules), meld) if is_set(meld) else ()
        by_first[meld[0]].append((meld, _mask(meld), _mask(others)))
    return by_first


def _mask(cards: Iterable[Card]) -> int:
    return sum({1 << card.code for card in cards})


def extensions(run: Meld, supply: Supply) -> Iterator[Run]:
    """The longer runs that a run without jokers could become."""
    rules = supply.rules
    # A run of whole laps is the same cards wherever it starts.
    laps = len(run) % rules.ranks == 0
    for start in run_starts(len(run), rules) if laps else [0]:
        turned = run_from(run[0].suit, start, len(run), rules) if laps else run
        yield from (longer for longer in runs_around(Way(turned, turned), supply) if longer.open)


def runs_around(run: Way, supply: Supply, jokers: int = 0) -> Iterator[Run]:
    """A run as it lies, with up to two more cards at each end; three would be a run of their own.

    Where it must take in some `jokers`, they may lie at the far end, so no extension is too long.
    """
    rules, first, length = supply.rules, run.stands_for[0], len(run.cards)
    reach = longest_run(1, rules) if jokers else rules.min_meld - 1
    lefts = _within_reach(first, -1, reach, supply)
    rights = _within_reach(run.stands_for[-1], 1, reach, supply)
    for left, left_jokers in lefts:
        start = first.rank - len(left)
        if rules.ace == "wrap":
            start = (start - 1) % rules.ranks + 1
        for right, right_jokers in rights:
            gained = len(left) + len(right)
            if left_jokers + right_jokers > supply.jokers:
                break
            if gained >= jokers and start in run_starts(length + gained, rules):
                laid = (None,) * len(left) + run.cards + (None,) * len(right)
                yield Run(left + run.stands_for + right, laid, left + right)


def _within_reach(end: Card, step: int, reach: int, supply: Supply) -> list[tuple[Meld, int]]:
    """The cards that could follow a run's end, or precede it, with the jokers that this takes."""
    faces, ranks = supply.rules.faces, supply.rules.ranks
    found: list[tuple[Meld, int]] = [((), 0)]
    for distance in range(1, reach + 1):
        card = faces[end.suit * ranks + (end.rank - 1 + step * distance) % ranks]
        cards, jokers = found[-1]
        jokers += supply.copies[card] <= cards.count(card)
        if jokers > supply.jokers:
            break
        found.append(((*cards, card) if step > 0 else (card, *cards), jokers))
    return found


def runs_with_jokers_anywhere(
    meld: Meld, supply: Supply, apart: bool = False, longer: bool = False
) -> Iterator[Run]:
    """The runs that hold all of a meld with jokers, which is `apart` from the supply or in it.

    A joker may move to the far end of its meld, so no extension is too long.
    """
    rules, naturals = supply.rules, [card for card in meld if not card.is_joker]
    suits, shortest, ranks = {card.suit for card in naturals}, len(meld) + longer, rules.ranks
    if len(suits) > 1:
        return
    starts = run_starts(shortest, rules)
    if rules.ace == "low" and naturals:
        starts = starts[: min(card.rank for card in naturals)]
    for suit in suits or range(rules.suits):
        line = rules.faces[suit * ranks : (suit + 1) * ranks]
        copies = [supply.copies[card] + apart * naturals.count(card) for card in line]
        for start in starts:
            spare, jokers = copies[:], supply.jokers + apart * (len(meld) - len(naturals))
            wanted, meanings, laid = naturals[:], list[Card](), list[Card | None]()
            for place in range(start - 1, start - 1 + longest_run(start, rules)):
                card = line[place % ranks]
                spare[place % ranks] -= 1
                jokers -= spare[place % ranks] < 0
                if jokers < 0:
                    break
                meanings.append(card)
                laid.append(wanted.pop(wanted.index(card)) if card in wanted else None)
                if not wanted and len(laid) >= shortest:
                    gained = [card for card, own in zip(meanings, laid, strict=True) if not own]
                    yield Run(tuple(meanings), tuple(laid), tuple(gained))


def longest_run(start: int, rules: Rules) -> int:
    if rules.ace == "wrap":
        return rules.ranks * rules.copies + rules.jokers
    return min(rules.ranks + 1 + (rules.ace != "low") - start, rules.ranks)
