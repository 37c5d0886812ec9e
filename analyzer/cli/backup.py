"""`rummy-analyzer backup`: all saved data, as one file."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from analyzer.cli.terminal import translated
from analyzer.language import say
from analyzer.model.errors import RummyError, printable

HELP = "copy the saved games, puzzle progress and rule sets to a file"


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="safe while the server runs")


def run(args: Namespace) -> int:
    from analyzer.storage.backup import back_up
    from analyzer.storage.database import data_folder
    from analyzer.storage.errors import StoreError

    try:
        back_up(folder := data_folder(), Path(args.file))
    except StoreError as error:
        raise RummyError(error.details) from None
    names = {"folder": printable(str(folder)), "file": printable(args.file)}
    print(translated(say("Copied the data in {folder} to {file}.", **names)))
    return 0
