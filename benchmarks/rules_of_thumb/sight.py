"""A seat's view as heaps of card codes, and guesses at the cards that it does not show."""

from functools import cached_property
from random import Random
from typing import NamedTuple

from analyzer.game.view import View
from analyzer.model.cards import cards_in
from analyzer.players.plays import ONE, largest_play, minus
from analyzer.solver.sweep.counting import Judge, codes

EFFORT = 10_000  # questions to the judge for one move, under the presets
_TRIES = 8  # at a hand that fits, before settling for one whose cards fit one by one


class Clue(NamedTuple):
    """What a player's last turn suggests: some of their cards had no play on that table."""

    table: bytes
    stuck: int  # how many cards
    candidates: bytes  # the unseen cards that could not be played there alone


class Sight:
    def __init__(self, view: View) -> None:
        self.view, self.rules, self.seat = view, view.rules, view.seat
        self.judge = Judge(view.rules, view.table)
        self.random = Random(f"expert 0 {len(view.history)}")
        self.table = self.judge.table
        self.hand = self.judge.by_value(codes(view.hand))
        self.opened = [opened or not view.rules.opening_points for opened in view.opened]
        seats = len(view.hand_sizes)
        self.others = [(view.seat + step) % seats for step in range(1, seats)]  # in turn order

    @property
    def effort(self) -> int:
        """Less where each question is harder."""
        rules = self.rules
        many_cards = rules.copies > 2 or rules.jokers > 2
        return EFFORT >> 2 * (many_cards + (rules.jokers > 0 and rules.ace != "low"))

    @cached_property
    def unseen(self) -> bytes:
        return minus(codes(self.rules.deck), self.table + self.hand)

    @cached_property
    def largest_play(self) -> bytes:
        return largest_play(self.judge, self.table, self.hand, self.opened[self.seat])

    @property
    def table_is_large(self) -> bool:
        """From about here on, most cards have a place, and the round may end at any turn."""
        return 4 * len(self.table) >= len(self.rules.deck)

    def guess(self) -> tuple[list[bytes], list[int]]:
        """Hands by seat and a stock, dealt at random but in keeping with the clues."""
        hands, left = [self.hand] * len(self.opened), self.unseen
        for seat in self.others:
            hands[seat] = self._stuck_cards(self.clues[seat], left)
            left = minus(left, hands[seat])
        stock = list(left)
        self.random.shuffle(stock)
        for seat in self.others:
            hands[seat] += bytes(stock.pop() for _ in range(len(hands[seat]), self.sizes[seat]))
        return hands, stock

    @property
    def sizes(self) -> tuple[int, ...]:
        return self.view.hand_sizes

    @cached_property
    def clues(self) -> dict[int, Clue | None]:
        return {seat: self._clue(seat) for seat in self.others}

    def _clue(self, seat: int) -> Clue | None:
        if not self.view.opened[seat]:
            return None
        events = [event for event in self.view.history if event.seat == seat]
        if not events:  # a position without its history: they have just had a turn
            table, drawn = self.table, int(self.rules.draw == "one" and self.view.stock_size > 0)
        else:
            last, plays = events[-1], sum(event.kind == "play" for event in events)
            just_opened = last.kind == "play" and plays == 1 and self.rules.opening_points
            if just_opened or last.kind in ("timeout", "penalty"):
                return None
            table, drawn = codes(cards_in(last.table)), last.drawn
        fits = {code: self.judge.can_play(table, ONE[code]) for code in dict.fromkeys(self.unseen)}
        candidates = bytes(code for code in self.unseen if not fits[code])
        return Clue(table, self.sizes[seat] - drawn, candidates)

    def _stuck_cards(self, clue: Clue | None, left: bytes) -> bytes:
        if clue is None:
            return b""
        pool = clue.candidates
        if len(left) < len(self.unseen):
            pool = bytes(code for code in left if code in pool)
        if len(pool) < clue.stuck:  # so they are holding cards back
            return b""
        for _ in range(_TRIES):
            cards = bytes(self.random.sample(pool, clue.stuck))
            if len(cards) < 2 or not self.judge.can_play(clue.table, cards):
                break
        return cards
