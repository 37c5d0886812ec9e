"""`--rules` and `--house`, for the commands that play games."""

from argparse import ArgumentParser, Namespace

from analyzer.model.errors import located
from analyzer.model.rules import PRESETS, Rules


def add_rules(parser: ArgumentParser, default: str = "manipulation") -> None:
    add = parser.add_argument
    add("--rules", default=default, metavar="NAME", help=", ".join(PRESETS))
    add("--house", action="append", default=[], metavar="KEY=VALUE", help="a house rule")


def chosen_rules(args: Namespace) -> Rules:
    from analyzer.puzzles.plain import read_settings

    with located("--rules"):
        rules = Rules.preset(args.rules)
    with located("--house"):
        return rules.with_house(read_settings(args.house, {}))
