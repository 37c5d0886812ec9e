"""Small made-up games for the tests."""

from random import Random

from analyzer.game.deal import Deal
from analyzer.game.game import Game
from analyzer.game.rounds import Round
from analyzer.game.seats import Seat
from analyzer.game.state import State
from analyzer.model.cards import cards_in, in_order, without
from analyzer.model.errors import InputError
from analyzer.model.notation.reading import parse_cards, parse_table
from analyzer.model.rules import PRESETS, Rules

HUMAN_AND_STRONG = (Seat("You"), Seat("Computer", "strong"))


def state_of(*hands, table="", stock="", rules="manipulation", opened=True, **house) -> State:
    rules = Rules.preset(rules, house)
    return State(
        rules=rules,
        table=parse_table(table, rules),
        hands=tuple(in_order(parse_cards(hand, rules)) for hand in hands),
        stock=parse_cards(stock, rules),
        opened=(opened,) * len(hands),
        seat=0,
    )


def stacked_game(*hands, table="", stock="", rules="manipulation", seats=None, **house) -> Game:
    """A game with these equal hands, and a stock that starts with these cards."""
    size = len(parse_cards(hands[0], Rules.preset(rules, house)))
    rules = Rules.preset(rules, {"hand_size": size, "starter_table": bool(table), **house})
    melds, top = parse_table(table, rules), parse_cards([*hands, stock], rules)
    deal = Deal(order=top + without(rules.deck, [*top, *cards_in(melds)]), table=melds)
    rounds = (Round.dealt(deal, rules, len(hands)),)
    return Game(rules=rules, seats=seats or HUMAN_AND_STRONG, seed=1, rounds=rounds)


def random_game(seed: int) -> Game:
    """Two to four computer players under random house rules."""
    random = Random(seed)
    while True:
        name = random.choice(list(PRESETS))
        house = {
            "copies": random.randint(1, 3),
            "jokers": random.randint(0, 4),
            "min_meld": random.choice([2, 3, 3, 3, 4]),
            "ace": random.choice(["low", "high_or_low", "wrap"]),
            "opening_points": random.choice([0, 0, 15, 30, 50]),
            "hand_size": random.randint(1, 12),
            "draw": random.choice(["one", "until_playable"]),
            "rounds": random.choice([1, 1, 2]),
        }
        for switch in ("distinct_suits", "manipulate_after_opening", "must_play", "starter_table"):
            house[switch] = random.random() < 0.5
        if PRESETS[name].pieces == "tiles":
            house |= {"suits": random.randint(2, 6), "ranks": random.randint(3, 15)}
        players = random.choices(["easy", "strong"], k=random.randint(2, 4))
        try:
            return Game.new(Rules.preset(name, house), [Seat(p, p) for p in players], seed)
        except InputError:
            continue  # the deck is too small for this table
