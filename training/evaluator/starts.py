"""Where a round starts: at a deal, or in a made-up position such as people type into Analyze."""

from dataclasses import replace
from random import Random

from analyzer.game.deal import deal
from analyzer.game.state import State
from analyzer.model.rules import Rules
from analyzer.players.plays import ONE, largest_play, minus
from analyzer.solver.sweep.counting import Judge, codes

_MADE_UP = 0.25  # of the rounds
_SIZES = (1, 1, 1, 2, 2, 3, 4, 5, 7, 10, 14)  # of the other hands
_STUCK = 0.85  # of the other players; they have just played all that they could


def random_start(rules: Rules, seats: int, random: Random) -> State:
    dealt = replace(deal(rules, seats, random.getrandbits(32)), first=0).start(rules, seats)
    return _made_up(dealt, random) if random.random() < _MADE_UP else dealt


def _made_up(dealt: State, random: Random) -> State:
    """Any table with any hands, and no earlier moves. The table is one heap."""
    judge, seats = Judge(replace(dealt.rules, max_play=None)), len(dealt.hands)
    deck = _shuffled(codes(dealt.rules.deck), random)
    at_hand = deck[: random.randint(len(deck) // 8, len(deck) * 2 // 3)]
    table = largest_play(judge, b"", at_hand, True)
    left = _shuffled(minus(deck, table), random)
    most, usual, hands = len(left) // (seats + 1), random.choice(_SIZES), []
    for seat in range(seats):
        size = random.choice([usual, random.choice(_SIZES)]) if seat else random.randint(2, 22)
        is_stuck, hand = seat and random.random() < _STUCK, b""
        for card in map(ONE.__getitem__, left):
            if len(hand) < min(size, most):
                hand += b"" if is_stuck and judge.can_play(table, hand + card) else card
        hands.append(hand or left[:1])
        left = minus(left, hands[-1])
    return replace(
        dealt,
        table=(judge.cards(table),) if table else (),
        hands=tuple(map(judge.cards, hands)),
        stock=judge.cards(_shuffled(left, random)),
        opened=(bool(table) and random.random() < 0.85, *[bool(table)] * (seats - 1)),
    )


def _shuffled(heap: bytes, random: Random) -> bytes:
    return bytes(random.sample(heap, len(heap)))
