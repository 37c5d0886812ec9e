"""The computer players by name."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from analyzer.game.game import Game
from analyzer.game.moves import Move
from analyzer.language import say
from analyzer.model.errors import unknown
from analyzer.players.expert import Expert
from analyzer.players.hard import Hard
from analyzer.players.hoarder import Hoarder
from analyzer.players.learners import BEGINNER, CASUAL, EASY
from analyzer.players.player import Player
from analyzer.players.strong import Strong


class Entry(NamedTuple):
    make: Callable[[int], Player]  # from a seed
    description: str  # one line on how it plays
    offered: bool = True  # as an opponent in the page; the arena takes them all


PLAYERS = {
    "beginner": Entry(
        lambda seed: BEGINNER, say("Lays runs and sets, adds to them and makes simple splits.")
    ),
    "easy": Entry(
        lambda seed: EASY, say("Makes simple plays, and borrows from two places at once.")
    ),
    "casual": Entry(
        lambda seed: CASUAL,
        say("Frees jokers and breaks up a run or a set, but misses deep plays."),
    ),
    "strong": Entry(
        lambda seed: Strong(), say("Rearranges the whole table to play the most it can.")
    ),
    "hard": Entry(
        lambda seed: Hard(),
        say(
            "Keeps a reserve where it may, and lays a little at a time, "
            "giving you the least to use."
        ),
    ),
    "expert": Entry(
        Expert,
        say(
            "Plays only to win. It often draws for most of the round and then goes out "
            "in one turn. For a livelier game, choose Hard."
        ),
    ),
    "hoarder": Entry(
        lambda seed: Hoarder(), say("Opens, then draws until it can go out at once."), offered=False
    ),
}
LEVELS = tuple(name for name, entry in PLAYERS.items() if entry.offered)  # the weakest first
DEFAULT_PLAYER = "strong"


def make_player(name: str, seed: int = 0) -> Player:
    """A built-in player: one of `LEVELS`, or the baseline "hoarder"."""
    if name not in PLAYERS:
        raise unknown(say("player"), name, PLAYERS)
    return PLAYERS[name].make(seed)


def player_seed(game: Game, seat: int) -> int:
    """Not the game's own seed, from which a player could work out the deal."""
    return Random(f"player {game.seed} {seat}").getrandbits(32)


def computer_move(game: Game) -> Move:
    """The choice of the computer player whose turn it is."""
    player = make_player(game.seats[game.turn].player, player_seed(game, game.turn))
    return player.choose(game.view())


def play_out(game: Game) -> Game:
    """A game between computer players, played to the end of the match."""
    while not game.is_over:
        game = game.next_round() if game.state.is_over else game.after(computer_move(game))
    return game


def say_level(name: str) -> str:
    """A level's name as it is shown."""
    names = say("Beginner"), say("Easy"), say("Casual"), say("Strong"), say("Hard"), say("Expert")
    return dict(zip(LEVELS, names, strict=True)).get(name, name.title())
