import math

import numpy as np
import pytest

from analyzer.photo.belief import believable, facing_with, joined, worth_a_look
from analyzer.photo.networks import Seen
from analyzer.photo.pieces import tile_rows
from analyzer.photo.rows import places_after
from analyzer.photo.slants import SLANTS, carried
from analyzer.photo.spots import Spot


def seen(number, x, y=0, width=50, angle=0, found=0.9, is_tile=0.99, or_else=None):
    faces = np.zeros(14, np.float32)
    faces[number] = 1
    if or_else:
        faces[[number, or_else]] = 0.6, 0.4
    return Seen(Spot(x, y, width, angle), found, is_tile, faces, np.eye(4)[0])


def numbers(tiles):
    return sorted(int(tile.faces.argmax()) for tile in tiles)


def test_a_one_beside_a_two_is_no_twelve():
    twelve = seen(12, 25, width=105, is_tile=0.95)
    assert numbers(believable([twelve, seen(1, 0), seen(2, 50), seen(3, 100)])) == [1, 2, 3]


def test_what_is_printed_below_a_numeral_is_no_tile_however_clear():
    assert numbers(believable([seen(8, 0, 35, width=22, is_tile=1), seen(5, 0)])) == [5]


def test_a_faint_tile_counts_only_in_a_row():
    in_the_row, apart = seen(2, 50, is_tile=0.4), seen(3, 300, 300, is_tile=0.4)
    assert numbers(believable([seen(1, 0), in_the_row, apart])) == [1, 2]
    assert believable([in_the_row]) == []


def test_a_joker_needs_more_evidence_than_a_number():
    assert numbers(believable([seen(1, 0), seen(2, 300, is_tile=0.6)])) == [1, 2]
    assert numbers(believable([seen(1, 0), seen(0, 300, is_tile=0.6)])) == [1]
    assert numbers(believable([seen(1, 0), seen(0, 300, width=90)])) == [1]


def test_a_joker_that_lies_by_itself_is_in_doubt():
    (_, in_the_row), (stray,) = tile_rows([seen(1, 0), seen(0, 50), seen(0, 300, 300)])
    assert stray.presence < 0.85 < in_the_row.presence


def test_faint_spots_far_smaller_than_the_tiles_get_no_look():
    tile, speck, faint = (
        (0.9, Spot(0, 0, 90, 0)),
        (0.2, Spot(9, 9, 20, 0)),
        (0.2, Spot(9, 9, 80, 0)),
    )
    assert worth_a_look([tile, speck, faint]) == [tile, faint]
    assert worth_a_look([speck]) == [speck]


def test_a_tile_that_is_seen_again_counts_once():
    assert numbers(joined([seen(6, 0)], [seen(6, 8, 5), seen(7, 50)])) == [6, 7]


@pytest.mark.parametrize(("angle", "number"), [(0, 9), (math.pi, 6)])
def test_a_doubtful_nine_faces_as_its_row_does(angle, number):
    row = [seen(4, 0), seen(5, 50), seen(9, 100, angle=angle, or_else=6)]
    assert facing_with(row[2], row).faces.argmax() == number


def test_a_row_goes_on_at_its_own_pace():
    spots = [seen(1, x, y).spot for x, y in ((0, 0), (50, 5), (110, 10), (500, 500))]
    assert [place[:2] for place in places_after(spots)] == [(-50, -5), (170, 15)]


@pytest.mark.parametrize("slant", SLANTS)
def test_a_spot_in_a_flattened_picture_is_carried_back(slant):
    picture = np.zeros((200, 300, 3), np.uint8)
    picture[148:153, 38:43] = 255
    flat, back = slant.flattened(picture)
    y, x = np.argwhere(flat[..., 0] > 200).mean(axis=0)
    assert carried(Spot(x, y, 50, 0), back)[:2] == pytest.approx((40, 150), abs=1)
