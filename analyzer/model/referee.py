"""The one referee: whether a meld or a play is legal, and why not."""

from collections import Counter
from collections.abc import Sequence

from analyzer.model.cards import (
    COLOUR_NAMES,
    SUIT_NAMES,
    Card,
    Meld,
    Table,
    cards_in,
    in_order,
    without,
)
from analyzer.model.errors import IllegalPlayError
from analyzer.model.jokers import both_suits, is_locked, misused_meld, stands_for
from analyzer.model.melds import (
    arrange,
    has_too_many_jokers,
    is_meld,
    meld_points,
    run_from,
    run_starts,
)
from analyzer.model.notation.speech import say_card, say_cards, say_count, say_list
from analyzer.model.opening import best_opening
from analyzer.model.position import Position
from analyzer.model.rules import Rules


def meld_fault(cards: Sequence[Card], rules: Rules) -> str | None:
    """Why these cards, in any order, are no meld; None if they are one."""
    if is_meld(cards, rules):
        return None
    naturals = [card for card in cards if not card.is_joker]
    one_rank = len({card.rank for card in naturals}) <= 1
    one_suit = len({card.suit for card in naturals}) <= 1
    suit, rank = ("suit", "rank") if rules.pieces == "cards" else ("colour", "number")
    if not one_rank and not one_suit:
        return f"a run needs one {suit}, and a set needs one {rank}"
    if len(cards) < rules.min_meld:
        return f"a meld needs at least {rules.min_meld} {rules.pieces}"
    if has_too_many_jokers(cards, rules):
        return f"a meld may hold only {say_count(rules.jokers_per_meld or 0, 'joker')}"
    if not one_rank:
        return _run_fault(len(cards), naturals, rules)
    if len(cards) > rules.suits:
        return f"a set has at most {rules.suits} {rules.pieces}"
    names = SUIT_NAMES if rules.pieces == "cards" else COLOUR_NAMES
    twice = Counter(naturals).most_common(1)[0][0]
    return f"a set cannot repeat a {suit}, and this one has {names[twice.suit]} twice"


def _run_fault(length: int, naturals: list[Card], rules: Rules) -> str:
    card, copies = Counter(naturals).most_common(1)[0]
    if copies > 1 and (rules.ace != "wrap" or length <= rules.ranks):
        return f"the run has the {say_card(card)} twice"
    if not run_starts(length, rules):
        return f"a run has at most {rules.ranks} {rules.pieces}"
    suit, ranks = card.suit, rules.ranks
    if any(not without(naturals, run_from(suit, s + 1, length, rules)) for s in range(ranks)):
        top, ace, two = (say_card(card) for card in run_from(suit, ranks, 3, rules))
        if rules.ace == "low":
            return f"a run cannot go on from {top} to {ace}"
        return f"a run cannot loop from {top} through {ace} to {two}"
    spans = (
        run_from(suit, start, longer, rules)
        for longer in range(length + 1, length + ranks * rules.copies)
        for start in run_starts(longer, rules)
    )
    gaps = without(next(span for span in spans if not without(naturals, span)), naturals)
    if len(gaps) > 3:
        return "the run has gaps"
    too_few = ", and too few jokers to fill it" if length > len(naturals) else ""
    return f"the run has a gap at {say_list(map(say_card, gaps))}{too_few}"


def cards_played(position: Position, table: Sequence[Meld]) -> tuple[Card, ...]:
    """What is on this table and was not on the position's."""
    return in_order(without(cards_in(table), cards_in(position.entries)))


def new_melds(position: Position, table: Sequence[Meld]) -> tuple[list[Meld], list[Meld]]:
    """The melds that this table has gained, and those of the position that it has lost."""
    lost = list(position.table)
    keys = [in_order(meld) for meld in lost]
    gained = []
    for meld in table:
        if (key := in_order(meld)) in keys:
            del lost[keys.index(key)]
            keys.remove(key)
        else:
            gained.append(meld)
    return gained, lost


