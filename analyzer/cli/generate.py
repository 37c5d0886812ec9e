"""`rummy-analyzer generate`."""

import argparse
from itertools import islice

from analyzer.cli.rules import add_rules, chosen_rules
from analyzer.cli.terminal import number_between, progress
from analyzer.language import say
from analyzer.model.errors import located

HELP = "make puzzles from self-play, as JSON Lines"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_rules(parser)
    add = parser.add_argument
    add("--count", type=number_between(1, 10**9), default=10, metavar="N", help="how many (10)")
    add("--seed", type=int, default=1, metavar="S", help="the same seed gives the same puzzles (1)")
    add("--difficulty", type=number_between(1, 5), metavar="1-5", help="only this level")
    add("--theme", metavar="NAME", help='only this theme, as in "split a run" or free-a-joker')


def run(args: argparse.Namespace) -> int:
    from analyzer.puzzles.generate import generate
    from analyzer.puzzles.themes import read_theme

    rules = chosen_rules(args)
    with located("--theme"):
        theme = args.theme and read_theme(args.theme)
    with progress(args.count, say("Generating")) as advance:
        for puzzle in islice(generate(rules, args.seed, args.difficulty, theme), args.count):
            print(puzzle.to_json_line(), flush=True)
            advance()
    return 0
