"""`rummy-analyzer read`, and the photos of `solve`."""

import argparse
import json
import sys
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from analyzer.cli.rules import add_rules, chosen_rules
from analyzer.cli.terminal import complain, expanded, translated
from analyzer.language import say, sentences
from analyzer.model.cards import Card, cards_in
from analyzer.model.errors import InputError, located, printable
from analyzer.model.notation.reading import format_cards, format_table, parse_cards, parse_table
from analyzer.model.rules import Rules

if TYPE_CHECKING:
    from analyzer.photo.reading import PhotoReading

HELP = "read the tiles or playing cards in photos"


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
    from analyzer.photo.reading import nothing_found, photo_rules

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
        if problem := reading.warning if reading.tiles else nothing_found(rules.pieces):
            complain(sentences(printable(path), problem, gap=": "))
        if args.json:
            parts = {key: getattr(reading, key) for key in ("tiles", "groups", "unsure")}
            warning = {"warning": reading.warning} if reading.warning else {}
            print(json.dumps(translated({"name": name, **parts, **warning})), flush=True)
        elif reading.tiles:
            print(f"{printable(name)}: {format_table(reading.groups)}", flush=True)
            if reading.unsure:
                check = say("please check: {tiles}", tiles=format_cards(reading.unsure))
                print(f"  {translated(check)}", flush=True)
    return status


def read_file(path: str, rules: Rules) -> "PhotoReading":
    from analyzer.photo.pictures import MOST_BYTES
    from analyzer.photo.reading import OTHER_GAME, OtherPiecesError, read_photo

    if path == "-" and not sys.stdin:
        raise InputError(say("standard input is closed"))
    with located("stdin" if path == "-" else printable(path)):
        try:
            return read_photo(sys.stdin.buffer.read(MOST_BYTES + 1) if path == "-" else path, rules)
        except OtherPiecesError as error:
            game = OTHER_GAME[rules.pieces]
            offer = say("to switch, give --rules {game}", game=game)
            raise InputError(sentences(str(error), offer, gap="; ")) from None


def type_in_photos(args: argparse.Namespace, house: Mapping[str, object] | None) -> tuple[str, ...]:
    """Put what the photos of `solve` show into its `args`. Gives notes on what to check."""
    from analyzer.photo.reading import nothing_found, photo_rules, within_the_deck

    rules, readings = photo_rules(args.rules or "rummikub", house), {}
    for field, path in (("table", args.table_photo), ("hand", args.hand_photo)):
        if not path:
            continue
        if getattr(args, field) is not None:
            raise InputError(say("give --{field} or --{field}-photo, not both", field=field))
        readings[field] = reading = read_file(path, rules)
        if problem := reading.warning if reading.tiles else nothing_found(rules.pieces):
            raise InputError(sentences(printable(path), problem, gap=": "))
    typed: list[Card] = []
    with suppress(InputError):  # `solve` reports it, with its place
        typed = [
            *cards_in(parse_table(args.table or [], rules)),
            *parse_cards(args.hand or [], rules),
        ]
    groups, spare = within_the_deck(list(readings.values()), rules, typed)
    notes = []
    for (field, reading), rows in zip(readings.items(), groups, strict=True):
        setattr(args, field, [" ".join(row) for row in rows])
        if (unsure := format_cards(reading.unsure)) and field == "table":
            notes.append(say("In the photo of the table, check {tiles}.", tiles=unsure))
        elif unsure:
            notes.append(say("In the photo of the hand, check {tiles}.", tiles=unsure))
    if spare:
        left_out = format_cards(spare)
        notes.append(say("Left out, since the game has too few: {tiles}.", tiles=left_out))
    return tuple(notes)
