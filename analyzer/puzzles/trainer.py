"""Which puzzle a visitor gets, in each way to train."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from functools import lru_cache
from random import Random
from typing import Any, Literal

from msgspec import Struct, field

from analyzer.language import say, say_n, sentences
from analyzer.model.errors import quote
from analyzer.model.rules import Rules
from analyzer.puzzles import library
from analyzer.puzzles.generate import generate
from analyzer.puzzles.progress import puzzle_id
from analyzer.puzzles.puzzle import Puzzle
from analyzer.puzzles.rating import Rating
from analyzer.puzzles.standing import daily_standing, marked_title, rating_standing, tried
from analyzer.puzzles.tasks import Occasion, Task, task_of
from analyzer.puzzles.themes import THEMES
from analyzer.puzzles.training import RUSH_SECONDS, Training, day_of
from analyzer.storage.errors import StoreError

_NEWCOMER = 15  # puzzles tried


class Wish(Struct, kw_only=True):
    """What the visitor asks for: the keys of the page's address, and what the browser knows."""

    mode: Literal["rated", "daily", "rush", "misses"] = "rated"
    puzzle: str = ""  # an id or a name
    theme: str = ""
    game: str = "manipulation"  # the one last chosen
    rules: str = ""  # with `house` and `number`: a puzzle made for a family's own rules
    house: str = ""
    number: str = "1"
    own: dict[str, Any] | None = None  # an uploaded puzzle
    skipped: list[str] = field(default_factory=list)  # ids
    today: date | None = None  # where the visitor is
    start: bool = False  # a rush
    lang: str = ""


class Page(Struct, kw_only=True):
    """A task, or else what to say in its place. `address` opens the same again."""

    address: dict[str, str]
    task: Task | None = None
    standing: str = ""
    game: str = ""
    lines: Sequence[str] = ()
    warning: str = ""
    seconds_left: float | None = None
    more_due: int = 0
    games: dict[str, str] = field(default_factory=dict)  # to choose a rush from, with titles


def page_for(wish: Wish, mine: Training, now: float, made: Puzzle | None = None) -> Page:
    """`made` is the puzzle for the wish's own rules, from `made_for`."""
    if wish.mode == "daily":
        return _daily(wish, mine, now)
    if wish.mode == "rush":
        return _rush(wish, mine, now)
    if wish.mode == "misses":
        return _misses(wish, mine, now)
    if wish.own is not None:
        return _page(Puzzle.from_keys(wish.own), "practice", mine, now, {"puzzle": "own"})
    if made:
        address = {"rules": wish.rules, "house": wish.house, "number": wish.number}
        return _page(made, "practice", mine, now, address)
    return _rated(wish, mine, now)


@lru_cache(maxsize=64)
def made_for(rules: Rules, title: str, number: int) -> Puzzle:
    """No bundled puzzle has a family's own rules, so those are made as they are asked for."""
    puzzle = next(generate(rules, seed=number, patience=10))
    return replace(puzzle, name=say("{game} no. {number}", game=title, number=number))


def _page(
    puzzle: Puzzle, occasion: Occasion, mine: Training, now: float, address: dict[str, str]
) -> Page:
    task = task_of(puzzle, occasion, now)
    task.title = marked_title(puzzle, tried(mine))
    return Page(
        address={key: value for key, value in address.items() if value},
        task=task,
        standing=rating_standing(mine) if occasion == "rated" else "",
        game=puzzle.position.rules.name,
    )


def _rated(wish: Wish, mine: Training, now: float) -> Page:
    theme = wish.theme if wish.theme in THEMES else ""
    if (named := library.bundled().get(wish.puzzle)) and library.title_of(named) != named.name:
        # The name that an old link has tells the theme, or that there is no play.
        return _page(named, "practice", mine, now, {"puzzle": named.name, "theme": theme})
    found = named or library.by_id().get(wish.puzzle)
    puzzle = found or _next(wish, theme, mine)
    page = _page(puzzle, "rated", mine, now, {"puzzle": puzzle_id(puzzle), "theme": theme})
    if wish.puzzle and not found:
        page.warning = say(
            "There is no puzzle {name}, so here is another.", name=quote(wish.puzzle)
        )
    return page


