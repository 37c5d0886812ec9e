"""`python -m tools.first_puzzles` writes each game's puzzles for a newcomer.

Links and progress go by these puzzles' names and positions, so run it only for a new game.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count, takewhile
from random import Random

from analyzer.model.rules import PRESETS, Rules
from analyzer.puzzles.files import bundled_folder, read_path
from analyzer.puzzles.generate import puzzle_from, self_play
from analyzer.puzzles.library import FIRST_TABLES, are_twins, first_name, traits
from analyzer.puzzles.puzzle import Puzzle

FOLDER = bundled_folder() / "training" / "first"
_LARGEST_HAND = 10


def _easy_ones(rules: Rules) -> Iterator[Puzzle]:
    for number in count():
        turns = self_play(rules, Random(f"first {rules.name} {number}").getrandbits(48))
        for turn in takewhile(lambda turn: len(turn[0].table) <= FIRST_TABLES[-1], turns):
            puzzle = puzzle_from(*turn, None)
            if puzzle and puzzle.difficulty == 1 and not puzzle.position.must_open:
                yield puzzle


def first_puzzles(rules: Rules, known: list[frozenset[object]]) -> list[Puzzle]:
    """One for each size of table in `FIRST_TABLES`."""
    found: dict[int, Puzzle] = {}
    for puzzle in _easy_ones(rules):
        melds = len(puzzle.position.table)
        is_wanted = melds not in found and len(puzzle.position.hand) <= _LARGEST_HAND
        if is_wanted and not any(are_twins(traits(puzzle), other) for other in known):
            known.append(traits(puzzle))
            found[melds] = replace(puzzle, name=first_name(rules, melds), source="self-play")
        if len(found) == len(FIRST_TABLES):
            break
    return [found[melds] for melds in FIRST_TABLES]


def main() -> None:
    known = [traits(entry.puzzle()) for entry in read_path(bundled_folder())]
    FOLDER.mkdir(exist_ok=True)
    for name, rules in PRESETS.items():
        if not (path := FOLDER / f"{name}.jsonl").exists():
            lines = (f"{puzzle.to_json_line()}\n" for puzzle in first_puzzles(rules, known))
            path.write_text("".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main()
