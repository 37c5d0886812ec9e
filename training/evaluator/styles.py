"""The ways of playing that the evaluator has to hold against."""

from functools import partial
from random import Random

from analyzer.players import hard
from analyzer.players.evaluator.situation import Situation
from analyzer.players.plays import (
    goes_out,
    largest_play,
    minus,
    single_cards,
    smallest_opening,
)
from training.evaluator.rounds import Style


def strong(now: Situation) -> bytes:
    opened = now.opened[now.seat]
    if goes_out(now.judge, now.table, now.hand, opened):
        return now.hand
    return largest_play(now.judge, now.table, now.hand, opened)


def _cannot_hold(now: Situation) -> bool:
    cap = now.rules.max_play
    return now.rules.must_play or not now.stock or bool(cap and len(now.hand) >= cap)


def _wins(now: Situation) -> bool:
    return goes_out(now.judge, now.table, now.hand, now.opened[now.seat])


def reserve(now: Situation) -> bytes:
    """As the level `hard`."""
    if _cannot_hold(now) or _wins(now):
        return strong(now)
    judge, hand = now.judge, now.hand
    most = judge.most(now.table, hand) if now.opened[now.seat] else judge.opening(hand)
    return hard.cards_to_play(now, most)


def hoarder(now: Situation) -> bytes:
    holds = now.stock and not now.rules.must_play and now.opened[now.seat]
    return b"" if holds and not _wins(now) else strong(now)


def _patient(random: Random, haste: float, now: Situation) -> bytes:
    """Opens late and small, and hoards. At an empty stock it gives little away, for a while."""
    judge, table, hand, seats = now.judge, now.table, now.hand, len(now.sizes)
    if now.rules.must_play or _wins(now) or (now.stock and _cannot_hold(now)):
        return strong(now)
    if not now.opened[now.seat]:
        stuck = len(hand) - judge.most(table, hand)
        waits = min(stuck, *now.sizes) > 5 and now.stock > 2 * seats
        return b"" if waits or not judge.opening(hand) else smallest_opening(judge, hand)
    if now.stock:
        return b""
    if seats > 2:  # the larger the table, the likelier that someone goes out, and points count
        singles = single_cards(judge, table, hand)
        must_move = now.passes == seats - 1 and len(hand) >= min(now.sizes)
        if random.random() < haste * (len(table) - 10) / 25 or (must_move and not singles):
            return strong(now)
        return singles[0] if singles and (must_move or random.random() < 0.65) else b""
    rival, opened = now.unseen(), now.opened[1 - now.seat]
    if now.passes and judge.value(hand) < judge.value(rival):
        return b""
    plays = [most := strong(now), *single_cards(judge, table, hand)]
    return next((play for play in plays if not goes_out(judge, table + play, rival, opened)), most)


def _learner(random: Random, sight: float, now: Situation) -> bytes:
    """Plays what it sees, as most people do: its own melds, and some cards that fit alone."""
    judge = now.judge
    if not now.opened[now.seat] or now.rules.must_play or random.random() < sight / 3:
        return strong(now)
    play = largest_play(judge, b"", now.hand, True)
    for card in single_cards(judge, now.table + play, minus(now.hand, play)):
        is_allowed = len(play) < (now.rules.max_play or len(now.hand))
        if is_allowed and random.random() < sight and judge.fits(now.table + play + card):
            play += card
    return play


def style_named(name: str, random: Random) -> Style:
    if name == "learner":
        return partial(_learner, random, random.uniform(0.2, 0.9))
    if name == "patient":
        return partial(_patient, random, random.uniform(0.3, 1.2))
    return {"strong": strong, "hard": reserve, "hoarder": hoarder}[name]
