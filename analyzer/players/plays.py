"""Choosing cards to play by asking only for counts.

Hands and tables are heaps of card codes (`counting.codes`). Counts are exact, so the cards
chosen are the same whether the sweep or CP-SAT does the counting.
"""

from collections.abc import Iterator

from analyzer.model.cards import JOKER_CODE
from analyzer.solver.sweep.counting import Judge
from analyzer.solver.sweep.marks import ONE as ONE
from analyzer.solver.sweep.marks import minus as minus


def goes_out(judge: Judge, table: bytes, hand: bytes, opened: bool) -> bool:
    if opened:
        allowed = len(hand) <= (judge.rules.max_play or len(hand))
        return allowed and judge.can_play(table, hand, len(hand))
    if judge.rules.manipulate_after_opening:
        return judge.opening(hand) > 0 and judge.can_play(table, hand, len(hand))
    return judge.opening(hand) == len(hand)


def largest_play(judge: Judge, table: bytes, hand: bytes, opened: bool) -> bytes:
    """A play of the most cards, preferring those late in the hand; empty if there is none."""
    if not opened:
        return _thinned(judge, hand, judge.opening(hand))
    count, play = judge.most(table, hand), b""
    if (cap := judge.rules.max_play) and count > cap:
        return judge.capped_play(table, hand, cap)
    for place in range(len(hand) - 1, -1, -1):
        wanted = count - len(play)
        if wanted <= 0 or wanted > place:
            return play + hand[: max(wanted, 0)]
        if judge.can_play(table + play + ONE[hand[place]], hand[:place], wanted - 1):
            play += ONE[hand[place]]
    return play


def smallest_opening(judge: Judge, hand: bytes) -> bytes:
    """An opening that can spare no card, without jokers and with high cards if it can be."""
    return _thinned(
        judge, bytes(sorted(judge.by_value(hand), key=lambda code: code != JOKER_CODE)), 1
    )


def _thinned(judge: Judge, hand: bytes, count: int) -> bytes:
    """Drop each card in turn if the rest still hold an opening of this many cards."""
    if not count:
        return b""
    for code in hand:
        rest = minus(hand, ONE[code])
        if len(rest) >= count and judge.opening(rest) >= count:
            hand = rest
    return hand


def single_cards(judge: Judge, table: bytes, hand: bytes) -> list[bytes]:
    """The plays of one card, the highest first."""
    cards = (ONE[code] for code in dict.fromkeys(reversed(judge.by_value(hand))))
    return [card for card in cards if judge.can_play(table, card)]


def small_plays(judge: Judge, table: bytes, hand: bytes) -> list[bytes]:
    """For each card a play that can spare no other; of those, the shortest."""
    plays: list[bytes] = []
    for code in dict.fromkeys(hand):
        heap, helpers = table + ONE[code], minus(hand, ONE[code])
        if not any(code in play for play in plays) and judge.can_play(heap, helpers, 0):
            plays.append(ONE[code] + judge.fewest_helpers(heap, helpers))
    return [play for play in plays if len(play) == min(map(len, plays))]


def every_play(judge: Judge, table: bytes, hand: bytes, opened: bool, stop: int) -> Iterator[bytes]:
    """Each choice of cards that can be played, until the judge has been asked `stop` questions."""
    cards, base = judge.by_value(hand)[::-1], table if opened else b""
    cap = judge.rules.max_play if opened else None

    def extend(play: bytes, first: int) -> Iterator[bytes]:
        for place in range(first, len(cards)):
            if judge.asked >= stop or len(play) == cap:
                return
            if place > first and cards[place] == cards[place - 1]:
                continue
            longer = play + ONE[cards[place]]
            if judge.can_play(base + longer, cards[place + 1 :], 0):
                if judge.fits(base + longer) if opened else judge.opening(longer) == len(longer):
                    yield longer
                yield from extend(longer, place + 1)

    if judge.can_play(table, hand) if opened else judge.opening(hand):
        yield from extend(b"", 0)
