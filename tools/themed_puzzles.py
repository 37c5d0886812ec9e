"""`python -m tools.themed_puzzles GAME` writes that game's file in puzzles/training/themes/.

Links and progress go by these puzzles' names and positions, so add files and change none.
"""

import sys
from collections import Counter
from dataclasses import replace
from itertools import count
from random import Random

from analyzer.model.rules import PRESETS, Rules
from analyzer.puzzles.files import bundled_folder, read_path
from analyzer.puzzles.generate import is_possible, puzzle_from, self_play
from analyzer.puzzles.library import are_twins, traits
from analyzer.puzzles.puzzle import Puzzle
from analyzer.puzzles.themes import THEMES
from analyzer.solver.sweep import wait_for_sweep

FOLDER = bundled_folder() / "training" / "themes"
EACH, FEWER = 45, 16  # for a game and a theme; fewer where special jokers are the themes
_MOST_GAMES = 600


def themed(rules: Rules, known: list[frozenset[object]]) -> list[Puzzle]:
    found: dict[str, list[Puzzle]] = {theme: [] for theme in THEMES if is_possible(rules, theme)}
    each = FEWER if rules.special_jokers else EACH
    if rules.special_jokers:
        found = {f"{joker} joker": [] for joker in rules.special_jokers}
    for number in count():
        wanted = sorted((t for t in found if len(found[t]) < each), key=lambda t: len(found[t]))
        if not wanted or number == _MOST_GAMES:
            break
        rng = Random(f"themes {rules.name} {number}")
        turns = list(self_play(rules, rng.getrandbits(48)))
        rng.shuffle(turns)
        for theme in wanted:
            levels = Counter(puzzle.difficulty for puzzle in found[theme])
            for puzzle in filter(None, (puzzle_from(*turn, theme) for turn in turns)):
                is_full = 9 * levels[puzzle.difficulty] >= 4 * each and number < 120
                if not is_full and not any(are_twins(traits(puzzle), other) for other in known):
                    known.append(traits(puzzle))
                    name = f"{rules.title} no. {number + 1}{'abcdefghijkl'[THEMES.index(theme)]}"
                    found[theme].append(replace(puzzle, name=name, source="self-play"))
                    break
    print(rules.name, {theme: len(puzzles) for theme, puzzles in found.items()}, flush=True)
    return [puzzle for puzzles in found.values() for puzzle in puzzles]


def main(names: list[str]) -> None:
    others = [e.puzzle() for e in read_path(bundled_folder()) if str(FOLDER) not in e.place]
    wait_for_sweep()
    known = list(map(traits, others))
    FOLDER.mkdir(exist_ok=True)
    for name in names:
        lines = (f"{puzzle.to_json_line()}\n" for puzzle in themed(PRESETS[name], known))
        (FOLDER / f"{name}.jsonl").write_text("".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main(sys.argv[1:])
