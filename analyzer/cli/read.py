"""`rummy-analyzer read`."""

import argparse
import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from analyzer.cli.rules import add_rules, chosen_rules
from analyzer.cli.terminal import complain, expanded, translated
from analyzer.language import say, sentences
from analyzer.model.errors import InputError, located, printable
from analyzer.model.notation.reading import format_cards, format_table
from analyzer.model.rules import Rules

if TYPE_CHECKING:
    from analyzer.photo.reading import PhotoReading

HELP = "read the Rummikub tiles in photos"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "photos",
        nargs="+",
        metavar="PHOTO",
        help="JPEG, PNG, WebP or HEIC, or - for standard input",
    )
    add("--json", action="store_true", help="print one JSON object a photo")
    add_rules(parser, default="rummikub")


def run(args: argparse.Namespace) -> int:
    from analyzer.photo.reading import NO_TILES, photo_rules

    rules, status = photo_rules(chosen_rules(args), None), 0
    for path in expanded(args.photos):
        name = "stdin" if path == "-" else Path(path).name
        try:
            reading = read_file(path, rules)
        except InputError as error:
            status = 2
            complain(str(error))
            if args.json:
                print(json.dumps(translated({"name": name, "error": str(error)})), flush=True)
            continue
        if not reading.tiles:
            complain(sentences(path, NO_TILES, gap=": "))
        if args.json:
            parts = {key: getattr(reading, key) for key in ("tiles", "groups", "unsure")}
            print(json.dumps({"name": name, **parts}), flush=True)
        elif reading.tiles:
            print(f"{printable(name)}: {format_table(reading.groups)}", flush=True)
            if reading.unsure:
                check = say("please check: {tiles}", tiles=format_cards(reading.unsure))
                print(f"  {translated(check)}", flush=True)
    return status


def read_file(path: str, rules: Rules) -> "PhotoReading":
    from analyzer.photo.pictures import MOST_BYTES
    from analyzer.photo.reading import read_photo

    if path == "-" and not sys.stdin:
        raise InputError(say("standard input is closed"))
    with located("stdin" if path == "-" else printable(path)):
        return read_photo(sys.stdin.buffer.read(MOST_BYTES + 1) if path == "-" else path, rules)
