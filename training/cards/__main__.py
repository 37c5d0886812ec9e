"""`python -m training.cards FOLDER` trains both networks for cards on one core."""

import argparse
import time
from collections.abc import Sequence
from pathlib import Path
from random import Random

import cv2

from analyzer.photo.networks import CARDS, TILES, Reader, forget_weights
from training.cards.batches import CardBatches
from training.cards.mistakes import false_corners
from training.cards.photos import training_scenes
from training.cards.scenes import random_card_scene
from training.fitting import Fitting
from training.numerals import Fonts, installed_fonts
from training.scenes import Scene

_DRAWING, _FINDER, _NAMER = 0.11, 0.27, 0.56  # shares of the time
_MOST_SCENES = 12_000  # which take 6 GB
_BEFORE_PHOTOS, _BEFORE_MISTAKES = 0.15, 0.4  # of the namer's time


def _drawn(rng: Random, fonts: Fonts, seconds: float) -> Sequence[Scene]:
    scenes, end = list[Scene](), time.monotonic() + seconds
    while len(scenes) < 20 or (time.monotonic() < end and len(scenes) < _MOST_SCENES):
        scenes.append(random_card_scene(rng, fonts))
    return scenes


def _save(fitting: Fitting) -> None:
    fitting.save()
    forget_weights()


def train(folder: Path, fonts: Fonts, seconds: float, start: Reader) -> None:
    drawn = _drawn(rng := Random(start.pieces), fonts, seconds * _DRAWING)
    print(f"{len(drawn)} scenes in {len(fonts)} typefaces", flush=True)
    namer = Fitting("namer", CARDS, seconds=seconds * _NAMER)
    namer.start_from(start, batches := CardBatches(rng, drawn, []))
    namer.run(batches, until=_BEFORE_PHOTOS)
    _save(namer)
    photos = list(training_scenes(folder))
    print(f"{len(photos)} photos, {sum(len(p.labels) for p in photos)} corners", flush=True)
    namer.run(batches := CardBatches(rng, drawn, photos), until=_BEFORE_MISTAKES)
    _save(namer)
    finder = Fitting("finder", CARDS, seconds=seconds * _FINDER)
    finder.start_from(start, batches)
    finder.run(batches)
    _save(finder)
    for scenes in (photos, drawn[: len(drawn) // 12]):
        for scene in scenes:
            batches.false_tiles += false_corners(rng, scene, is_photo=scenes is photos)
    print(f"the namer goes on with {len(batches.false_tiles)} false corners", flush=True)
    namer.run(batches)
    _save(namer)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.cards", description=__doc__)
    add = parser.add_argument
    add("folder", type=Path, help="photos, with their labels.jsonl")
    add("--minutes", type=float, default=42, help="about how long to train")
    add("--fonts", type=Path, nargs="+", default=[], help="folders of fonts that are not installed")
    add("--go-on", action="store_true", help="start from the weights for cards, not for tiles")
    args = parser.parse_args()
    if not (args.folder / "labels.jsonl").is_file():
        parser.error(f"{args.folder} has no labels.jsonl")
    if not 0 < args.minutes <= 1000:
        parser.error("--minutes must be above 0, and at most 1000")
    cv2.setNumThreads(0)
    start = CARDS if args.go_on else TILES
    train(args.folder, installed_fonts(*args.fonts), args.minutes * 60, start)


if __name__ == "__main__":
    main()
