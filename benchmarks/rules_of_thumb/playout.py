"""A round played on in the expert's head, with everyone playing the most cards."""

from dataclasses import dataclass

from analyzer.players.plays import ONE, largest_play, minus
from analyzer.solver.sweep.counting import Judge

# A player's share of the chances is in proportion to size ** -SIZE_POWER * SIZE_FACTOR ** size,
# times WAIT_FACTOR for each player who moves first.
SIZE_POWER, SIZE_FACTOR, WAIT_FACTOR = 0.84, 0.96, 0.85


@dataclass(slots=True)
class Playout:
    judge: Judge
    table: bytes
    hands: list[bytes]
    opened: list[bool]
    stock: list[int]
    seat: int  # to move
    passes: int = 0

    @property
    def is_over(self) -> bool:
        return self.passes >= len(self.hands) or not all(self.hands)

    def end_turn(self, play: bytes) -> None:
        """With this play, or with a pass."""
        seat = self.seat
        if play:
            self.table += play
            self.hands[seat] = minus(self.hands[seat], play)
            self.opened[seat] = True
        self.passes = 0 if play else self.passes + 1
        self.seat = (seat + 1) % len(self.hands)

    def take_turn(self) -> None:
        seat, judge = self.seat, self.judge
        while not (play := largest_play(judge, self.table, self.hands[seat], self.opened[seat])):
            if not self.stock:
                break
            # Neighbours draw from opposite ends, so that playouts of one guess stay alike longer.
            self.hands[seat] += ONE[self.stock.pop(-(seat % 2))]
            if judge.rules.draw == "one":
                self.seat = (seat + 1) % len(self.hands)
                return
        self.end_turn(play)

    def play_on(self, turns: int | None = None) -> None:
        """For this many turns, or to the end."""
        while turns != 0 and not self.is_over:
            self.take_turn()
            turns = turns and turns - 1

    def chance(self, seat: int) -> float:
        """That this seat wins: certain once the round is over, and else judged by hand sizes."""
        seats = len(self.hands)
        if not all(self.hands):
            return float(not self.hands[seat])
        if self.is_over:
            points = self.points(seat)
            return 1.0 if points > 0 else 0.0 if points < 0 else 1 / seats
        shares = [
            share(len(hand), (other - self.seat) % seats) for other, hand in enumerate(self.hands)
        ]
        return shares[seat] / sum(shares)

    def points(self, seat: int) -> int:
        """What this seat scores for the finished round."""
        values = [self.judge.value(hand) for hand in self.hands]
        lowest = min(values)
        if values.count(lowest) > 1 and all(self.hands):
            return 0
        if self.hands[seat] and not all(self.hands):
            return -values[seat]
        return lowest - values[seat] or sum(values) - lowest * len(values)


def share(size: int, wait: int) -> float:
    return float(size**-SIZE_POWER * SIZE_FACTOR**size * WAIT_FACTOR**wait)