def _next(wish: Wish, theme: str, mine: Training) -> Puzzle:
    game, done = library.nearest_game(wish.game), tried(mine)
    seen = {*done, *wish.skipped}
    first = [p for p in library.first_puzzles(wish.game) if library.id_of(p.name) not in seen]
    if first and not theme and len(done) < len(library.FIRST_TABLES):
        return first[0]
    if theme == "no play":  # if all of them had none, there would be nothing to find out
        fit = library.matching(game, theme=Random().choice([theme, None]))
    else:
        games = [game, *library.games()]
        fit = next(filter(None, (library.matching(g, theme=theme or None) for g in games)))
    if not theme and len(done) < _NEWCOMER:
        fit = [p for p in fit if _is_gentle(p, len(done))] or fit
    try:
        rating, ratings = mine.rating(), mine.puzzle_ratings()
    except StoreError:
        rating, ratings = Rating().value, {}
    others = [puzzle for puzzle in fit if library.id_of(puzzle.name) not in wish.skipped[-1:]]
    return library.near(rating, others or fit, seen, ratings, Random())


def _is_gentle(puzzle: Puzzle, done: int) -> bool:
    """The table may grow by a meld with each puzzle done, and no other hand has to be read."""
    return not puzzle.rival and len(puzzle.position.table) <= max(
        done + 2, library.FIRST_TABLES[-1]
    )


def _daily(wish: Wish, mine: Training, now: float) -> Page:
    day = wish.today if wish.today and abs((wish.today - day_of(now)).days) <= 1 else day_of(now)
    task = task_of(puzzle := library.daily(day), "daily", now, day)
    task.title = marked_title(puzzle, tried(mine))
    return Page(address={"mode": "daily"}, task=task, standing=daily_standing(mine, day))


def _rush(wish: Wish, mine: Training, now: float) -> Page:
    page = Page(address={"mode": "rush"}, game=library.nearest_game(wish.game))
    if wish.start:
        mine.start_rush(page.game, now)
    rushes = mine.rushes()
    if rushes and (rush := rushes[-1]).seconds_left(now):
        number = rush.solved + rush.failed
        puzzle = library.rush_puzzle(rush.game, rush.started, number)
        page.task, page.seconds_left = (
            task_of(puzzle, "rush", now, None, number),
            rush.seconds_left(now),
        )
        page.standing = say(
            "{solved} solved · {missed} missed", solved=rush.solved, missed=rush.failed
        )
        return page
    lines = [
        say(
            "Solve as many as you can in {minutes} minutes. Each has one try and no hints.",
            minutes=RUSH_SECONDS // 60,
        )
    ]
    if rushes:
        lines.append(
            say(
                "Your last rush: {solved} solved and {missed} missed. Your best: {best}.",
                solved=rushes[-1].solved,
                missed=rushes[-1].failed,
                best=max(rush.solved for rush in rushes),
            )
        )
    page.lines, page.games = lines, {name: rules.title for name, rules in library.games().items()}
    return page


def _misses(wish: Wish, mine: Training, now: float) -> Page:
    misses = [(at, puzzle_id(puzzle), puzzle) for at, puzzle in mine.misses()]
    due = {id: puzzle for at, id, puzzle in misses if at <= now}
    fresh = [id for id in due if id not in wish.skipped]
    # An answer moves a miss on in the schedule, but a reload still finds it on the board.
    known = {id: puzzle for _, id, puzzle in misses}
    if id := wish.puzzle if wish.puzzle in known else next(iter(fresh), None):
        page = _page(known[id], "misses", mine, now, {"mode": "misses", "puzzle": id})
        page.more_due = len({*fresh} - {id})
        return page
    if due:
        state = say_n(
            "You left {count} miss for later.", "You left {count} misses for later.", len(due)
        )
    elif misses:
        state = sentences(say("Nothing is due."), _when(misses[0][0] - now))
    else:
        state = say("There is nothing here yet.")
    about = say(
        "Puzzles that you miss, and the lessons of your games once you have reviewed them, "
        "come back here at growing intervals."
    )
    return Page(address={"mode": "misses"}, lines=[state, about], more_due=len(due))


def _when(seconds: float) -> str:
    minutes, hours, days = (max(round(seconds / size), 1) for size in (60, 3600, 86_400))
    if minutes < 55:
        return say_n(
            "The next comes in {count} minute.", "The next comes in {count} minutes.", minutes
        )
    if hours < 22:
        return say_n("The next comes in {count} hour.", "The next comes in {count} hours.", hours)
    return say_n("The next comes in {count} day.", "The next comes in {count} days.", days)
