"""The player that sees what a beginner sees: new melds, lay-offs and simple splits."""

from collections.abc import Iterator
from itertools import chain, combinations

from analyzer.game.moves import Move
from analyzer.game.splits import split_run
from analyzer.game.view import View
from analyzer.model.cards import Card, Meld, Table, without
from analyzer.model.jokers import misused_meld
from analyzer.model.melds import arrange, is_meld, meld_points, run_from, run_starts
from analyzer.model.position import Position
from analyzer.model.rules import Rules
from analyzer.solver.solve import play_exactly, proved, smallest_play

Hand = tuple[Card, ...]
Idea = tuple[Hand, Table]  # the cards to put down, and the table after that


class Easy:
    def choose(self, view: View) -> Move:
        position = view.position
        if cards := cards_seen(position):
            return Move.play(play_exactly(position, cards).table)
        if view.rules.must_play and (play := proved(smallest_play(position))).cards_played:
            return Move.play(play.table)
        return view.draw_or_pass


def cards_seen(position: Position) -> Hand:
    """The cards that go down by taking the first simple idea, again and again."""
    rules, hand = position.rules, position.hand
    table = () if position.must_open else position.table

    def allowed(idea: Idea) -> bool:
        played = len(position.hand) - len(hand) + len(idea[0])
        within_cap = played <= (rules.max_play or played)
        return position.must_open or (within_cap and not misused_meld(position, idea[1]))

    while idea := next(filter(allowed, _ideas(hand, table, rules)), None):
        hand, table = without(hand, idea[0]), idea[1]
    if position.must_open and sum(meld_points(m, rules) for m in table) < rules.opening_points:
        return ()
    return without(position.hand, hand)


def _ideas(hand: Hand, table: Table, rules: Rules) -> Iterator[Idea]:
    new = ((meld, (*table, meld)) for meld in _new_melds(hand, rules))
    return chain(new, _lay_offs(hand, table, rules), _borrowings(hand, table, rules))


def _new_melds(cards: Hand, rules: Rules) -> Iterator[Meld]:
    """The shortest melds, high ones first, with a joker only when there is no other."""
    size = rules.min_meld
    naturals = [card for card in cards if not card.is_joker]
    for jokers in range(1 + (rules.joker in cards)):
        filler = (rules.joker,) * jokers
        for rank in range(rules.ranks, 0, -1):
            for some in combinations([c for c in naturals if c.rank == rank], size - jokers):
                if is_meld(some + filler, rules):
                    yield some + filler
            if rank in run_starts(size, rules):
                for suit in range(rules.suits):
                    run = run_from(suit, rank, size, rules)
                    if len(missing := without(run, naturals)) == jokers:
                        yield without(run, missing) + filler


def _lay_offs(hand: Hand, table: Table, rules: Rules) -> Iterator[Idea]:
    """A card added to a meld, or a duplicate that splits a long run."""
    for card in dict.fromkeys(hand):
        for place, meld in enumerate(table):
            others, longer = table[:place] + table[place + 1 :], (*meld, card)
            if is_meld(longer, rules):
                yield (card,), (*others, arrange(longer, rules))
            elif card in meld and (runs := split_run(longer, rules)):
                yield (card,), others + runs


def _borrowings(hand: Hand, table: Table, rules: Rules) -> Iterator[Idea]:
    """A card that a meld can spare, taken to complete a new one."""
    for place, meld in enumerate(table):
        for spare in dict.fromkeys(card for card in meld if not card.is_joker):
            if is_meld(rest := without(meld, [spare]), rules):
                for new in _new_melds((*hand, spare), rules):
                    if spare in new:
                        others = table[:place] + table[place + 1 :]
                        yield without(new, [spare]), (*others, rest, new)
