"""`rummy-analyzer restore`: put a backup in the place of the saved data."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from analyzer.cli.terminal import translated
from analyzer.language import say
from analyzer.model.errors import RummyError, printable

HELP = "bring back the saved games, puzzle progress and rule sets from a backup"


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="made by backup; stop the server first")
    parser.add_argument("--force", action="store_true", help="replace data that is there already")


def run(args: Namespace) -> int:
    from analyzer.storage.backup import restore
    from analyzer.storage.database import data_folder
    from analyzer.storage.errors import StoreError

    try:
        restore(folder := data_folder(), Path(args.file), force=args.force)
    except StoreError as error:
        raise RummyError(error.details) from None
    names = {"folder": printable(str(folder)), "file": printable(args.file)}
    print(translated(say("Restored {file} to {folder}.", **names)))
    return 0
