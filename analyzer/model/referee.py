"""The one referee: whether a meld or a play is legal, and why not."""

from collections import Counter
from collections.abc import Sequence

from analyzer.language import listed, say, say_n, sentences
from analyzer.model.cards import (
    CHANGE,
    COLOUR_LETTERS,
    DOUBLE,
    MIRROR,
    Card,
    Meld,
    Table,
    card_of,
    cards_in,
    in_order,
    without,
)
from analyzer.model.errors import IllegalPlayError
from analyzer.model.faults import Fault
from analyzer.model.jokers import both_suits, is_locked, misused_meld, stands_for
from analyzer.model.melds import arrange, has_too_many_jokers, is_meld, meld_points
from analyzer.model.notation.speech import (
    say_card,
    say_cards,
    say_piece,
    say_pieces,
    say_points,
    say_suit,
)
from analyzer.model.opening import best_opening, is_opening, opening_worth
from analyzer.model.position import Position
from analyzer.model.rules import Rules
from analyzer.model.runs import run_from, run_starts
from analyzer.model.special_jokers import has_special


def meld_fault(cards: Sequence[Card], rules: Rules) -> Fault | None:
    """Why these cards, in any order, are no meld; None if they are one."""
    if is_meld(cards, rules):
        return None
    if len(cards) >= rules.min_meld and has_special(cards, rules):
        return _special_fault(cards, rules)
    naturals = [card for card in cards if not card.is_joker]
    one_rank = len({card.rank for card in naturals}) <= 1
    one_suit = len({card.suit for card in naturals}) <= 1
    are_cards = rules.pieces == "cards"
    if not one_rank and not one_suit and CHANGE not in cards:
        why = say("a run needs one colour, and a set needs one number")
        if are_cards:
            why = say("a run needs one suit, and a set needs one rank")
        return Fault(why, "mixed", _odd_ones(naturals))
    if len(cards) < rules.min_meld:
        least = say_pieces(rules.pieces, rules.min_meld)
        return Fault(
            say("a run or a set needs at least {pieces}", pieces=least), "too_short", cards
        )
    if has_too_many_jokers(cards, rules):
        why = say_n(
            "a meld may hold only {count} joker",
            "a meld may hold only {count} jokers",
            rules.jokers_per_meld or 0,
        )
        return Fault(why, "too_many_jokers", without(cards, naturals))
    if not one_rank:
        return _run_fault(cards, naturals, rules)
    if len(cards) > rules.suits:
        most = say_pieces(rules.pieces, rules.suits)
        return Fault(say("a set has at most {pieces}", pieces=most), "too_long", cards)
    twice = Counter(naturals).most_common(1)[0][0]
    suit = say_suit(rules.pieces, twice.suit)
    why = say("a set cannot repeat a colour, and this one has {colour} twice", colour=suit)
    if are_cards:
        why = say("a set cannot repeat a suit, and this one has {suit} twice", suit=suit)
    return Fault(why, "repeated_suit", (twice, twice))


def _special_fault(cards: Sequence[Card], rules: Rules) -> Fault:
    naturals = [card for card in cards if not card.is_joker]
    is_like_a_set = len(set(naturals)) > 1 == len({card.rank for card in naturals})
    if MIRROR in cards:
        why = say("the two sides of a mirror joker must be the same, each a part of a run or a set")
        if others := [card for card in without(cards, [MIRROR]) if card in (MIRROR, CHANGE)]:
            why = say("a mirror joker cannot lie with a {joker}", joker=say_card(others[0]))
        return Fault(why, "mirror_joker", [MIRROR, *others])
    if CHANGE in cards:
        why = say("the numbers must follow on, and a colour-change joker stands for one of them")
        in_one_colour = [c if c.is_joker else card_of("tiles", 0, c.rank) for c in cards]
        if is_like_a_set:
            why = say("a colour-change joker goes in runs only")
        elif is_meld([rules.joker if card == CHANGE else card for card in in_one_colour], rules):
            why = say("a run must change its colour at a colour-change joker, and nowhere else")
        return Fault(why, "change_joker", [CHANGE])
    as_two = [*(card for card in cards if card != DOUBLE), *[rules.joker] * 2 * cards.count(DOUBLE)]
    if (fault := meld_fault(as_two, rules)) and fault.code != "too_long":
        return Fault(fault, fault.code, [card for card in cards if card in (*fault.cards, DOUBLE)])
    why = say("a double joker stands for two numbers in a row, and this run has no such place")
    if is_like_a_set:
        why = say("a double joker stands for two missing colours, and this set has no room for two")
    return Fault(why, "double_joker", [DOUBLE])


