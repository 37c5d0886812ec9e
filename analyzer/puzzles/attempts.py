"""What an answer or a hint does to a visitor's rating, streak, rush and misses."""

from msgspec import Struct

from analyzer.explain.verdict import Verdict
from analyzer.language import capitalized, listed, say, sentences
from analyzer.model.errors import RummyError
from analyzer.puzzles import library
from analyzer.puzzles.links import link_of
from analyzer.puzzles.progress import Result, puzzle_id
from analyzer.puzzles.puzzle import Puzzle
from analyzer.puzzles.rating import estimate
from analyzer.puzzles.standing import daily_standing, marked_title, rating_standing
from analyzer.puzzles.tasks import Ticket
from analyzer.puzzles.themes import THEME_NAMES
from analyzer.puzzles.training import INTERVALS, Training, day_of

_DAY = 86_400
_SETTLED = 150  # the deviation below which a puzzle's rating is more than an estimate


class Outcome(Struct, kw_only=True):
    """`analyze` is the query of the Analyze page, once that has nothing left to give away."""

    is_right: bool = False
    text: str = ""
    about: str = ""
    title: str = ""
    standing: str = ""
    analyze: dict[str, str] | None = None


def after_help(ticket: Ticket, puzzle: Puzzle, mine: Training, now: float) -> Outcome:
    """A hint counts as a miss at once, so that walking away from it saves no rating."""
    outcome = Outcome(analyze=link_of(puzzle))
    if ticket.occasion != "retry":
        try:
            if change := mine.note_hint(puzzle, now, _is_rated(ticket, puzzle)):
                outcome.text = sentences(say("A hint counts as a loss."), _rating(mine, change))
            _note_standing(outcome, ticket, puzzle, mine, now)
        except RummyError as error:
            outcome.text = _not_saved(error)
    return outcome


def after_answer(
    ticket: Ticket, puzzle: Puzzle, verdict: Verdict, mine: Training, now: float
) -> Outcome:
    outcome = Outcome(is_right=verdict.is_best, text=verdict.text)
    try:
        if ticket.occasion == "rush":
            outcome.text = _in_rush(ticket, puzzle, verdict.is_best, mine, now)
            return outcome
        if verdict.is_best:
            outcome.analyze, outcome.about = link_of(puzzle), library.note_of(puzzle)
        if ticket.occasion != "retry":
            _record(outcome, ticket, puzzle, mine, now)
    except RummyError as error:
        outcome.text = sentences(verdict.text, _not_saved(error))
    return outcome


def _record(outcome: Outcome, ticket: Ticket, puzzle: Puzzle, mine: Training, now: float) -> None:
    # A reload is the same attempt. Once the miss that a hint made is due, a new one begins.
    is_daily, is_rated = _is_daily(ticket, puzzle, now), _is_rated(ticket, puzzle)
    helped = mine.was_helped(puzzle, min(ticket.opened, now) - (_DAY if is_daily else INTERVALS[0]))
    if change := mine.answer(puzzle, outcome.is_right, now, is_rated, helped):
        outcome.text = sentences(outcome.text, _rating(mine, change))
    if outcome.is_right and is_daily and helped:
        outcome.text = sentences(outcome.text, say("With help, it does not count for the streak."))
    elif outcome.is_right and is_daily and ticket.day:
        mine.solved_daily(ticket.day)
    if outcome.is_right:
        outcome.about = sentences(
            outcome.about, _themes(puzzle), _level(puzzle, mine) if is_rated else ""
        )
    _note_standing(outcome, ticket, puzzle, mine, now)


def _in_rush(ticket: Ticket, puzzle: Puzzle, is_right: bool, mine: Training, now: float) -> str:
    rush = next(reversed(mine.rushes()), None)
    if rush is None or not rush.seconds_left(now):
        return say("The time was up before that answer.")
    if ticket.number == rush.solved + rush.failed and puzzle is library.rush_puzzle(
        rush.game, rush.started, ticket.number
    ):
        mine.answer_in_rush(rush, is_right, now)
        mine.record(puzzle, Result.SOLVED if is_right else Result.TRIED)
        if not is_right:
            mine.add_miss(puzzle, now)
    if is_right:
        return say("Your last answer was right.")
    return say("Your last answer was wrong. That puzzle is now under Misses.")


def _is_rated(ticket: Ticket, puzzle: Puzzle) -> bool:
    return ticket.occasion in ("rated", "daily") and puzzle_id(puzzle) in library.by_id()


def _is_daily(ticket: Ticket, puzzle: Puzzle, now: float) -> bool:
    """The visitor's day may be a day off the server's, and may have ended since they began."""
    day = ticket.day
    return bool(day and -2 <= (day - day_of(now)).days <= 1 and puzzle is library.daily(day))


def _note_standing(
    outcome: Outcome, ticket: Ticket, puzzle: Puzzle, mine: Training, now: float
) -> None:
    outcome.title = marked_title(puzzle, mine.results())
    if ticket.day and _is_daily(ticket, puzzle, now):
        outcome.standing = daily_standing(mine, ticket.day)
    elif ticket.occasion == "rated":
        outcome.standing = rating_standing(mine)


def _rating(mine: Training, change: float) -> str:
    after = round(mine.rating())
    moved = format(after - round(mine.rating() - change), "+")
    return say("Rating {rating} ({change}).", rating=after, change=moved)


def _themes(puzzle: Puzzle) -> str:
    names = listed((THEME_NAMES[theme] for theme in puzzle.themes), ",")
    return say("Themes: {themes}.", themes=names) if puzzle.themes else ""


def _level(puzzle: Puzzle, mine: Training) -> str:
    rating = mine.puzzle_ratings().get(puzzle_id(puzzle)) or estimate(puzzle)
    if rating.deviation > _SETTLED:
        return say("This puzzle is rated about {rating}.", rating=round(rating.value / 10) * 10)
    return say("This puzzle is rated {rating}.", rating=round(rating.value))


def _not_saved(error: RummyError) -> str:
    return capitalized(say("{problem}.", problem=str(error)))
