"""All that is asked about one puzzle, and its form as JSON."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from analyzer.explain.alternatives import alternatives, keeps_jokers
from analyzer.explain.outs import Outs, find_outs
from analyzer.explain.step import Step
from analyzer.explain.steps import steps_of
from analyzer.explain.stuck import Stuck, why_stuck
from analyzer.model.errors import InputError, SolverError, located, printable
from analyzer.model.notation import parse_card
from analyzer.model.rules import read_key
from analyzer.puzzles.files import Entry
from analyzer.puzzles.puzzle import Puzzle, expects_error, lenient_keys
from analyzer.solver.play import Play
from analyzer.solver.solve import TIME_LIMIT, most_cards, solve


@dataclass(frozen=True, kw_only=True)
class Questions:
    overrides: Mapping[str, Any] = field(default_factory=dict)  # keys that beat the puzzle's own
    play: str = ""
    keep: str = ""
    time_limit: float = TIME_LIMIT
    alternatives: int = 0
    why: str | None = None
    outs: bool = False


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
    alternatives: list[tuple[Play, tuple[Step, ...]]] | None = None
    why: Stuck | None = None
    outs: Outs | None = None

    def to_json(self) -> dict[str, Any]:
        answer: dict[str, Any] = {
            "name": self.puzzle.name,
            "rules": self.puzzle.position.rules.name,
            **_play_json(self.play, self.steps),
        }
        if self.alternatives is not None:
            answer["alternatives"] = [
                _play_json(play, steps) | {"keeps_jokers": keeps_jokers(play)}
                for play, steps in self.alternatives
            ]
        if why := self.why:
            answer["why"] = {
                key: getattr(why, key) for key in ("card", "reason", "text", "cost", "needs")
            }
        if outs := self.outs:
            answer["outs"] = {
                **{key: getattr(outs, key) for key in ("text", "unseen", "chance", "win_chance")},
                "cards": [out._asdict() for out in outs.cards],
            }
        return answer


def _play_json(play: Play, steps: tuple[Step, ...]) -> dict[str, Any]:
    keys = ("status", "cards_played", "points", "goes_out", "played", "hand", "table", "melds_kept")
    return {
        **{key: getattr(play, key) for key in keys},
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
    position, limit = puzzle.position, questions.time_limit
    options: dict[str, Any] = {
        "objective": puzzle.objective,
        "play": questions.play,
        "keep": questions.keep,
        "time_limit": limit,
    }
    play = solve(position, **options)
    found = Answer(place, puzzle, play, steps_of(play))
    if questions.alternatives:
        plays = alternatives(position, questions.alternatives, **options)
        found = replace(found, alternatives=[(other, steps_of(other)) for other in plays])
    if questions.why is not None:
        with located("why"):
            card = parse_card(questions.why, position.rules)
            found = replace(found, why=why_stuck(play.start, card, **options))
    if questions.outs:
        outs = find_outs(play.start, partial(most_cards, time_limit=limit))
        found = replace(found, outs=outs)
    return found
