import math

import numpy as np
import pytest

from analyzer.photo.corners import believable_corners
from analyzer.photo.networks import Seen
from analyzer.photo.pieces import card_rows
from analyzer.photo.spots import Spot


def corner(rank, x, y=0, is_turned=False, is_right=False, or_else=None):
    """Of a club. Places are in lengths of an index, and a card's corners span 3 by 4."""
    faces = np.eye(14)[rank] if or_else is None else np.eye(14)[[rank, or_else]].T @ (0.6, 0.4)
    spot = Spot(x * 40, y * 40, 40, math.pi * is_turned)
    return Seen(spot, 0.9, 0.99, faces, np.eye(8)[4 * is_right])


def whole(rank, x, y=0, has_four=False):
    more = [corner(rank, x + 3, y, is_right=True), corner(rank, x, y + 4, True, True)]
    return [corner(rank, x, y), corner(rank, x + 3, y + 4, True), *more * has_four]


def names(corners):
    return [" ".join(max(p.guess, key=p.guess.get) for p in row) for row in card_rows(corners)]


@pytest.mark.parametrize("has_four", [False, True])
def test_two_copies_side_by_side_count_twice(has_four):
    assert names(whole(7, 0, 0, has_four) + whole(7, 4, 0, has_four)) == ["7c 7c"]


def test_two_copies_in_one_fan_count_twice():
    assert names([corner(7, 0), *whole(7, 0.7)]) == ["7c 7c"]


def test_a_clear_corner_names_its_doubtful_opposite():
    assert names([corner(3, 0, or_else=8), corner(8, 3, 4, True)]) == ["8c"]


def test_fans_that_lie_side_by_side_stay_apart():
    first = [corner(2, 0), corner(3, 0.7), *whole(4, 1.4)]
    second = [corner(5, 5.6), corner(6, 6.3), *whole(7, 7)]
    assert names(second + first) == ["2c 3c 4c", "5c 6c 7c"]


def test_corners_that_may_be_of_one_card_are_in_doubt():
    rows = card_rows([corner(7, 0), corner(7, -1, 5, True)])
    assert [piece.presence < 0.85 for row in rows for piece in row] == [True, True]


def test_a_bent_card_counts_once_and_is_in_doubt():
    ((piece,),) = card_rows([corner(7, 0), corner(7, 0.3, 6, True)])
    assert piece.chance < 0.85


def test_a_letter_of_the_word_joker_is_no_king():
    assert names(believable_corners([corner(0, 0), corner(13, 0, 0.8)])) == ["joker"]


def test_a_doubt_whether_it_is_one_card_or_two_drops_neither():
    faint = [each._replace(is_tile=0.65) for each in (corner(7, 0), corner(7, -2, 3, True))]
    assert sorted(names(faint)) in (["7c 7c"], ["7c", "7c"])


def test_a_joker_with_its_word_across_each_end_is_one_card():
    assert names([corner(0, 0), corner(0, -0.3, 4.5, True)]) == ["joker"]


def test_specks_do_not_set_the_size_of_a_faint_cards_corners():
    card = [each._replace(is_tile=0.75) for each in whole(11, 0)]
    specks = [Seen(Spot(300 + 20 * n, 300, 9, 0), 0.2, 0.2, *card[0][3:]) for n in range(5)]
    assert believable_corners(card + specks) == card