def _odd_ones(naturals: list[Card]) -> Meld:
    """The cards outside the largest group of one suit or one rank."""
    groups = [[c for c in naturals if c.suit == card.suit] for card in naturals]
    groups += [[c for c in naturals if c.rank == card.rank] for card in naturals]
    largest = max(groups, key=len)
    return without(naturals, largest if len(largest) > 1 else ())


def _run_fault(cards: Sequence[Card], naturals: list[Card], rules: Rules) -> Fault:
    length, (card, copies) = len(cards), Counter(naturals).most_common(1)[0]
    if copies > 1 and (rules.ace != "wrap" or length <= rules.ranks):
        why = say("the run has the {card} twice", card=say_card(card))
        return Fault(why, "repeated_rank", (card, card))
    if not run_starts(length, rules):
        most = say_pieces(rules.pieces, rules.ranks)
        return Fault(say("a run has at most {pieces}", pieces=most), "too_long", cards)
    suit, ranks = card.suit, rules.ranks
    if any(not without(naturals, run_from(suit, s + 1, length, rules)) for s in range(ranks)):
        corner = run_from(suit, ranks, 3, rules)
        names = dict(zip(("top", "ace", "two"), map(say_card, corner), strict=True))
        why = say("a run cannot loop from {top} through {ace} to {two}", **names)
        if rules.ace == "high":
            why = say("a run cannot go on from {ace} to {two}", **names)
            corner = corner[1:]
        elif rules.ace == "low":
            why, corner = say("a run cannot go on from {top} to {ace}", **names), corner[:2]
        return Fault(why, "loops", [card for card in corner if card in cards] or cards)
    spans = (
        run_from(suit, start, longer, rules)
        for longer in range(length + 1, length + ranks * rules.copies)
        for start in run_starts(longer, rules)
    )
    gaps = without(next(span for span in spans if not without(naturals, span)), naturals)
    missing = listed(map(say_card, gaps))
    why = say("the run has a gap at {cards}", cards=missing)
    if len(gaps) > 3:
        why = say("the run has gaps")
    elif length > len(naturals):
        why = say("the run has a gap at {cards}, and too few jokers to fill it", cards=missing)
    return Fault(why, "gap", cards)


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


def opening_melds(position: Position, table: Sequence[Meld]) -> Table:
    """The melds of an opening that has led to this table, or of one that falls short."""
    rules, melds = position.rules, melds_from_hand(position, table)
    if rules.manipulate_after_opening and not is_opening(melds, rules):
        return tuple(arrange(m, rules) for m in best_opening(cards_played(position, table), rules))
    return melds


def opening_points(position: Position, table: Sequence[Meld]) -> int:
    """The points so far of an opening that has led to this table."""
    rules, melds = position.rules, opening_melds(position, table)
    return opening_worth(melds, rules) or sum(meld_points(meld, rules) for meld in melds)


def play_fault(position: Position, table: Sequence[Meld]) -> Fault | None:
    """Why a turn may not end with this table; None if it is a legal play."""
    rules = position.rules
    before, after = cards_in(position.entries), cards_in(table)
    played = without(after, before)
    if len(before) + len(played) > len(after):
        gone = without(before, after)
        why = say("the {card} must stay on the table", card=say_card(gone[0]))
        return Fault(why, "left_the_table", gone)
    if foreign := without(played, position.hand):
        why = say("the {card} is not in the hand", card=say_card(foreign[0]))
        return Fault(why, "not_in_hand", foreign)
    for meld in table:
        if fault := meld_fault(meld, rules):
            name = say_cards(meld) if meld else say("an empty place")
            why = say("{meld} is not a run or a set: {fault}", meld=name, fault=fault)
            return Fault(why, fault.code, fault.cards, meld)
    if not played:
        why = say("play at least one {piece} from the hand", piece=say_piece(rules.pieces))
        return Fault(why, "nothing_played")
    if position.must_open:
        return _opening_fault(position, table) or joker_fault(position, table)
    if rules.max_play and len(played) > rules.max_play:
        why = say(
            "a turn may play at most {pieces}, and this plays {played}",
            pieces=say_pieces(rules.pieces, rules.max_play),
            played=len(played),
        )
        return Fault(why, "over_the_cap", played)
    return joker_fault(position, table)


