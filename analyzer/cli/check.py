"""`rummy-analyzer check`."""

import argparse
import json

from analyzer.cli.position_flags import add_position_flags, house_of
from analyzer.cli.terminal import translated

HELP = "say whether a move is legal, from the table before it and after it"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = 'example: rummy-analyzer check --table "r4-8" --after "r4-6 | r6-8"'
    add_position_flags(parser, "before the move", "without it, the player may hold anything")
    add = parser.add_argument
    add("--after", action="append", required=True, metavar="MELDS", help="the table afterwards")
    add("--not-opened", action="store_true", help="the player has yet to open")


def run(args: argparse.Namespace) -> int:
    from analyzer.cli.answer_text import AnswerPrinter
    from analyzer.explain.check import check_written

    check = check_written(
        args.table, args.after, args.hand, args.rules, house_of(args), not args.not_opened
    )
    if args.json:
        print(json.dumps(translated(check.to_json())))
    else:
        AnswerPrinter().show_check(check)
    return int(not check.legal)
