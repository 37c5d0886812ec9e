"""`rummy-analyzer solve`."""

import argparse
import io
import json
import math
import os
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, cast

from analyzer.cli.position_flags import house_of
from analyzer.cli.read import type_in_photos
from analyzer.cli.terminal import (
    complain,
    expanded,
    number_between,
    output_language,
    progress,
    translated,
)
from analyzer.language import say, say_n, sentences
from analyzer.model.errors import InputError, quote
from analyzer.model.rules import PRESETS

if TYPE_CHECKING:
    from analyzer.puzzles.answers import Answer, Failure, Questions
    from analyzer.puzzles.files import Entry

HELP = "find the best play in puzzle files or in a typed position"
_MOST_COUNTED = 20_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = 'example: rummy-analyzer solve --table "r4-8 | kbo9" --hand "r6 j"'
    add = parser.add_argument
    add("paths", nargs="*", metavar="FILE", help="a puzzle file, a folder, or - for standard input")
    add("--examples", action="store_true", help="solve the bundled puzzles")
    add("--json", action="store_true", help="print one JSON object a line")
    add("--check", action="store_true", help="compare each answer with the puzzle's expect")
    add("--jobs", type=number_between(1, 61), default=1, metavar="N", help="processes (1)")
    add(
        "--time-limit",
        type=_seconds,
        default=10.0,
        metavar="SECONDS",
        help="for the play, and for the analysis (10)",
    )

    add = parser.add_argument_group("a typed position").add_argument
    add("--table", action="append", metavar="MELDS", help='as in "4-8h | 8c 8d 8s"')
    add("--hand", "--rack", action="append", metavar="CARDS", help='as in "6h Kc" or "r6 j"')
    add("--table-photo", metavar="PHOTO", help="a photo of tiles or cards, in place of --table")
    add("--hand-photo", "--rack-photo", metavar="PHOTO", help="in place of --hand")

    add = parser.add_argument_group(
        "for a typed position, or in place of a file's own"
    ).add_argument
    add("--rules", metavar="NAME", help=", ".join(PRESETS))
    add("--house", action="append", metavar="KEY=VALUE", help="a house rule, as in jokers=4")
    add("--not-opened", action="store_true", help="the player has yet to open")
    add("--objective", choices=("cards", "points"), type=str.lower, help="what to shed most of")
    add("--play", action="append", default=[], metavar="CARDS", help="must be played")
    add("--keep", action="append", default=[], metavar="CARDS", help="must stay in the hand")
    add("--leave", action="append", default=[], metavar="MELDS", help="may grow but not be broken")

    add = parser.add_argument_group("analysis").add_argument
    add("--simplest", action="store_true", help="of the best plays, the one that moves the fewest")
    add("--alternatives", type=number_between(1, 50), metavar="N", help="show N different plays")
    add("--why", metavar="CARD", help="say why this card stays in the hand")
    add("--outs", action="store_true", help="list the unseen cards that would help")
    add("--others", metavar="SIZES", help="the other hands' sizes, as in 7,12; adds advice")
    add("--picture", type=Path, metavar="FILE.svg", help="draw the table before and after")


def _seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not seconds > 0:
        raise argparse.ArgumentTypeError(f"{quote(text)} is not a number of seconds above 0")
    return seconds


