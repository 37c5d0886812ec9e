"""What each turn is worth to the seat to move, judged only by what that seat can see."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property, lru_cache
from random import Random
from statistics import fmean
from typing import NamedTuple

from analyzer.model.cards import JOKER_CODE
from analyzer.players.evaluator import inputs
from analyzer.players.evaluator.blocking import cheap_block, is_a_duel
from analyzer.players.evaluator.inputs import Adviser, Prospects, Row
from analyzer.players.evaluator.network import Weights, fitted_weights, values_of
from analyzer.players.evaluator.situation import Situation, result_of
from analyzer.players.plays import ONE, goes_out, minus
from analyzer.solver.sweep.marks import holds

POINTS_PER_WIN = 500  # so 1% of win chance weighs as much as 5 points of score
_GUESSES = 10  # at the other hands, once the stock is so low that they can be guessed

places = lru_cache(maxsize=256)(inputs.places)


class Value(NamedTuple):
    win_chance: float
    points: float  # expected in this round

    @property
    def worth(self) -> float:
        """The one number by which turns are ranked."""
        return self.win_chance + self.points / POINTS_PER_WIN


class Outlook:
    """Without the sweep the caller says how many cards are `stuck`, and no more is counted."""

    def __init__(
        self, situation: Situation, stuck: int | None = None, weights: Weights | None = None
    ) -> None:
        self.situation, self.judge, self.is_rough = situation, situation.judge, stuck is not None
        self.weights = fitted_weights() if weights is None else weights
        self.unseen, hand = situation.unseen(), situation.hand
        self.stuck = len(hand) - self.judge.most(situation.table, hand) if stuck is None else stuck
        self.can_open = situation.opened[situation.seat]
        self.known_stuck: dict[bytes, int] = {}  # a lone rival's after each play, without the sweep

    def values(self, plays: Sequence[bytes]) -> list[Value]:
        """For each of these plays. No cards is a draw or a pass."""
        self.can_open |= any(plays) or (
            not self.is_rough and self.judge.opening(self.situation.hand) > 0
        )
        found = {play: value for play in plays if (value := self.settled(play))}
        if open_ := [play for play in plays if play not in found]:
            chances, points = values_of([self.rows(play) for play in open_], self.weights)
            seat = self.situation.seat
            values = map(Value, chances[:, seat].tolist(), points[:, seat].tolist())
            found |= zip(open_, values, strict=True)
        return [found[play] for play in plays]

    def settled(self, play: bytes) -> Value | None:
        """The value of a turn that ends the round, or lets a known hand go out."""
        now, judge = self.situation, self.judge
        if len(play) == len(now.hand):
            held = sum(now.sizes) - len(play)
            return Value(1.0, judge.value(self.unseen) * held / len(self.unseen))
        if now.stock:
            return None
        if not play and now.passes + 1 == len(now.sizes):
            results = [result_of(judge, hands) for hands in self.guesses]
            return Value(*(fmean(result[part][now.seat] for result in results) for part in (0, 1)))
        if len(now.sizes) == 2 and self._lets_out(play):
            return Value(0.0, -judge.value(minus(now.hand, play)))
        return None

    def _lets_out(self, play: bytes) -> bool:
        now = self.situation
        opened = now.opened[now.others[0]]
        if self.is_rough:
            return self.known_stuck.get(play) == 0
        return goes_out(self.judge, now.table + play, self.unseen, opened)

    def rows(self, play: bytes) -> list[Row]:
        """What the network is told about the situation after this turn."""
        now, after = self.situation, self.situation.after(play)
        adviser = Adviser(now.seat, self.draw, after.stock < now.stock)
        fits = b"" if self.is_rough else places(now.rules, now.table)
        if play and not self.is_rough:
            fits = inputs.places(now.rules, after.table, fits)
        prospects = [
            self._own(play, adviser, fits) if seat == now.seat else self._rival(seat, play, fits)
            for seat in range(len(now.sizes))
        ]
        if self.is_rough:
            return inputs.rows_of(after, prospects, None, (), adviser)
        gains = [inputs.share_in(cards, fits) for cards in self._without_place]
        return inputs.rows_of(after, prospects, inputs.share_in(self.unseen, fits), gains, adviser)

    def _own(self, play: bytes, adviser: Adviser, fits: bytes) -> Prospects:
        judge, hand, stuck = self.judge, minus(self.situation.hand, play), self.stuck
        if play and not self.is_rough:  # the cards laid down may close other ways
            stuck = len(hand) - judge.most(self.situation.table + play, hand)
        own = inputs.prospects_of(hand, min(stuck, len(hand)), self.can_open, judge, fits)
        if not adviser.is_drawing:
            return own._replace(block=self._block_after(play))
        unseen = self.unseen
        return Prospects(
            {stuck + change: chance for change, chance in self.draw.items()} or own.stuck,
            own.can_open,
            own.jokers + unseen.count(JOKER_CODE) / len(unseen),
            own.value + judge.value(unseen) / len(unseen),
            own.singles + inputs.share_in(unseen, fits),
        )

    def _rival(self, seat: int, play: bytes, fits: bytes) -> Prospects | None:
        judge, table = self.judge, self.situation.table + play
        if self.is_rough:
            stuck = self.known_stuck.get(play)
            return (
                None if stuck is None else inputs.prospects_of(self.unseen, stuck, True, judge, b"")
            )
        guessed = []
        for hands in self.guesses:
            hand = hands[seat]
            can_open = self.situation.opened[seat] or judge.opening(hand) > 0
            stuck = len(hand) - judge.most(table, hand)
            guessed.append(inputs.prospects_of(hand, stuck, can_open, judge, fits))
        return inputs.mean_of(guessed)._replace(block=self._rivals_block) if guessed else None

    @cached_property
    def block(self) -> bytes:
        """In a duel, cheap cards to hold so that the rival cannot go out; else none."""
        now = self.situation
        if self.is_rough or not is_a_duel(now):
            return b""
        return cheap_block(self.judge, now.table, now.hand, self.unseen)

    def _block_after(self, play: bytes) -> int | None:
        now, judge, block = self.situation, self.judge, self.block
        if block and not holds(left := minus(now.hand, play), block):
            block = cheap_block(judge, now.table + play, left, self.unseen)
        return judge.value(block) if block else None

    @cached_property
    def _rivals_block(self) -> int | None:
        """No play changes it, since the table and the hand together stay the same."""
        now = self.situation
        block = is_a_duel(now) and cheap_block(self.judge, now.table, self.unseen, now.hand)
        return self.judge.value(block) if block else None

    @cached_property
    def outs(self) -> dict[int, int]:
        """For each unseen card, how many cards would be stuck with it in the hand."""
        now = self.situation
        if self.is_rough or (not now.stock and len(now.sizes) == 2):
            return {}
        size = len(now.hand) + 1
        return {
            code: size - self.judge.most(now.table, now.hand + ONE[code], size - self.stuck)
            for code in dict.fromkeys(self.unseen)
        }

    @cached_property
    def draw(self) -> dict[int, float]:
        changes = Counter(self.outs[code] - self.stuck for code in self.unseen if self.outs)
        return {change: count / len(self.unseen) for change, count in changes.items()}

    @cached_property
    def guesses(self) -> list[list[bytes]]:
        """Hands by seat, dealt at random from the unseen cards, once the stock is low."""
        now = self.situation
        if now.stock > len(now.sizes) + 2:
            return []
        random, cards, guesses = Random(self.unseen), bytearray(self.unseen), []
        for _ in range(_GUESSES if now.stock or len(now.sizes) > 2 else 1):
            random.shuffle(cards)
            hands, start = [now.hand] * len(now.sizes), 0
            for seat in now.others:
                hands[seat] = bytes(cards[start : start + now.sizes[seat]])
                start += now.sizes[seat]
            guesses.append(hands)
        return guesses

    @cached_property
    def _without_place(self) -> list[bytes]:
        """By seat, the unseen cards that did not fit the table after its last move."""
        now = self.situation
        return [
            b"" if seat == now.seat else self.unseen.translate(None, places(now.rules, each.table))
            for seat, each in enumerate(now.habits or ())
        ]
