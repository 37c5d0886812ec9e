"""A puzzle as it is put to a player. Nothing here gives its answer away."""

from datetime import date
from typing import Any, Literal

from msgspec import Struct

from analyzer.game.rule_words import describe
from analyzer.language import listed, say, say_in, sentences
from analyzer.model.errors import InputError
from analyzer.model.notation.speech import say_cards, say_some
from analyzer.puzzles.library import by_id, title_of
from analyzer.puzzles.progress import puzzle_id
from analyzer.puzzles.puzzle import Puzzle
from analyzer.puzzles.solution import offers_draw

Occasion = Literal["rated", "practice", "daily", "rush", "misses", "retry"]
_TELLING_KEYS = ("name", "note", "source", "themes", "expect")


class Ticket(Struct, frozen=True):
    """Names one attempt. The browser sends it with every request, so the server keeps nothing."""

    occasion: Occasion
    keys: dict[str, Any]
    opened: float = 0  # seconds since 1970
    day: date | None = None  # of a daily puzzle
    number: int = 0  # in a rush

    def puzzle(self) -> Puzzle:
        check_playable(puzzle := Puzzle.from_keys(self.keys))
        is_own = puzzle.better is not None
        return puzzle if is_own else by_id().get(puzzle_id(puzzle), puzzle)


class Task(Struct):
    """`no_play` is the label of the answer that plays nothing."""

    ticket: Ticket
    id: str
    title: str
    text: str
    no_play: str
    has_hints: bool


def check_playable(puzzle: Puzzle) -> None:
    if not puzzle.position.hand:
        raise InputError(say("this puzzle has an empty hand, so there is nothing to solve"))


def task_of(
    puzzle: Puzzle, occasion: Occasion, now: float = 0, day: date | None = None, number: int = 0
) -> Task:
    check_playable(puzzle)
    keys, id = puzzle.to_keys(), puzzle_id(puzzle)
    if id in by_id() and puzzle.better is None:
        keys = {key: value for key, value in keys.items() if key not in _TELLING_KEYS}
    ticket = Ticket(occasion, keys, now, day, number)
    return Task(ticket, id, title_of(puzzle), _text(puzzle), _no_play(puzzle), occasion != "rush")


def _no_play(puzzle: Puzzle) -> str:
    if not offers_draw(puzzle):
        return say("There is no play")
    is_stock_empty = puzzle.others and sum(puzzle.others) >= len(puzzle.position.unseen)
    return say("Pass") if is_stock_empty else say_in("from the pool", "Draw")


def _text(puzzle: Puzzle) -> str:
    parts = [_goal(puzzle)]
    if puzzle.play:
        parts.append(say("Play {cards}.", cards=say_some(puzzle.play)))
    if puzzle.keep:
        parts.append(say("Keep {cards}.", cards=say_some(puzzle.keep)))
    parts += [say("Leave {meld} whole.", meld=say_cards(meld)) for meld in puzzle.leave]
    if puzzle.others and not puzzle.rival:
        parts.append(say("The other hands hold {sizes}.", sizes=listed(map(str, puzzle.others))))
    house = (sentences(rule, ".", gap="") for rule in describe(puzzle.position.rules))
    return sentences(*parts, *house)


def _goal(puzzle: Puzzle) -> str:
    if puzzle.rival:
        cards = say_some(puzzle.rival)
        if offers_draw(puzzle):
            return say("Keep the next player from going out with {cards}.", cards=cards)
        return say(
            "Make a play, but keep the next player from going out with {cards}.", cards=cards
        )
    if offers_draw(puzzle) and puzzle.objective == "cards" and not puzzle.question.is_pinned:
        return say("Find your best turn: a play, or none.")
    aim = puzzle.position.rules.pieces if puzzle.objective == "cards" else "points"
    if puzzle.position.must_open:
        return {
            "cards": say("Open with the most cards."),
            "tiles": say("Open with the most tiles."),
            "points": say("Open with the most points."),
        }[aim]
    return {
        "cards": say("Play the most cards."),
        "tiles": say("Play the most tiles."),
        "points": say("Play the most points."),
    }[aim]
