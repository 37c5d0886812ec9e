"""What a player would call the melds and the loose pieces of a table."""

from analyzer.language import listed, say
from analyzer.model.cards import MIRROR, Card, Meld, Table
from analyzer.model.melds import read_meld
from analyzer.model.notation.speech import (
    say_card,
    say_cards,
    say_rank,
    say_run,
    say_some,
)
from analyzer.model.rules import Rules


def name_slot(table: Table, slot: int, rules: Rules) -> str:
    """A name that nothing else on the table has: "red 4–8", "the nines", "the second red 1–3"."""
    cards = table[slot]
    name = _name(cards, rules)
    twins = [at for at, other in enumerate(table) if other and _name(other, rules) == name]
    if len(twins) == 1 or len(cards) == 1:
        return name
    others = {card for at in twins if at != slot for card in table[at]}
    if _is_of_one_rank(cards) and [len(table[at]) for at in twins].count(len(cards)) == 1:
        ranks = say_rank(_naturals(cards)[0])
        return {
            2: say("the pair of {ranks}", ranks=ranks),
            3: say("the three {ranks}", ranks=ranks),
            4: say("the four {ranks}", ranks=ranks),
        }.get(len(cards), say("the {count} {ranks}", count=len(cards), ranks=ranks))
    if own := [card for card in cards if card not in others]:
        if is_pile(cards, rules):
            return _name_pile(cards, own[0])
        if _is_of_one_rank(cards):
            return say("{meld} that have the {card}", meld=name, card=say_card(own[0]))
        return say("{meld} with the {card}", meld=name, card=say_card(own[0]))
    bare = say_rank(_naturals(cards)[0]) if _is_of_one_rank(cards) else name
    if is_pile(cards, rules):
        bare = say("row that has the {card}", card=say_card((_naturals(cards) or cards)[0]))
    ordinals = (
        say("the first {meld}", meld=bare),
        say("the second {meld}", meld=bare),
        say("the third {meld}", meld=bare),
        say("the fourth {meld}", meld=bare),
    )
    return ordinals[twins.index(slot)] if twins.index(slot) < len(ordinals) else name


def _naturals(cards: Meld) -> Meld:
    return tuple(card for card in cards if not card.is_joker)


def _is_of_one_rank(cards: Meld) -> bool:
    naturals = _naturals(cards)
    return len(naturals) > 1 and len({card.rank for card in naturals}) == 1 and MIRROR not in cards


def _as_run(cards: Meld, rules: Rules) -> Meld:
    """What these cards stand for, if they are a run or two neighbours."""
    if reading := read_meld(cards, rules):
        return reading.stands_for if reading.kind == "run" and _naturals(cards) else ()
    are_neighbours = len(cards) == 2 and cards[0].code + 1 == cards[1].code and cards[1].rank > 1
    return cards if are_neighbours else ()


def _name(cards: Meld, rules: Rules) -> str:
    naturals = _naturals(cards)
    if len(cards) == 1:
        return (
            say("the lone {card}", card=say_card(cards[0]))
            if cards[0] != rules.joker
            else say("the free joker")
        )
    if not naturals:
        return say("the jokers")
    if MIRROR in cards:
        return say("the mirror with the {card}", card=say_card(naturals[0]))
    if _is_of_one_rank(cards):
        return say("the {ranks}", ranks=say_rank(naturals[0]))
    if run := _as_run(cards, rules):
        return say_cards(run) if len(run) == 2 and rules.pieces == "cards" else say_run(run)
    return _name_pile(cards, naturals[0])


def _name_pile(cards: Meld, telling: Card) -> str:
    if len(cards) == 2:
        return say("the pair {cards}", cards=say_cards(cards))
    return say("the row that has the {card}", card=say_card(telling))


def is_pile(cards: Meld, rules: Rules) -> bool:
    """Whether these cards have no name as a run or by their rank."""
    return len(cards) > 1 and not (_is_of_one_rank(cards) or _as_run(cards, rules))


def name_in_order(cards: Meld) -> str:
    """Cards as they will lie in a run, so a joker is named in its place."""
    naturals = _naturals(cards)
    if len(naturals) == len(cards) or len(cards) == 1:
        return say_some(cards)
    if len({card.suit for card in naturals}) > 1:
        return listed(map(say_card, cards))
    words = [
        str(card.rank) if card.pieces == "tiles" and card in naturals[1:] else say_card(card)
        for card in cards
    ]
    return listed(words)
