"""Games with players that others wrote, whose faults must be told from the program's own."""

from collections.abc import Callable, Sequence
from pathlib import Path
from traceback import extract_tb

from analyzer.game.game import Game
from analyzer.game.moves import Move
from analyzer.language import say
from analyzer.model.errors import IllegalPlayError, InputError, RummyError, printable, quote
from analyzer.players.player import Player
from analyzer.players.registry import make_player, player_seed

Entrant = str | Callable[[int], Player]  # a built-in player's name, or a class that takes a seed

_OWN_FOLDER = Path(__file__).parent.parent


class BotError(RummyError):
    """A bot failed, or chose an illegal move. `game` is the game just before that."""

    def __init__(self, message: str, game: Game) -> None:
        super().__init__(message, game)  # both, so that it can cross between processes
        self.game = game

    def __str__(self) -> str:
        return str(self.args[0])


def name_of(entrant: Entrant) -> str:
    return entrant if isinstance(entrant, str) else getattr(entrant, "__name__", "bot")


def check_entrant(entrant: Entrant) -> None:
    if isinstance(entrant, str):
        make_player(entrant)
    elif not callable(entrant):
        raise InputError(
            say(
                "a player is a level's name or a class that takes a seed, not an object of type"
                " {type}",
                type=type(entrant).__name__,
            )
        )


def play_game(game: Game, players: Sequence[Entrant]) -> Game:
    """The game played to its end by these players, one for each seat. Each is made once."""
    if len(players) != len(game.seats):
        raise InputError(
            say(
                "this game has {given} seats, not {other_given}",
                given=len(game.seats),
                other_given=len(players),
            )
        )
    for entrant in players:
        check_entrant(entrant)
    made: dict[int, Player] = {}
    while not game.is_over:
        if game.state.is_over:
            game = game.next_round()
            continue
        seat = game.turn
        entrant, seed = players[seat], player_seed(game, seat)
        if isinstance(entrant, str):
            game = game.after(make_player(entrant, seed).choose(game.view()))
            continue
        try:
            if seat not in made:
                made[seat] = entrant(seed)
            move = made[seat].choose(game.view())
        except (Exception, SystemExit) as error:
            raise _fault(entrant, game, say("raised {error}", error=say_error(error))) from error
        try:
            game = game.after(move)
        except (IllegalPlayError, InputError) as error:
            raise _fault(
                entrant,
                game,
                say("chose {move}, but {error}", move=_say_move(move), error=str(error)),
            ) from None
    return game


def say_error(error: BaseException) -> str:
    """On one line, with the last place in the bot's own code."""
    frames = [
        frame
        for frame in extract_tb(error.__traceback__)
        if _OWN_FOLDER not in Path(frame.filename).parents and "importlib" not in frame.filename
    ]
    place = f" ({Path(frames[-1].filename).name}, line {frames[-1].lineno})" if frames else ""
    said = f": {printable(str(error)[:300])}" if str(error) else ""
    return f"{type(error).__name__}{said}{place}"


def _say_move(move: object) -> str:
    if not isinstance(move, Move) or move.kind != "play":
        return quote(move.kind if isinstance(move, Move) else repr(move))
    try:
        melds = [move.table] if isinstance(move.table, str) else move.table
        table = " | ".join(meld if isinstance(meld, str) else " ".join(meld) for meld in melds)
    except TypeError:
        table = repr(move.table)
    return quote(f"play {table}".strip(), 600)


def _fault(entrant: Entrant, game: Game, what: str) -> BotError:
    move = say("move {number}", number=len(game.rounds[-1].moves) + 1)
    if game.rules.is_match:
        move = say("round {number}, {move}", number=len(game.rounds), move=move)
    return BotError(
        say("{name}, at {move}, {what}", name=name_of(entrant), move=move, what=what), game
    )
