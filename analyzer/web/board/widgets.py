"""The board outside a game: to look at, to step through, or to solve."""

from collections.abc import Sequence
from hashlib import sha256

from analyzer.explain.idea import idea_of
from analyzer.game.draft import Draft
from analyzer.model.cards import Card, Table, without
from analyzer.model.position import Position
from analyzer.puzzles.puzzle import Puzzle
from analyzer.puzzles.tasks import task_of
from analyzer.rooms.assist import as_steps
from analyzer.rooms.views import table_board
from analyzer.solver.play import Play
from analyzer.web.assets import component
from analyzer.web.board.scene import STYLES, as_json


def show_position(position: Position, *, key: str, mark_hand: Sequence[Card] = ()) -> None:
    """Show a position, read-only, with one copy marked for each card named.

    Entries that are no melds are outlined, with the reason.
    """
    draft = Draft.start(position)
    marked = draft.numbers(without(mark_hand, without(mark_hand, position.hand)), draft.held)
    _mount(draft, key, mode="show", turn=_name(position), marks={"hinted": marked})


def step_player(position: Position, table: Table | Play, *, key: str, at_end: bool = False) -> None:
    """Show the steps from a position to a table, with Back and Next. Stepping causes no rerun.

    Given the solver's play instead of its table, any regrouping and any opening come first.
    """
    draft, turn = Draft.start(position), _name(position, table)
    frames, idea = (
        as_steps(draft.frames(table)),
        idea_of(table) if isinstance(table, Play) else None,
    )
    _mount(draft, key, mode="steps", turn=turn, frames=frames, atEnd=at_end, idea=idea)


def solve_by_hand(puzzle: Puzzle, *, key: str, text: str = "") -> None:
    """Let the user try a puzzle, with hints and a verdict. Nothing is saved.

    `text` says what is asked, in place of the puzzle's own words.
    """
    task = task_of(puzzle, "retry")
    task.title, task.text = "", text or task.text
    component("puzzles/retry.js", *STYLES, "puzzles/trainer.css")(key=key, data=as_json(task))


def _mount(draft: Draft, key: str, **setting: object) -> None:
    scene = as_json(table_board(draft)) | as_json(setting)
    component("board/widget.js", *STYLES)(key=key, data=scene)


def _name(*shown: object) -> str:
    return sha256(repr(shown).encode()).hexdigest()[:12]
