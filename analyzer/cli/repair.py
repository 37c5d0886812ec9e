"""`rummy-analyzer repair`."""

import argparse
import json

from analyzer.cli.position_flags import add_position_flags, house_of
from analyzer.cli.terminal import translated

HELP = "put a broken table right, with the fewest cards taken off, added and moved"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = 'example: rummy-analyzer repair --table "r3 r4 | r5 k5 b5 o5"'
    add_position_flags(parser, "as it lies", "cards that may be added")


def run(args: argparse.Namespace) -> int:
    from analyzer.cli.answer_text import AnswerPrinter
    from analyzer.explain.repair import repair_position
    from analyzer.model.position import Position

    position = Position.parse(args.table, args.hand, args.rules, house=house_of(args))
    repair = repair_position(position)
    if args.json:
        print(json.dumps(translated(repair.to_json())))
    else:
        AnswerPrinter().show_repair(repair)
    return int(not repair.is_proved)
