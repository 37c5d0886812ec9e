"""An answer as the Analyze page shows it: each play with its table at every step."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from msgspec import Struct

from analyzer.explain.alternatives import count_moved, keeps_jokers, say_size
from analyzer.explain.idea import idea_of
from analyzer.explain.repair import Repair
from analyzer.explain.step import Step
from analyzer.explain.steps import steps_of
from analyzer.game.draft import Draft, Layout, frames_of
from analyzer.language import capitalized, say
from analyzer.model.cards import Meld, Table, without
from analyzer.model.notation.reading import format_table
from analyzer.model.notation.speech import say_cards
from analyzer.model.position import Position
from analyzer.puzzles.answers import Answer
from analyzer.puzzles.puzzle import expect_of
from analyzer.rooms.jokers import jokers_on
from analyzer.rooms.protocol import Cards, Joker, Numbers
from analyzer.solver.play import Play
from analyzer.solver.regroup import regroup_notes


class Frame(Struct):
    """The table before the play, or after one of its steps."""

    layout: Layout
    jokers: tuple[Joker, ...]
    broken: Numbers
    text: str = ""
    moved: Numbers = ()
    part: int = 1


class PlayBoard(Struct):
    """Cards go by their place in `cards`: those of the table, then those of the hand."""

    played: Cards
    left: Cards
    table: str
    cards: Cards
    held: Numbers
    start: Frame
    steps: list[Frame]
    moved: int
    size: str = ""
    keeps_jokers: bool = False
    idea: str | None = None


class Boards(Struct):
    """`plays` starts with the best. `notes` name cards in words."""

    plays: list[PlayBoard]
    advice: PlayBoard | None
    notes: list[str]
    puzzle_file: str


def boards_of(answer: Answer) -> Boards:
    puzzle, best, advised = answer.puzzle, answer.play, answer.advised_play
    others = answer.alternatives.plays if answer.alternatives else ()
    plays = [best, *(play for play in others if play.played != best.played)]
    expect = expect_of(best, puzzle.objective) if best.status == "optimal" else {}
    return Boards(
        plays=[_board(play, puzzle.objective) for play in plays],
        advice=_board(advised, "cards") if advised else None,
        notes=_notes(answer),
        puzzle_file=replace(puzzle, expect=expect).to_toml(),
    )


def _notes(answer: Answer) -> list[str]:
    position = answer.puzzle.position
    notes = [note for note in answer.notes if note not in regroup_notes(position)]
    for entry in position.loose:
        regrouped = say(
            "{cards} is not a run or a set, so the table was regrouped.", cards=say_cards(entry)
        )
        notes.append(capitalized(regrouped))
    if position.rules.has_opening and position.opened and not position.entries:
        notes.append(say("The table is empty. For your first play, switch off “I have opened”."))
    return notes


def repair_board(repair: Repair) -> PlayBoard:
    return _stepped(repair.position, repair.steps, repair.table, repair.added, repair.moved)


def _board(play: Play, objective: str) -> PlayBoard:
    board = _stepped(play.position, steps_of(play), play.table, play.played, count_moved(play))
    board.size = say_size(play, objective) if play.played else ""
    board.keeps_jokers, board.idea = keeps_jokers(play), idea_of(play)
    return board


def _stepped(
    position: Position, steps: Sequence[Step], table: Table, played: Meld, moved: int
) -> PlayBoard:
    draft = Draft.start(position)
    jokers = partial(jokers_on, draft.cards, draft.home, rules=draft.rules)
    loose = tuple(range(len(position.table), len(position.entries)))
    return PlayBoard(
        played=played,
        left=without(position.hand, played),
        table=format_table(table),
        cards=draft.cards,
        held=draft.held,
        start=Frame(draft.home, jokers(draft.home), loose),
        steps=[
            Frame(each.layout, jokers(each.layout), each.broken, each.text, each.moved, each.part)
            for each in frames_of(position, steps, range(len(draft.cards)))
        ],
        moved=moved,
    )
