"""Solving within a computer player's time. Only huge hands under odd rules come near it."""

from dataclasses import replace

from analyzer.model.cards import Meld
from analyzer.model.position import Position
from analyzer.model.referee import cards_played
from analyzer.model.rules import Rules
from analyzer.players.ideas import DEEP, table_seen
from analyzer.solver.play import Play
from analyzer.solver.program import Clock
from analyzer.solver.solve import play_exactly, proved, solve
from analyzer.solver.sweep.engine import start_if_new, wait_for_sweep
from analyzer.solver.sweep.marks import game_of

SECONDS = 1.3  # for all the solves of a move, which leaves room for building their models
MOVE_SECONDS = 2.4  # for a move that is first chosen and then laid out


def start_move(rules: Rules) -> Clock:
    """The clock of a move that is chosen with the sweep. Getting that ready is not on it."""
    if game_of(rules):
        wait_for_sweep()
    return Clock(MOVE_SECONDS)


def go_on_roughly(rules: Rules) -> bool:
    """For a command: whether this game's sweep is still being compiled. Nothing then waits."""
    return bool(game_of(rules)) and start_if_new()


def best_play(position: Position, seconds: float = SECONDS) -> Play:
    """The most cards; or, once time is up, the better of the solver's play and a person's."""
    play = solve(position, time_limit=max(seconds, 1e-3), repeatable=True)
    if play.status == "optimal":
        return play
    play = at_least_a_persons(play)
    if not play.played and position.rules.must_play:  # a draw is legal only with a proof
        return proved(solve(position, repeatable=True))
    return play


def at_least_a_persons(play: Play) -> Play:
    """The better of this unproved play and the one that a good player would see."""
    table = table_seen(play.position, DEEP) or play.position.table
    if len(played := cards_played(play.position, table)) > play.cards_played:
        return replace(play, table=table, played=played, opening=())
    return play


def laid_out(position: Position, cards: Meld, clock: Clock) -> Play:
    """The play of just these cards, or no play. A win may take most of the time that is left."""
    share = 0.8 if len(cards) == len(position.hand) else 0.4
    return play_exactly(position, cards, max(share * clock.left, 1e-3))
