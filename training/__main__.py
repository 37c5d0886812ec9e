"""`python -m training FOLDER` trains both networks, each on a core, and writes their weights."""

import argparse
import math
import multiprocessing
import sys
import time
from collections.abc import Callable
from pathlib import Path
from random import Random

import cv2
import torch
from torch import Tensor, nn
from torch.nn import functional

from analyzer.photo.sight import WEIGHTS
from analyzer.photo.spots import COLOURS, CROP, FACES, JOKER, NOTHING
from training.batches import PATCH, Batches
from training.editions import installed_fonts
from training.mistakes import false_tiles
from training.networks import Finder, Namer, namer_from
from training.photos import training_scenes
from training.scenes import Scene, random_scene


def finder_loss(network: nn.Module, batches: Batches) -> Tensor:
    pictures, target = map(torch.from_numpy, batches.for_finder(24))
    found, heat = network(pictures), target[:, 0]
    score, is_peak = found[:, 0].sigmoid(), heat > 0.999
    # A focal loss, which spares the cells beside a peak and those that are easy.
    hits = -((1 - score) ** 2) * functional.logsigmoid(found[:, 0])
    misses = -((1 - heat) ** 4) * score**2 * functional.logsigmoid(-found[:, 0])
    scoring = torch.where(is_peak, hits, misses).sum() / is_peak.sum().clamp(min=1)
    errors = (found[:, 1:] - target[:, 1:6]).abs() * torch.tensor([0.5, 0.5, 2, 1, 1])[
        :, None, None
    ]
    return scoring + (errors.sum(1) * target[:, 6]).sum() / target[:, 6].sum().clamp(min=1)


def namer_loss(network: nn.Module, batches: Batches) -> Tensor:
    crops, names, turns = map(torch.from_numpy, batches.for_namer(96))
    faces, colours, turned = network(crops).split([FACES, COLOURS, 2], 1)
    is_tile = names[:, 0] != NOTHING
    is_number = is_tile & (names[:, 0] != JOKER)
    return (
        functional.cross_entropy(faces, names[:, 0], label_smoothing=0.01)
        + functional.cross_entropy(colours[is_number], names[is_number, 1], label_smoothing=0.01)
        + (turned - turns)[is_tile].abs().mean()
    )


Loss = Callable[[nn.Module, Batches], Tensor]


def train(
    name: str, network: nn.Module, loss_of: Loss, batches: Batches, steps: int, rate: float
) -> None:
    torch.set_num_threads(1)
    network.to(memory_format=torch.channels_last)
    optimizer = torch.optim.AdamW(network.parameters(), weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, rate, total_steps=steps, pct_start=0.1
    )
    began, recent = time.monotonic(), 0.0
    for step in range(1, steps + 1):
        optimizer.zero_grad()
        (loss := loss_of(network, batches)).backward()
        optimizer.step()
        schedule.step()
        recent += loss.item() / 100
        if step % 100 == 0:
            minutes = (time.monotonic() - began) / 60
            print(
                f"{name}: step {step} of {steps}, loss {recent:.3f}, {minutes:.1f} min", flush=True
            )
            recent = 0.0
    side = PATCH if name == "finder" else CROP
    sizes = {0: "count"} | ({2: "rows", 3: "columns"} if name == "finder" else {})
    torch.onnx.export(
        network.eval().to(memory_format=torch.contiguous_format),
        (torch.zeros(2, 3, side, side),),
        WEIGHTS / f"{name}.onnx",
        input_names=["pixels"],
        dynamic_axes={"pixels": sizes},
        opset_version=13,
        dynamo=False,
    )


def draw(seed: int) -> list[Scene]:
    rng, fonts = Random(seed), installed_fonts()
    return [random_scene(rng, fonts) for _ in range(100)]


def drawn_scenes(seeds: range) -> list[Scene]:
    with multiprocessing.get_context("fork").Pool(2) as pool:
        return [scene for part in pool.imap(draw, seeds) for scene in part]


def first_stage(photos: list[Scene], effort: float) -> None:
    """Both networks from scratch. Forked, so that the two share the scenes' memory."""
    batches = Batches(Random(1), drawn_scenes(range(math.ceil(70 * effort))), photos)
    torch.manual_seed(1)
    steps, forks = max(round(7000 * effort), 20), multiprocessing.get_context("fork")
    jobs = [
        forks.Process(target=train, args=(*job, batches, steps, 4e-3))
        for job in (("finder", Finder(), finder_loss), ("namer", Namer(), namer_loss))
    ]
    for job in jobs:
        job.start()
    for job in jobs:
        job.join()
    if any(job.exitcode for job in jobs):
        sys.exit("training failed")


def second_stage(photos: list[Scene], effort: float) -> None:
    """The namer learns to refuse what the finder wrongly finds."""
    rng, drawn = Random(2), drawn_scenes(range(1000, 1000 + math.ceil(16 * effort)))
    batches = Batches(rng, drawn, photos)
    batches.false_tiles = false_tiles([*photos, *drawn[:120]], rng, installed_fonts())
    print(f"{len(batches.false_tiles)} false tiles", flush=True)
    namer = namer_from(WEIGHTS / "namer.onnx")
    train("namer", namer, namer_loss, batches, max(round(1500 * effort), 20), 1.5e-4)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    add = parser.add_argument
    add("folder", type=Path, help="photos, with their labels.jsonl")
    add("--effort", type=float, default=1.0, help="scales the scenes and the steps")
    add("--second-stage", action="store_true", help="only go on from the weights as they are")
    args = parser.parse_args()
    if not (args.folder / "labels.jsonl").is_file():
        parser.error(f"{args.folder} has no labels.jsonl")
    cv2.setNumThreads(0)
    photos = list(training_scenes(args.folder))
    print(f"{len(photos)} photos, and {len(installed_fonts())} typefaces to draw with", flush=True)
    if not args.second_stage:
        first_stage(photos, args.effort)
    second_stage(photos, args.effort)


if __name__ == "__main__":
    main()
