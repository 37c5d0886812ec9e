"""The shipped weights for playing cards, on scenes that they have never seen."""

import json

import pytest

from analyzer import InputError, read_photo
from analyzer.cli import main
from tests.photo.drawn import drawn, drawn_cards, saved

TABLE = "4h 5h joker 7h | 7h 7c 7s | 10d Jd Qd Kd"


def groups(picture):
    return [" ".join(group) for group in read_photo(saved(picture), "machiavelli").groups]


@pytest.mark.parametrize(
    ("style", "turn", "four"), [("fan", 0, False), ("row", 2.5, True), ("column", -1, False)]
)
def test_each_meld_is_a_group_in_its_order(style, turn, four):
    picture = drawn_cards(TABLE, style, turn, has_four_corners=four, joker_is_headed=False)
    assert sorted(groups(picture)) == sorted(TABLE.split(" | "))


@pytest.mark.parametrize("four", [False, True])
def test_whole_cards_count_once_each_and_a_face_down_one_not_at_all(four):
    assert groups(drawn_cards("9s 9s Ad back", "apart", has_four_corners=four)) == ["9s 9s Ad"]


def test_the_other_kind_of_pieces_is_told():
    with pytest.raises(InputError, match="shows playing cards, but the game has tiles"):
        read_photo(saved(drawn_cards("4h 5h 6h")))
    with pytest.raises(InputError, match="shows tiles, but the game has playing cards"):
        read_photo(saved(drawn("r4-7")), "manipulation")


def test_solve_leaves_out_a_joker_that_the_game_lacks(tmp_path, capsys):
    drawn_cards("4h 5h 6h | joker").save(table := tmp_path / "table.jpg")
    command = ["solve", "--json", "--table-photo", str(table), "--hand", "7h 2c"]
    assert main([*command, "--rules", "manipulation"]) == 0
    out = capsys.readouterr().out
    assert json.loads(out)["played"] == ["7h"] and "the game has too few: joker" in out
