"""All that is asked about one puzzle, and the answer."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, cast

from analyzer.explain.alternatives import Alternatives, alternatives, keeps_jokers
from analyzer.explain.outs import Count, Outs, find_outs
from analyzer.explain.step import Step
from analyzer.explain.steps import steps_of
from analyzer.explain.stuck import Stuck, why_stuck
from analyzer.language import say
from analyzer.model.errors import InputError, SolverError, located, printable
from analyzer.model.notation.reading import parse_card
from analyzer.model.values import read_key
from analyzer.puzzles.answer_json import AdviceKeys, AnswerKeys, outs_keys, play_keys, why_keys
from analyzer.puzzles.files import Entry
from analyzer.puzzles.puzzle import Puzzle, expects_error, lenient_keys
from analyzer.puzzles.solution import simplest_solution, solution_of
from analyzer.solver.play import Play
from analyzer.solver.program import Clock
from analyzer.solver.solve import TIME_LIMIT

if TYPE_CHECKING:
    from analyzer.players.advice import Advice


@dataclass(frozen=True, kw_only=True)
class Questions:
    overrides: Mapping[str, Any] = field(default_factory=dict)  # keys that beat the puzzle's own
    time_limit: float = TIME_LIMIT  # for the best play, and again for all the rest together
    alternatives: int = 0
    why: str | None = None
    outs: bool = False
    simplest: bool = False
    count: Count | None = None  # the sweep, where it is loaded already and so finds outs sooner
    notes: tuple[str, ...] = ()  # on where the position came from


@dataclass(frozen=True)
class Failure:
    name: str
    message: str
    bad_input: bool  # or else the solver failed
    expected: bool  # by the puzzle's `expect`

    def to_json(self) -> dict[str, Any]:
        return {"name": self.name, "error": self.message}


@dataclass(frozen=True)
class Answer:
    place: str
    puzzle: Puzzle
    play: Play
    steps: tuple[Step, ...]
    alternatives: Alternatives | None = None
    why: Stuck | None = None
    outs: Outs | None = None
    advice: "Advice | None" = None
    more_notes: tuple[str, ...] = ()

    @property
    def notes(self) -> tuple[str, ...]:
        late = self.alternatives and not self.alternatives.proved
        rival = self.puzzle.rival
        more = {
            say("The time limit came before all the alternatives were found."): late,
            say("Only plays after which the rival cannot go out were considered."): rival,
        }
        own = (note for note, applies in more.items() if applies)
        return (*self.more_notes, *self.puzzle.position.notes, *self.play.notes, *own)

    @property
    def proved(self) -> bool:
        parts = (part.proved for part in (self.alternatives, self.outs) if part)
        knows_why = not self.why or self.why.reason != "unproved"
        return self.play.status == "optimal" and all(parts) and knows_why

    @property
    def advised_play(self) -> Play | None:
        """The advice as a play with steps. With no cards played, it is a draw or a pass."""
        if self.advice is None or not self.advice.differs:
            return self.play if self.advice else None
        table = self.advice.move.table if self.advice.played else self.play.old_melds
        return replace(self.play, table=table, played=self.advice.played, opening=())

    def to_json(self) -> AnswerKeys:
        names = {"name": self.puzzle.name, "rules": self.puzzle.position.rules.name}
        keys = cast(AnswerKeys, {**names, **play_keys(self.play, self.steps), "notes": self.notes})
        if self.alternatives is not None:
            keys["alternatives"] = [
                {**play_keys(play, steps_of(play)), "keeps_jokers": keeps_jokers(play)}
                for play in self.alternatives.plays
            ]
        if self.why:
            keys["why"] = why_keys(self.why)
        if self.outs:
            keys["outs"] = outs_keys(self.outs)
        if self.advice:
            keys["advice"] = cast(AdviceKeys, self.advice.to_json())
        return keys


def answer(questions: Questions, entry: Entry) -> Answer | Failure:
    """A bad puzzle is a result like any other, so that it does not stop a batch."""
    try:
        puzzle = _overridden(entry, questions.overrides).puzzle()
        with located(printable(entry.place)):
            return answer_to(
                puzzle, questions, solution_of(puzzle, questions.time_limit), entry.place
            )
    except InputError as error:
        return Failure(entry.name, str(error), True, expects_error(entry.keys))
    except SolverError as error:
        message = say("{place}: {problem}", place=printable(entry.place), problem=str(error))
        return Failure(entry.name, message, False, False)


def _overridden(entry: Entry, overrides: Mapping[str, Any]) -> Entry:
    if not overrides or not isinstance(entry.keys, dict):
        return entry
    overrides = dict(overrides)
    if "house" in overrides:
        overrides["house"] = (
            lenient_keys(lenient_keys(entry.keys).get("house")) | overrides["house"]
        )
    own = {key: value for key, value in entry.keys.items() if read_key(key) not in overrides}
    return replace(entry, keys=own | overrides)


def answer_to(puzzle: Puzzle, questions: Questions, play: Play, place: str = "") -> Answer:
    """`play` is the puzzle's solution. Raises `InputError` or `SolverError`."""
    question, clock = puzzle.question, Clock(questions.time_limit)
    if questions.simplest:
        play = simplest_solution(puzzle, play, clock)
    found = Answer(place, puzzle, play, steps_of(play), more_notes=questions.notes)
    if puzzle.others:
        from analyzer.players.hurry import go_on_roughly
        from analyzer.players.pinned import advise_within
        from analyzer.players.reasons import say_rough

        if go_on_roughly(play.position.rules):
            found = replace(found, more_notes=(*found.more_notes, say_rough()))
        found = replace(found, advice=advise_within(question, play, puzzle.others, clock))
    if questions.why is not None:
        with located("why"):
            card = parse_card(questions.why, play.position.rules, among=play.position.hand)
            found = replace(found, why=why_stuck(question, play, card, clock))
    if count := questions.alternatives:
        found = replace(
            found,
            alternatives=alternatives(question, count, clock, play if not puzzle.rival else None),
        )
    if questions.outs:
        found = replace(found, outs=find_outs(question, play, clock, questions.count))
    return found
