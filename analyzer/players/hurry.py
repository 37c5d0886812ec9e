"""Solving within a computer player's time. Only huge hands under odd rules come near it."""

from dataclasses import replace

from analyzer.model.position import Position
from analyzer.model.referee import cards_played
from analyzer.players.ideas import DEEP, table_seen
from analyzer.solver.play import Play
from analyzer.solver.solve import proved, solve

SECONDS = 1.3  # for all the solves of a move, which leaves room for building their models


def best_play(position: Position, seconds: float = SECONDS) -> Play:
    """The most cards; or, once time is up, the better of the solver's play and a person's."""
    play = solve(position, time_limit=max(seconds, 1e-3), repeatable=True)
    if play.status == "optimal":
        return play
    table = table_seen(position, DEEP) or position.table
    if len(played := cards_played(position, table)) > play.cards_played:
        return replace(play, table=table, played=played)
    if not play.played and position.rules.must_play:  # a draw is legal only with a proof
        return proved(solve(position, repeatable=True))
    return play