def melds_from_hand(position: Position, table: Sequence[Meld]) -> Table:
    """The new melds on this table that are made of the cards played alone."""
    melds, unused = [], cards_played(position, table)
    for meld in new_melds(position, table)[0]:
        if is_meld(meld, position.rules) and not without(meld, unused):
            melds.append(arrange(meld, position.rules))
            unused = without(unused, meld)
    return tuple(melds)


def opening_points(position: Position, table: Sequence[Meld]) -> int:
    """The points so far of an opening that has led to this table."""
    rules = position.rules
    points = sum(meld_points(meld, rules) for meld in melds_from_hand(position, table))
    if rules.manipulate_after_opening and points < rules.opening_points:
        return best_opening(cards_played(position, table), rules)[0]
    return points


def play_fault(position: Position, table: Sequence[Meld]) -> str | None:
    """Why a turn may not end with this table; None if it is a legal play."""
    rules = position.rules
    before, after = cards_in(position.entries), cards_in(table)
    if gone := without(before, after):
        return f"the {say_card(gone[0])} must stay on the table"
    played = without(after, before)
    if foreign := without(played, position.hand):
        return f"the {say_card(foreign[0])} is not in the hand"
    for meld in table:
        if fault := meld_fault(meld, rules):
            return f"{say_cards(meld) if meld else 'an empty place'} is not a meld: {fault}"
    if not played:
        return f"play at least one {rules.noun} from the hand"
    if position.must_open:
        return _opening_fault(position, table) or joker_fault(position, table)
    if rules.max_play and len(played) > rules.max_play:
        return (
            f"a turn may play at most {rules.max_play} {rules.pieces}, and this plays {len(played)}"
        )
    return joker_fault(position, table)


def joker_fault(position: Position, table: Sequence[Meld]) -> str | None:
    """Which rule for table jokers this table of melds breaks; None if it breaks none."""
    rules = position.rules
    if (meld := misused_meld(position, table)) is None:
        return None
    alone = cards_in(position.table).count(rules.joker) == 1
    article = "a" if meld.count(rules.joker) > 1 else "the"
    joker = "this joker" if alone else f"{article} joker in {say_cards(meld)}"
    if not position.may_manipulate:
        return f"an opening is new melds from the hand alone, so leave {joker} where it is"
    cards = in_order(set(cards_in(stands_for(meld, rules).values())))
    meant, needed = f"the {rules.noun} that its place gives it", f"that {rules.noun}"
    if len(cards) <= rules.suits + 2:
        meant, needed = say_list(map(say_card, cards), "or"), say_list(map(_one, cards), "or")
    if pair := both_suits(meld, rules):
        needed = f"{'both' if len(pair) == 2 else 'two of'} {say_list(map(_one, pair))}"
    source = f"your {'rack' if rules.pieces == 'tiles' else 'hand'}"
    if rules.replace_from == "anywhere":
        source += ", or from a meld without a joker,"
    locks = ", and its meld is locked" * is_locked(meld, rules)
    return f"{joker} stands for {meant}{locks}. Replace it with {needed} from {source} first"


def _one(card: Card) -> str:
    name = say_card(card)
    return f"{'an' if name[0] in 'oA8' else 'a'} {name}"


def _opening_fault(position: Position, table: Sequence[Meld]) -> str | None:
    needed = position.rules.opening_points
    if not position.may_manipulate and (lost := new_melds(position, table)[1]):
        return (
            f"an opening is new melds from the hand alone, so leave {say_cards(lost[0])} as it is"
        )
    if (points := opening_points(position, table)) < needed:
        return (
            f"an opening needs {say_count(needed, 'point')} in melds from the hand alone, "
            f"and this has {points}"
        )
    return None


def check_play(position: Position, table: Sequence[Meld]) -> tuple[Card, ...]:
    """The cards played to reach this table. Raises `IllegalPlayError` if that is no legal play."""
    if fault := play_fault(position, table):
        raise IllegalPlayError(fault)
    return cards_played(position, table)
