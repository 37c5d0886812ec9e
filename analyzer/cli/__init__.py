"""The `rummy-analyzer` command. The subcommands are listed in commands.py."""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

__all__ = ["main"]


def main(argv: "Sequence[str] | None" = None) -> int:
    """Run a command, and return its exit status."""
    try:
        # Imported here, so that a Ctrl-C while it loads is caught like any other.
        from analyzer.cli.commands import run

        return run(argv)
    except KeyboardInterrupt:
        return _interrupted()
    except (ImportError, RuntimeError) as error:
        # A compiled library, or a class that is being made, wraps the interrupt.
        if isinstance(error.__cause__ or error.__context__, KeyboardInterrupt):
            return _interrupted()
        raise


def _interrupted() -> int:
    if sys.stderr and "analyzer.cli.terminal" not in sys.modules:
        print("Interrupted.", file=sys.stderr)  # too early for a language to have been chosen
    elif sys.stderr:
        from analyzer.cli.terminal import complain
        from analyzer.language import say

        complain(say("Interrupted."))
    return 130
