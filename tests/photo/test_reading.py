"""The shipped weights, on scenes that they have never seen."""

import io
import json
import struct
import subprocess
import sys
import zlib

import numpy as np
import pillow_heif
import pytest
from PIL import Image

from analyzer import InputError, read_photo
from analyzer.cli import main
from analyzer.model.notation.reading import format_table
from tests.photo.drawn import drawn, saved

TABLE = "r4 r5 r6 r7 | k9 b9 o9 | b10 j b12 b13 | o1 o2 o3 | k8 k11"
LARGE = {"numeral_height": 0.8, "numeral_y": 0.55, "widest": 0.85}


def rows(photo):
    return sorted(format_table(read_photo(photo).groups).split(" | "))


@pytest.mark.parametrize(
    ("turn", "slant", "width"),
    [(0, 0, 56), (1.2, 0, 50), (3.14, 0, 40), (0.2, 0.6, 56), (4.5, 0.3, 30)],
)
def test_rows_are_read_in_their_order_at_any_angle(turn, slant, width):
    assert rows(saved(drawn(TABLE, turn, slant, width, seed=width))) == sorted(TABLE.split(" | "))


@pytest.mark.parametrize(("turn", "slant"), [(0, 0), (0.6, 0.9)])
def test_large_numerals_are_read(turn, slant):
    assert rows(saved(drawn(TABLE, turn, slant, 70, **LARGE))) == sorted(TABLE.split(" | "))


@pytest.mark.parametrize("turn", [-1, 1.2, 2.2])
def test_a_slant_too_steep_for_one_look_is_flattened(turn):
    tiles = read_photo(saved(drawn(TABLE, turn, 1.15, 70, **LARGE))).tiles
    assert sorted(map(str, tiles)) == sorted(TABLE.replace("|", "").split())


def test_the_makers_name_in_a_close_photo_is_no_tile():
    assert rows(saved(drawn("r7 k1 b2").crop((300, 200, 650, 500)))) == ["r7 k1 b2"]


@pytest.mark.parametrize("tile", ["r7", "k12", "b1"])
def test_one_tile_that_fills_the_frame(tile):
    close = drawn(tile, width=200).crop((290, 220, 505, 530)).resize((860, 1240))
    assert rows(saved(close)) == [tile]


def test_melds_that_touch_are_parted_but_a_rack_is_left_as_it_is():
    assert rows(saved(drawn("r1-3 kbo7 | k1 k2 b5 o13"))) == [
        "k1 k2 b5 o13",
        "k7 b7 o7",
        "r1 r2 r3",
    ]


@pytest.mark.parametrize("seed", range(9))
def test_an_empty_table_has_no_tiles(seed):
    assert read_photo(saved(drawn("", seed=seed))).tiles == ()


def turned(picture, kind):
    exif = Image.Exif()
    exif[0x0112] = 6
    return saved(picture.rotate(90, expand=True), kind, exif=exif)


def heic(picture):
    file = io.BytesIO()
    pillow_heif.from_pillow(picture).save(file, quality=80, enc_params={"preset": "ultrafast"})
    return file.getvalue()


@pytest.mark.parametrize(
    "save",
    [
        lambda picture: saved(picture, "PNG"),
        lambda picture: saved(picture, "WEBP"),
        lambda picture: saved(picture.convert("CMYK")),
        lambda picture: saved(picture.convert("RGBA"), "PNG"),
        lambda picture: saved(picture.quantize(256), "PNG"),
        lambda picture: saved(picture.resize((4000, 3000)), progressive=True),
        lambda picture: turned(picture, "JPEG"),
        lambda picture: turned(picture, "WEBP"),
        lambda picture: turned(picture.resize((4000, 3000)), "WEBP"),
        lambda picture: heic(picture.resize((4002, 3001))),
        heic,
    ],
)
def test_files_as_phones_save_them(save):
    (first, *_, last), _ = read_photo(save(drawn("r4-7 | kbo9"))).rows
    assert (first.tile, last.tile) == ("r4", "r7")
    assert first.outline[0][0] < last.outline[0][0] and first.outline[0][1] < 0.5


def test_a_grey_picture_of_sixteen_bits_has_its_numbers_read():
    grey = Image.fromarray(np.asarray(drawn("k4-7").convert("L")).astype(np.uint16) * 257)
    assert read_photo(saved(grey, "PNG")).tiles == ("k4", "k5", "k6", "k7")


def png_of_size(width, height):
    small = saved(Image.new("RGB", (1, 1)), "PNG")
    header = b"IHDR" + struct.pack(">II", width, height) + small[24:29]
    return small[:12] + header + struct.pack(">I", zlib.crc32(header)) + small[33:]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "is empty"),
        (b"hand: r1", "not a JPEG, PNG, WebP or HEIC"),
        (saved(Image.effect_noise((400, 300), 50))[:9000], "damaged or cut short"),
        (png_of_size(9000, 9000), "64 megapixels"),
        (png_of_size(90_000, 90_000), "64 megapixels"),
    ],
    ids=range(5),
)
def test_a_bad_file_is_refused(data, message):
    with pytest.raises(InputError, match=message):
        read_photo(data)


def test_the_commands(tmp_path, capsys):
    table, rack, bare = (tmp_path / name for name in ("table.jpg", "rack.png", "bare.jpg"))
    for path, tiles in ((table, "r4-6 | kbo9"), (rack, "r7 k1 r9"), (bare, "")):
        drawn(tiles).save(path)
    assert main(["read", "--json", str(rack), str(bare), str(tmp_path / "gone.jpg")]) == 2
    out, err = capsys.readouterr()
    first, second, third = map(json.loads, out.splitlines())
    assert first | {"unsure": []} == {
        "name": "rack.png",
        "tiles": ["r7", "k1", "r9"],
        "groups": [["r7", "k1", "r9"]],
        "unsure": [],
    }
    assert (
        second["tiles"] == [] and "no tiles were found" in err and "no such file" in third["error"]
    )
    for hand in (["--hand-photo", str(rack)], ["--hand", "r7 k1 r9"]):
        assert main(["solve", "--json", "--table-photo", str(table), *hand]) == 0
        assert json.loads(capsys.readouterr().out)["played"] == ["r7", "r9"]
    assert main(["read", "--rules", "machiavelli", str(rack)]) == 2
    assert "to switch, give --rules rummikub" in capsys.readouterr().err


def test_nothing_else_loads_the_reader():
    code = "import sys, analyzer.api.routes, analyzer.cli.read; sys.exit('cv2' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
