"""All that is asked about one puzzle, and its form as JSON."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from analyzer.explain.alternatives import Alternatives, alternatives, keeps_jokers
from analyzer.explain.idea import idea_of
from analyzer.explain.outs import Out, Outs, find_outs
from analyzer.explain.step import Step
from analyzer.explain.steps import steps_of
from analyzer.explain.stuck import Stuck, why_stuck
from analyzer.model.errors import InputError, SolverError, located, printable
from analyzer.model.notation.reading import parse_card
from analyzer.model.rules import read_key
from analyzer.puzzles.files import Entry
from analyzer.puzzles.puzzle import Puzzle, expects_error, lenient_keys
from analyzer.puzzles.solution import solution_of
from analyzer.solver.play import Play
from analyzer.solver.program import Clock
from analyzer.solver.solve import TIME_LIMIT


@dataclass(frozen=True, kw_only=True)
class Questions:
    overrides: Mapping[str, Any] = field(default_factory=dict)  # keys that beat the puzzle's own
    time_limit: float = TIME_LIMIT  # for the best play, and again for all the rest together
    alternatives: int = 0
    why: str | None = None
    outs: bool = False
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
    more_notes: tuple[str, ...] = ()

    @property
    def notes(self) -> tuple[str, ...]:
        late = self.alternatives and not self.alternatives.proved
        more = {
            "The time limit came before all the alternatives were found.": late,
            "Only plays after which the rival cannot go out were considered.": self.puzzle.rival,
        }
        own = (note for note, applies in more.items() if applies)
        return (*self.more_notes, *self.puzzle.position.notes, *self.play.notes, *own)

    @property
    def proved(self) -> bool:
        parts = (part.proved for part in (self.alternatives, self.outs) if part)
        knows_why = not self.why or self.why.reason != "unproved"
        return self.play.status == "optimal" and all(parts) and knows_why

    def to_json(self) -> dict[str, Any]:
        answer: dict[str, Any] = {
            "name": self.puzzle.name,
            "rules": self.puzzle.position.rules.name,
            **_play_json(self.play, self.steps),
            "notes": self.notes,
        }
        if self.alternatives is not None:
            answer["alternatives"] = [
                _play_json(play, steps_of(play)) | {"keeps_jokers": keeps_jokers(play)}
                for play in self.alternatives.plays
            ]
        if why := self.why:
            answer["why"] = {
                key: getattr(why, key) for key in ("card", "reason", "text", "cost", "needs")
            }
        if outs := self.outs:
            answer["outs"] = {
                **{key: getattr(outs, key) for key in ("text", "unseen", "chance", "win_chance")},
                "proved": outs.proved,
                "cards": [_out_json(out, self.puzzle.objective) for out in outs.cards],
            }
        return answer


def _out_json(out: Out, objective: str) -> dict[str, Any]:
    keys = {key: getattr(out, key) for key in ("card", "copies", "cards_played", "wins")}
    return keys | ({"points": out.size} if objective == "points" else {})


def _play_json(play: Play, steps: tuple[Step, ...]) -> dict[str, Any]:
    keys = ("status", "cards_played", "points", "goes_out", "played", "hand", "table", "melds_kept")
    return {
        **{key: getattr(play, key) for key in keys},
        "idea": idea_of(play),
        "steps": [step.text for step in steps],
        "notes": play.notes,
    }


def answer(questions: Questions, entry: Entry) -> Answer | Failure:
    """A bad puzzle is a result like any other, so that it does not stop a batch."""
    try:
        puzzle = _overridden(entry, questions.overrides).puzzle()
        with located(printable(entry.place)):
            return _answer(entry.place, puzzle, questions)
    except InputError as error:
        return Failure(entry.name, str(error), True, expects_error(entry.keys))
    except SolverError as error:
        return Failure(entry.name, f"{printable(entry.place)}: {error}", False, False)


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


def _answer(place: str, puzzle: Puzzle, questions: Questions) -> Answer:
    question = puzzle.question
    play = solution_of(puzzle, questions.time_limit)
    found = Answer(place, puzzle, play, steps_of(play), more_notes=questions.notes)
    clock = Clock(questions.time_limit)
    if questions.why is not None:
        with located("why"):
            card = parse_card(questions.why, play.position.rules, among=play.position.hand)
            found = replace(found, why=why_stuck(question, play, card, clock))
    if questions.alternatives:
        found = replace(found, alternatives=alternatives(question, questions.alternatives, clock))
    if questions.outs:
        found = replace(found, outs=find_outs(question, play, clock))
    return found
