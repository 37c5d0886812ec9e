"""Seeded random rules and positions for the property tests."""

from analyzer.model.cards import in_order, without
from analyzer.model.melds import arrange, is_meld
from analyzer.model.position import Position
from analyzer.model.rules import Rules
from analyzer.model.runs import run_from, run_starts

GAMES = ("manipulation", "rummikub", "machiavelli")


def random_rules(rng):
    """A preset, a preset with jokers, or a small deck where anything may differ."""
    name = rng.choice(GAMES)
    kind = rng.random()
    if kind < 0.2:
        return Rules.preset(name)
    house = {
        "copies": rng.randint(1, 4),
        "jokers": rng.randint(0, 4),
        "min_meld": rng.choice([2, 3, 3, 3, 3, 4, 5, 6]),
        "ace": rng.choice(["low", "high_or_low", "wrap"]),
        "distinct_suits": rng.random() < 0.6,
        "opening_points": rng.choice([0, 5, 12, 20, 30]),
        "manipulate_after_opening": rng.random() < 0.5,
    }
    if kind < 0.4:
        return Rules.preset(name, house)
    house |= {"suits": rng.choice([2, 3, 4, 4, 5, 6, 8]), "ranks": rng.randint(2, 8)}
    return Rules.preset("rummikub", house)


def strict_rules(rng, rules):
    """These rules with jokers, and with any of the keys that restrict a turn."""
    house = {
        "jokers": rng.choice([2, 2, 3, 4]),
        "joker_moves": rng.choice(["free", "replace", "replace", "locked", "locked"]),
        "replace_from": rng.choice(["anywhere", "hand"]),
        "replace_both_suits": rules.suits == 4 and rng.random() < 0.3,
        "jokers_per_meld": rng.choice([None, None, None, 1, 1, 2]),
        "max_play": rng.choice([None, None, None, rules.min_meld, rules.min_meld + 2]),
        "joker_value": rng.choice([0, 30, 50]),
        "ace_value": rng.choice([1, 15]),
        "court_value": rng.choice([None, 10]),
    }
    return rules.with_house(house)


def random_position(rng, rules, melds=None, hand=None, wild=0.04):
    """A legal table and a hand. Small positions crowd into a few ranks, so that cards meet."""
    melds = rng.randint(0, 14) if melds is None else melds
    hand = rng.randint(1, 18) if hand is None else hand
    width = min(rules.ranks, max(rules.min_meld, rng.randint(3, 5) + melds))
    low = rng.randrange(rules.ranks)
    ranks = [(low + step) % rules.ranks + 1 for step in range(width)]
    stock, table = rules.deck, []
    for _ in range(melds * 6):
        meld = _random_meld(rng, rules, ranks, wild)
        if len(table) < melds and is_meld(meld, rules) and not without(meld, stock):
            table.append(arrange(meld, rules))
            stock = without(stock, meld)
    near = [card for card in stock if card.is_joker or card.rank in ranks or rng.random() < 0.1]
    held = rng.sample(near, min(hand, len(near)))
    return Position(rules=rules, table=tuple(table), hand=in_order(held), opened=rng.random() < 0.7)


def _random_meld(rng, rules, ranks, wild):
    size, rank = rules.min_meld + rng.choice([0, 0, 0, 1, 1, 2, 4]), rng.choice(ranks)
    if rng.random() < 0.5 and rank in run_starts(size, rules):
        cards = run_from(rng.randrange(rules.suits), rank, size, rules)
    else:
        faces = rules.faces[rank - 1 :: rules.ranks] * (1 if rules.distinct_suits else 2)
        cards = rng.sample(faces, min(size, rules.suits))
    return tuple(rules.joker if rng.random() < wild * rules.jokers else card for card in cards)
