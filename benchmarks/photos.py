"""The photo reader: `python -m benchmarks.photos FOLDER`.

FOLDER has classic/, racks/ and cards/.
"""

import argparse
import resource
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from statistics import median

import numpy as np
from PIL import Image

from analyzer.photo.reading import PhotoTile, read_photo
from benchmarks.photos_of_cards import cards, kinds, tables
from benchmarks.report import verdict
from training.photos import is_held_out, labelled

# The colours in racks/, in the order of each photo's labels. They are model-labelled.
RACK_COLOURS = {
    "rack-01.jpg": "rkobrkobrkobrkobjj",
    "rack-02.jpg": "jjkookrrrokokrbbbb",
    "rack-03.jpg": "robrroobbrobrobrorobrobrobb",
    "rack-04.jpg": "robrobrobrobrobrobrobobrrob",
    "rack-05.jpg": "robrobrobrobrobrobrobrobrob",
    "rack-06.jpg": "robrobrobrobrobrobobrrobrobrrrojko",
    "rack-07.jpg": "robrobroboborrbrobrbbbrooorrrrroooojkkkbb",
    "rack-08.jpg": "robborborrobrobrobrobrrobbo",
    "rack-09.jpg": "borrobrobrobrrrobobobrobrob",
    "rack-10.jpg": "robrobrobroborbrobrobrobrob",
    "rack-11.jpg": "robobrrobrobrobrobrbroobrob",
}


def paired(path: Path, labels: list[dict]) -> list[tuple[dict | None, PhotoTile | None]]:
    """Each label with the nearest tile read inside it. None is a miss or an extra."""
    size = np.array(Image.open(path).size)
    seen = [tile for row in read_photo(path).rows for tile in row]
    links = []
    for a, label in enumerate(labels):
        points = np.reshape(label.get("outline") or label["box"], (-1, 2))
        for b, tile in enumerate(seen):
            corners = np.array(tile.outline) * size
            middle = corners[:2].mean(0) * 0.6 + corners[2:].mean(0) * 0.4
            if (points.min(0) <= middle).all() and (middle <= points.max(0)).all():
                links.append((np.hypot(*(middle - (points.min(0) + points.max(0)) / 2)), a, b))
    found: dict[int, int] = {}
    for _, a, b in sorted(links):
        if a not in found and b not in found.values():
            found[a] = b
    pairs = [(label, seen[found[a]] if a in found else None) for a, label in enumerate(labels)]
    return pairs + [(None, tile) for b, tile in enumerate(seen) if b not in found.values()]


def tally(folder: Path, photos: list[dict]) -> Counter[str]:
    counts = Counter[str]()
    for photo in photos:
        for label, seen in paired(folder / photo["photo"], photo["tiles"]):
            kind = "extra" if label is None else "missed" if seen is None else "misnamed"
            if label and seen and seen.tile == label.get("tile", seen.tile):
                number = label.get("number", seen.tile.rank)
                is_joker = not isinstance(number, int) or not 1 <= number <= 13
                kind = "right" if seen.tile.rank == (0 if is_joker else number) else kind
            if label and seen and label.get("colour", "j") != "j":
                is_right = seen.tile[0] == label["colour"]
                counts.update(["coloured", *["right colour"] * is_right])
                kind = "miscoloured" if kind == "right" and not is_right else kind
            counts.update([kind, *["labels"] * bool(label)])
            if seen and seen.unsure:
                counts.update(["unsure", *["wrong and unsure"] * (kind != "right")])
    counts["wrong"] = counts["extra"] + counts["missed"] + counts["misnamed"]
    print(f"{folder.name}, {len(photos)} photos: {dict(counts)}")
    return counts


def tiles(folder: Path) -> list[bool]:
    photos = labelled(folder / "classic")
    classic = tally(folder / "classic", [photo for photo in photos if is_held_out(photo["photo"])])
    empty = tally(folder / "classic", [photo for photo in photos if not photo["tiles"]])
    photos = labelled(folder / "racks")
    for photo in photos:
        for label, colour in zip(photo["tiles"], RACK_COLOURS[photo["photo"]], strict=True):
            label["colour"] = colour
    racks = tally(folder / "racks", photos)
    colours = racks["right colour"] / racks["coloured"]
    both = classic + racks
    right = [1 - counts["wrong"] / counts["labels"] for counts in (classic, racks)]
    caught, unsure = (
        both["wrong and unsure"] / (both["wrong"] + both["miscoloured"] or 1),
        both["unsure"] / both["labels"],
    )
    return [
        verdict(f"held-out scenes: {right[0]:.1%} right", right[0] >= 0.98, "98%"),
        verdict(f"empty scenes: {empty['extra']} tiles", not empty["extra"], "none"),
        verdict(f"another edition: {right[1]:.1%} of numbers right", right[1] >= 0.92, "92%"),
        verdict(f"another edition: {colours:.1%} of colours right", colours >= 0.97, "97%"),
        verdict(f"{caught:.0%} of wrong tiles are marked unsure", caught > 0.5, "most"),
        verdict(f"{unsure:.1%} of all tiles are marked unsure", unsure < 0.1, "under 10%"),
    ]


def seconds_for(photo: Path, runs: int, rules: str = "rummikub") -> float:
    """The whole command, start-up included, with the photo enlarged to 12 megapixels."""
    times, picture = [], Image.open(photo)
    with tempfile.TemporaryDirectory() as scratch:
        size = sorted((4032, 3024), reverse=picture.width > picture.height)
        picture.resize(size).save(path := Path(scratch, "large.jpg"), quality=92)
        for _ in range(runs):
            began = time.perf_counter()
            command = [sys.executable, "-m", "analyzer", "read", "--rules", rules, str(path)]
            subprocess.run(command, check=True, capture_output=True)
            times.append(time.perf_counter() - began)
    return median(times)


def speed(folder: Path) -> list[bool]:
    """The fullest scene, and each of the racks, since a slant takes a second look."""
    fullest = max(labelled(folder / "classic"), key=lambda photo: len(photo["tiles"]))
    seconds = seconds_for(folder / "classic" / fullest["photo"], 5)
    racks = (folder / "racks" / photo["photo"] for photo in labelled(folder / "racks"))
    slowest = max(seconds_for(photo, 3) for photo in racks)
    cards = seconds_for(folder / "cards" / "fans-001.jpg", 5, "machiavelli")
    megabytes = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024
    count = len(fullest["tiles"])
    return [
        verdict(f"12 megapixels, {count} tiles: {seconds:.2f} s", seconds < 2, "2 s"),
        verdict(f"12 megapixels, the slowest of the racks: {slowest:.2f} s", slowest < 2, "2 s"),
        verdict(f"12 megapixels, 52 cards: {cards:.2f} s", cards < 2.5, "2.5 s"),
        verdict(f"memory: {megabytes:.0f} MB", megabytes < 600, "600 MB"),
    ]


if __name__ == "__main__":
    # Speed comes first, since a child's peak memory counts that of its parent.
    parts = {"speed": speed, "tiles": tiles, "cards": cards, "tables": tables, "kinds": kinds}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    args = parser.parse_args()
    met = [each for name in parts if name in args.only for each in parts[name](args.folder)]
    sys.exit(0 if all(met) else 1)
