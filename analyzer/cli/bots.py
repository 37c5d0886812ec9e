"""`module:Class` on the command line: the one place where a name makes code load."""

import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from functools import reduce
from importlib import import_module
from pathlib import Path

from analyzer.game.moves import Move
from analyzer.game.view import View
from analyzer.language import say
from analyzer.model.errors import InputError, located, printable, quote
from analyzer.players.bots import Entrant, say_error
from analyzer.players.player import Player


def read_entrant(written: str) -> Entrant:
    if ":" not in written:
        return written.strip().lower()
    module, _, name = (part.strip() for part in written.rpartition(":"))
    bot = NamedBot(f"{module.removesuffix('.py')}:{name}")
    with located(printable(bot.__name__[:100])):
        bot.load()
    return bot


class NamedBot:
    """Holds only the name, so that each process imports the class for itself."""

    def __init__(self, name: str) -> None:
        self.__name__ = name

    def __call__(self, seed: int) -> Player:
        with redirect_stdout(sys.stderr):
            return _Quiet(self.load()(seed))

    def load(self) -> Callable[[int], Player]:
        module, _, name = self.__name__.rpartition(":")
        if not all(word.isidentifier() for word in f"{module}.{name}".split(".")):
            raise InputError(say("write a bot as module:Class, such as mybot:Bot for mybot.py"))
        if (folder := str(Path.cwd())) not in sys.path:
            sys.path.insert(0, folder)
        try:
            with redirect_stdout(sys.stderr):
                found = import_module(module)
        except (Exception, SystemExit) as error:
            if isinstance(error, ModuleNotFoundError) and f"{module}.".startswith(f"{error.name}."):
                raise InputError(
                    say("no module {word} is here or installed", word=quote(module))
                ) from None
            raise InputError(say("importing it raised {error}", error=say_error(error))) from None
        try:
            bot: object = reduce(getattr, name.split("."), found)
        except AttributeError:
            raise InputError(say("the module has no {word}", word=quote(name))) from None
        if not callable(bot) or (isinstance(bot, type) and not hasattr(bot, "choose")):
            raise InputError(
                say("a bot is a class with __init__(self, seed) and choose(self, view)")
            )
        return bot


class _Quiet:
    """What a bot prints goes to stderr, to keep the results readable by a program."""

    def __init__(self, bot: Player) -> None:
        self.bot = bot

    def choose(self, view: View) -> Move:
        with redirect_stdout(sys.stderr):
            return self.bot.choose(view)
