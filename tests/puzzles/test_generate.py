from itertools import islice

import pytest

from analyzer import InputError, Rules, solve
from analyzer.puzzles.generate import generate


@pytest.mark.parametrize("game", ["manipulation", "rummikub", "machiavelli"])
@pytest.mark.parametrize(("level", "broken"), [(1, (0, 1)), (3, (2, 2)), (5, (4, 99))])
def test_the_level_follows_the_melds_broken(game, level, broken):
    for puzzle in islice(generate(Rules.preset(game), 7, level), 2):
        play = solve(puzzle.position)
        assert play.played and puzzle.difficulty == level and puzzle.mismatches(play) == []
        assert broken[0] <= len(puzzle.position.table) - play.melds_kept <= broken[1]


def test_a_seed_gives_the_same_puzzles():
    first, again, other = (list(islice(generate(Rules(), seed), 3)) for seed in (1, 1, 2))
    assert first == again
    assert [puzzle.position for puzzle in first] != [puzzle.position for puzzle in other]


def test_rules_that_allow_no_such_puzzle_are_an_error():
    house = {"suits": 2, "ranks": 2, "copies": 1, "jokers": 0, "hand_size": 2}
    with pytest.raises(InputError, match=r"no puzzle \(difficulty 5\)"):
        next(generate(Rules.preset("rummikub", house), 1, 5))
