"""`python -m training FOLDER` trains both networks for tiles on two cores."""

import argparse
import math
import multiprocessing
import sys
from pathlib import Path
from random import Random

import cv2

from analyzer.photo.networks import TILES
from training.batches import Batches
from training.fitting import Fitting
from training.mistakes import false_tiles
from training.numerals import installed_fonts
from training.photos import training_scenes
from training.reprints import reprints
from training.scenes import Scene, random_scene

_HUNDREDS_OF_SCENES, _REPRINTS = 140, 10
_FINDER_STEPS, _NAMER_STEPS = 15_000, 11_000
_BEFORE_MISTAKES = 0.55  # of the namer's steps, which take about as long as all the finder's
_forks = multiprocessing.get_context("fork")  # so that the processes share the scenes' memory


def _draw(seed: int) -> list[Scene]:
    rng = Random(seed)
    return [random_scene(rng, installed_fonts()) for _ in range(100)]


def _reprint(seed: int, photo: Scene, count: int) -> list[Scene]:
    return list(reprints(Random(-seed), photo, installed_fonts(), count))


def _fit_finder(batches: Batches, steps: int) -> None:
    finder = Fitting("finder", TILES, steps)
    finder.run(batches)
    finder.save()


def train(photos: list[Scene], effort: float) -> None:
    with _forks.Pool(2) as pool:
        seeds = range(math.ceil(_HUNDREDS_OF_SCENES * effort))
        drawn = [scene for part in pool.imap(_draw, seeds) for scene in part]
        jobs = [(seed, photo, math.ceil(_REPRINTS * effort)) for seed, photo in enumerate(photos)]
        reprinted = [scene for part in pool.starmap(_reprint, jobs, 1) for scene in part]
    batches = Batches(rng := Random(1), drawn, reprinted, photos)
    finder = _forks.Process(target=_fit_finder, args=(batches, math.ceil(_FINDER_STEPS * effort)))
    finder.start()
    namer = Fitting("namer", TILES, math.ceil(_NAMER_STEPS * effort))
    namer.run(batches, until=_BEFORE_MISTAKES)
    finder.join()
    if finder.exitcode:
        sys.exit("the finder's training failed")
    looked_at = [*photos, *reprinted[:: _REPRINTS * 2], *drawn[: len(drawn) // 50]]
    batches.false_tiles = false_tiles(looked_at, rng, installed_fonts())
    print(f"the namer goes on with {len(batches.false_tiles)} false tiles", flush=True)
    namer.run(batches, threads=2)
    namer.save()


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    add = parser.add_argument
    add("folder", type=Path, help="photos, with their labels.jsonl")
    add("--effort", type=float, default=1.0, help="scales the scenes and the steps")
    args = parser.parse_args()
    if not (args.folder / "labels.jsonl").is_file():
        parser.error(f"{args.folder} has no labels.jsonl")
    if not 0 < args.effort <= 10:
        parser.error("--effort must be above 0, and at most 10")
    cv2.setNumThreads(0)
    photos = list(training_scenes(args.folder))
    print(f"{len(photos)} photos, and {len(installed_fonts())} typefaces to draw with", flush=True)
    train(photos, args.effort)


if __name__ == "__main__":
    main()
