"""The flags with which commands are given a table and its rules."""

import argparse

from analyzer.model.errors import located
from analyzer.model.rules import PRESETS


def add_position_flags(parser: argparse.ArgumentParser, table: str, hand: str) -> None:
    """`table` and `hand` are the help for those two flags."""
    add = parser.add_argument
    add("--table", action="append", required=True, metavar="MELDS", help=f"the table {table}")
    add("--hand", "--rack", action="append", default=[], metavar="CARDS", help=hand)
    add("--rules", metavar="NAME", help=", ".join(PRESETS))
    add("--house", action="append", metavar="KEY=VALUE", help="a house rule, as in jokers=4")
    add("--json", action="store_true", help="print one JSON object")


def house_of(args: argparse.Namespace) -> dict[str, object] | None:
    from analyzer.puzzles.plain import read_settings

    with located("--house"):
        return read_settings(args.house, {}) if args.house else None
