import pytest
from PIL import ImageOps

from analyzer import read_photo
from analyzer.cli import main
from analyzer.photo.inks import chances_of_orange
from tests.photo.drawn import INKS, drawn, saved


def test_an_orange_that_is_nearly_red_is_told_from_the_red_beside_it():
    inks = (*INKS[:2], (0.75, 0.27, 0.13), (0.7, 0.08, 0.18))
    reading = read_photo(saved(drawn("o1 o5 r2 r8 o12", inks=inks)))
    assert reading.tiles == ("o1", "o5", "r2", "r8", "o12")


def test_one_ink_is_not_parted_and_is_unsure_if_it_could_be_either():
    assert chances_of_orange([-8, -5, -1, 3], [0.01] * 4) == [0.01] * 4
    assert chances_of_orange([20, 22, 34, 35], [0.99] * 4) == [0.99] * 4
    assert all(0.15 < chance < 0.85 for chance in chances_of_orange([12, 13], [0.01, 0.99]))


@pytest.mark.parametrize("white", ["white", "wheat"])
def test_a_photo_with_no_colour_says_so(white, tmp_path, capsys):
    grey = ImageOps.colorize(drawn("r4-6").convert("L"), "black", white)
    grey.save(path := tmp_path / "grey.jpg")
    reading = read_photo(path)
    assert "no colour" in reading.warning and len(reading.unsure) == 3
    assert main(["solve", "--table-photo", str(path), "--hand", "k7"]) == 2
    assert "no colour" in capsys.readouterr().err