def run(args: argparse.Namespace) -> int:
    from analyzer.cli.answer_text import AnswerPrinter
    from analyzer.puzzles.answers import Answer, answer
    from analyzer.puzzles.batch import in_order_of
    from analyzer.solver.play import picture_of_play

    args.paths = expanded(args.paths)
    questions = _questions(args)
    if args.table_photo or args.hand_photo:
        notes = type_in_photos(args, questions.overrides.get("house"))
        questions = replace(questions, notes=notes)
    entries = _only_one(_entries(args)) if args.picture else _entries(args)
    results = in_order_of(partial(answer, questions), entries, args.jobs)
    printer, statuses = AnswerPrinter(), Counter[int]()
    with progress(_total(args), say("Solving")) as advance:
        for result in results:
            if args.json:
                print(json.dumps(translated(result.to_json())), flush=True)
            elif isinstance(result, Answer):
                printer.show(result)
            if args.picture and isinstance(result, Answer):
                args.picture.write_text(picture_of_play(result.play, output_language()), "utf-8")
            statuses[_exit_status(result, args.check)] += 1
            advance()
    if args.check:
        complain(
            say_n(
                "{right} of {count} puzzle as expected",
                "{right} of {count} puzzles as expected",
                statuses.total(),
                right=statuses[0],
            )
        )
    return max(statuses, default=0)


def _only_one(entries: Iterator["Entry"]) -> Iterator["Entry"]:
    if len(first := list(islice(entries, 2))) > 1:
        raise InputError(say("--picture draws one puzzle, and there are several here"))
    return iter(first)


def _total(args: argparse.Namespace) -> int | None:
    """The number of puzzles for the bar, if they can be read twice and are soon counted."""
    on_disk = all(Path(path).is_file() or Path(path).is_dir() for path in args.paths)
    if not (sys.stderr.isatty() and on_disk and (args.paths or args.examples)):
        return None
    total = sum(1 for _ in islice(_entries(args), _MOST_COUNTED))
    return total if total < _MOST_COUNTED else None


def _exit_status(result: "Answer | Failure", check: bool) -> int:
    """Report what is wrong with a result, and give its exit status."""
    from analyzer.puzzles.answers import Failure

    if isinstance(result, Failure):
        if check and result.expected:
            return 0
        complain(result.message)
        return 2 if result.bad_input else 1
    mismatches = result.puzzle.mismatches(result.play) if check else []
    if mismatches:
        problems = sentences(*mismatches, gap="; ")
        complain(sentences(result.place, quote(result.puzzle.name), problems, gap=": "))
    return int(bool(mismatches) or not result.proved)


def _questions(args: argparse.Namespace) -> "Questions":
    from analyzer.puzzles.answers import Questions

    overrides = {
        "rules": args.rules,
        "house": house_of(args),
        "opened": False if args.not_opened else None,
        "objective": args.objective,
        "others": args.others,
        **{pin: getattr(args, pin) or None for pin in ("play", "keep", "leave")},
    }
    return Questions(
        overrides={key: value for key, value in overrides.items() if value is not None},
        time_limit=args.time_limit,
        alternatives=args.alternatives or 0,
        why=args.why,
        outs=args.outs,
        simplest=args.simplest,
    )


def _entries(args: argparse.Namespace) -> Iterator["Entry"]:
    from analyzer.puzzles.files import Entry, bundled_folder, read_path, read_stream

    typed = args.table is not None or args.hand is not None
    paths = [*args.paths, *([bundled_folder()] if args.examples else [])]
    if not paths and not typed and sys.stdin and not sys.stdin.isatty():
        paths = ["-"]
    if not paths and not typed:
        raise InputError(say("nothing to solve: give a file, --examples, or --table and --hand"))
    if typed:
        if strays := [path for path in args.paths if path != "-" and not os.path.lexists(path)]:
            raise InputError(
                say(
                    '{path} is not a file; put cards in quotes, as in --hand "6h Kc"',
                    path=quote(strays[0]),
                )
            )
        is_photo = args.table_photo or args.hand_photo
        name = say("photographed position") if is_photo else say("typed position")
        yield Entry(name, name, {"table": args.table, "hand": args.hand or []})
    for number, path in enumerate(paths):
        if path != "-":
            yield from read_path(Path(path))
        elif not sys.stdin:
            raise InputError(say("standard input is closed"))
        elif "-" not in paths[:number]:
            yield from read_stream(cast(io.BufferedReader, sys.stdin.buffer), "stdin")
