"""An evening's score sheet, and each name's record over several."""

import csv
import io
import re
from collections.abc import Iterable

from msgspec import Struct

from analyzer.game.scoring import leader, round_scores, round_winner
from analyzer.language import say, translate

# A spreadsheet takes these for the start of a formula. It may part cells at a semicolon too.
_BEFORE_A_FORMULA = re.compile(r'(^|[;,])(?=[\s"]*[=+\-@＝＋－＠])')


class Rack(Struct, frozen=True):
    """What a player was left with. `cards` is empty if only their total was given."""

    points: int = 0
    cards: str = ""


class PadRound(Struct, frozen=True):
    """`went_out` is a seat, or null for a blocked round."""

    id: str
    went_out: int | None
    racks: tuple[Rack, ...]

    @property
    def winner(self) -> int | None:
        return round_winner([rack.points for rack in self.racks], self.went_out)

    @property
    def scores(self) -> tuple[int, ...]:
        return round_scores([rack.points for rack in self.racks], self.winner)


class Evening(Struct, frozen=True):
    """As it is saved. `house` is written as in a link, and `started` is in Unix seconds."""

    id: str
    started: float
    names: tuple[str, ...]
    rules: str
    house: str
    rounds: tuple[PadRound, ...] = ()

    @property
    def totals(self) -> tuple[int, ...]:
        scores = [round.scores for round in self.rounds]
        return tuple(sum(each[seat] for each in scores) for seat in range(len(self.names)))

    def to_csv(self, language: str) -> str:
        """A column for each name, and a row for each round and for the totals."""
        names = [_BEFORE_A_FORMULA.sub(r"\1'", name) for name in self.names]
        writer = csv.writer(text := io.StringIO())
        writer.writerow([translate(say("Round"), language), *names])
        writer.writerows([number, *round.scores] for number, round in enumerate(self.rounds, 1))
        writer.writerow([translate(say("Total"), language), *self.totals])
        return text.getvalue()


class NameRecord(Struct):
    name: str
    evenings: int = 0
    evenings_won: int = 0
    rounds: int = 0
    rounds_won: int = 0
    points: int = 0


def records_of(evenings: Iterable[Evening]) -> list[NameRecord]:
    """The most points first. "ada" and "Ada" are one name. An evening needs a round to count."""
    records: dict[str, NameRecord] = {}
    for evening in evenings:
        totals, winners = evening.totals, [round.winner for round in evening.rounds]
        for seat, name in enumerate(evening.names if evening.rounds else ()):
            record = records.setdefault(name.casefold(), NameRecord(name))
            record.evenings += 1
            record.evenings_won += leader(totals) == seat
            record.rounds += len(winners)
            record.rounds_won += winners.count(seat)
            record.points += totals[seat]
    return sorted(records.values(), key=lambda record: -record.points)
