"""The subcommands, and the exit status for each way that one can end."""

import argparse
import errno
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from analyzer.cli.terminal import complain, prepare_streams, use_language
from analyzer.language import ENGLISH, say
from analyzer.model.errors import InputError, RummyError, SolverError, located, printable

# Each has HELP, add_arguments(parser) and run(args), and makes its slow imports inside `run`.
COMMANDS = (
    *("play", "serve", "solve", "check", "repair", "read"),
    *("generate", "review", "arena", "backup", "restore"),
)
_SERVERS = ("play", "serve")


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {printable(message)} (see --help)\n")


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object) -> NoReturn:
        from importlib.metadata import version

        print(f"rummy-analyzer {version('rummy-analyzer')}")
        parser.exit()


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="rummy-analyzer",
        description="Play, solve and analyze Manipulation, Rummikub and Machiavelli.",
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name in COMMANDS:
        module = import_module(f"analyzer.cli.{name}")
        command = commands.add_parser(name, help=module.HELP, description=module.HELP)
        module.add_arguments(command)
        command.add_argument("--lang", default=ENGLISH, metavar="CODE", help="of the output (en)")
        command.set_defaults(run=module.run, command=name)
    return parser


def run(argv: Sequence[str] | None) -> int:
    has_output = sys.stdout is not None
    prepare_streams()
    parser = _parser()
    try:
        args = parser.parse_args(argv)
        if "run" not in args:
            parser.print_help(sys.stderr)
            return 2
        with located("--lang"):
            use_language(args.lang)
        if not has_output and args.command not in _SERVERS:
            raise InputError(say("standard output is closed, so the answer has nowhere to go"))
        status: int = args.run(args)
        sys.stdout.flush()
    except RummyError as error:
        complain(str(error))
        return 1 if isinstance(error, SolverError) else 2
    except OSError as error:
        if not is_closed_pipe(error, sys.platform):
            place = error.filename or say("output")
            complain(say("{place}: {problem}", place=place, problem=error.strerror))
            return 2
        # The reader has left, as `head` does. Python would complain again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    return status


def is_closed_pipe(error: OSError, platform: str) -> bool:
    """Windows reports a write to a closed pipe as an invalid argument."""
    as_windows_says = platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or as_windows_says