def joker_fault(position: Position, table: Sequence[Meld]) -> Fault | None:
    """Which rule for table jokers this table of melds breaks; None if it breaks none."""
    rules = position.rules
    if (meld := misused_meld(position, table)) is None:
        return None
    joker = say("the joker in {meld}", meld=say_cards(meld))
    if cards_in(position.table).count(rules.joker) == 1:
        joker = say("this joker")
    elif meld.count(rules.joker) > 1:
        joker = say("a joker in {meld}", meld=say_cards(meld))
    if not position.may_manipulate:
        why = say(
            "an opening is new runs or sets from the hand alone, so leave {joker} where it is",
            joker=joker,
        )
        return Fault(why, "opening_uses_table", [rules.joker], meld)
    cards, piece = (
        in_order(set(cards_in(stands_for(meld, rules).values()))),
        say_piece(rules.pieces),
    )
    meant = say("the {piece} that its place gives it", piece=piece)
    needed = say("that {piece}", piece=piece)
    if len(cards) <= rules.suits + 2:
        meant, needed = listed(map(say_card, cards), "or"), listed(map(_one, cards), "or")
    if pair := both_suits(meld, rules):
        both = listed(map(_one, pair))
        needed = (
            say("both {cards}", cards=both) if len(pair) == 2 else say("two of {cards}", cards=both)
        )
    source = say("from your rack") if rules.pieces == "tiles" else say("from your hand")
    if rules.replace_from == "anywhere":
        source = say("{from_hand}, or from a meld without a joker,", from_hand=source)
    stands = say("{joker} stands for {meant}.", joker=joker, meant=meant)
    if is_locked(meld, rules):
        stands = say(
            "{joker} stands for {meant}, and its meld is locked.", joker=joker, meant=meant
        )
    why = sentences(
        stands, say("Replace it with {needed} {source} first", needed=needed, source=source)
    )
    return Fault(
        why, "locked_joker" if is_locked(meld, rules) else "bound_joker", [rules.joker], meld
    )


def _one(card: Card) -> str:
    is_tile = card.pieces == "tiles"
    if COLOUR_LETTERS[card.suit] == "o" if is_tile else card.rank in (1, 8):
        return say("an {card}", card=say_card(card))
    return say("a {card}", card=say_card(card))


def _opening_fault(position: Position, table: Sequence[Meld]) -> Fault | None:
    needed = position.rules.opening_points
    if not position.may_manipulate and (lost := new_melds(position, table)[1]):
        why = say(
            "an opening is new runs or sets from the hand alone, so leave {meld} as it is",
            meld=say_cards(lost[0]),
        )
        return Fault(why, "opening_uses_table", lost[0], lost[0])
    rules, melds = position.rules, opening_melds(position, table)
    jokers = [card for card in cards_played(position, table) if card.is_joker]
    if is_opening(melds, rules):
        return None
    if jokers and not rules.opening_jokers and not rules.manipulate_after_opening:
        return Fault(say("an opening may hold no joker"), "joker_in_opening", jokers)
    if opening_worth(melds, rules) is None:
        why = say("an opening needs a run from the hand alone")
        if jokers and not rules.opening_jokers:
            why = say("an opening needs a run from the hand alone, with no joker")
        return Fault(why, "opening_needs_run", cards_played(position, table))
    if (points := opening_points(position, table)) < needed:
        why = say(
            "an opening needs {points} in runs or sets from the hand alone, and this has {has}",
            points=say_points(needed),
            has=points,
        )
        if jokers and not rules.opening_jokers:
            why = say("{fault}; melds with a joker do not count", fault=why)
        return Fault(why, "opening_too_small", cards_played(position, table))
    return None


def check_play(position: Position, table: Sequence[Meld]) -> tuple[Card, ...]:
    """The cards played to reach this table. Raises `IllegalPlayError` if that is no legal play."""
    if fault := play_fault(position, table):
        raise IllegalPlayError(fault)
    return cards_played(position, table)
