"""An answer as the Analyze page shows it: each play with its table at every step."""

from dataclasses import replace

from msgspec import Struct

from analyzer.explain.alternatives import keeps_jokers, say_size
from analyzer.explain.idea import idea_of
from analyzer.explain.steps import steps_of
from analyzer.game.draft import Draft, Layout
from analyzer.language import capitalized, say
from analyzer.model.notation.reading import format_table
from analyzer.model.notation.speech import say_cards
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
    text: str = ""
    moved: Numbers = ()


class PlayBoard(Struct):
    """Cards go by their place in `cards`: those of the table, then those of the hand."""

    size: str
    keeps_jokers: bool
    idea: str | None
    played: Cards
    left: Cards
    table: str
    cards: Cards
    held: Numbers
    start: Frame
    steps: list[Frame]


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
            "{cards} is not a meld, so the table was regrouped.", cards=say_cards(entry)
        )
        notes.append(capitalized(regrouped))
    if position.rules.has_opening and position.opened and not position.entries:
        notes.append(say("The table is empty. For your first play, switch off “I have opened”."))
    return notes


def _board(play: Play, objective: str) -> PlayBoard:
    draft = Draft.start(play.position)

    def frame(layout: Layout, text: str = "", moved: Numbers = ()) -> Frame:
        layout = tuple(filter(None, layout))
        return Frame(layout, jokers_on(draft.cards, draft.home, layout, draft.rules), text, moved)

    return PlayBoard(
        size=say_size(play, objective) if play.played else "",
        keeps_jokers=keeps_jokers(play),
        idea=idea_of(play),
        played=play.played,
        left=play.hand,
        table=format_table(play.table),
        cards=draft.cards,
        held=draft.held,
        start=frame(draft.home),
        steps=[frame(step.layout, step.text, step.moved) for step in steps_of(play)],
    )
