"""What the page draws of the score pad. static/table/types.js has the same shapes."""

from msgspec import Struct

from analyzer.game.scoring import leader
from analyzer.model.errors import InputError
from analyzer.score_pad.changes import rules_named
from analyzer.score_pad.evening import Evening, NameRecord, records_of
from analyzer.score_pad.store import GONE, Evenings


class RoundScores(Struct):
    winner: int | None
    scores: tuple[int, ...]


class ScoreSheet(Struct):
    """An evening, with the scores of each of its rounds."""

    evening: Evening
    game: str
    noun: str
    scored: list[RoundScores]
    totals: tuple[int, ...]
    leader: int | None
    match_points: int | None


class EveningTitle(Struct):
    id: str
    started: float
    names: tuple[str, ...]


class Pad(Struct):
    """`sheet` is null until there is an evening. `evenings` are the visitor's, the latest first."""

    sheet: ScoreSheet | None
    is_own: bool
    evenings: list[EveningTitle]
    records: list[NameRecord]


def pad_of(evenings: Evenings, id: str = "") -> Pad:
    """With no id, the visitor's latest evening.

    Of another's pad it gives that evening and the records of its names, and nothing else.
    """
    own = evenings.own()
    if not id or any(evening.id == id for evening in own):
        shown = next((evening for evening in own if id in ("", evening.id)), None)
        titles = [EveningTitle(evening.id, evening.started, evening.names) for evening in own]
        return Pad(_sheet(shown) if shown else None, True, titles, records_of(own))
    theirs = evenings.kept_with(id)
    if not (shown := next((evening for evening in theirs if evening.id == id), None)):
        raise InputError(GONE)
    names = {name.casefold() for name in shown.names}
    records = [record for record in records_of(theirs) if record.name.casefold() in names]
    return Pad(_sheet(shown), False, [], records)


def _sheet(evening: Evening) -> ScoreSheet:
    rules, totals = rules_named(evening.rules, evening.house), evening.totals
    scored = [RoundScores(round.winner, round.scores) for round in evening.rounds]
    return ScoreSheet(
        evening, rules.title, rules.noun, scored, totals, leader(totals), rules.match_points
    )
