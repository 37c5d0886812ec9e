"""A puzzle's solution, and the verdict on an attempt. Most ask for the most; some for safety."""

from dataclasses import replace
from itertools import islice

from analyzer.explain.verdict import Verdict, judge_table
from analyzer.model.cards import Table
from analyzer.model.errors import InputError
from analyzer.model.position import Position
from analyzer.model.referee import cards_played
from analyzer.puzzles.puzzle import Puzzle
from analyzer.solver.play import Play
from analyzer.solver.program import Clock
from analyzer.solver.solve import TIME_LIMIT, solve

MOST_PLAYS_TRIED = 100


def solution_of(puzzle: Puzzle, time_limit: float = TIME_LIMIT) -> Play:
    """The best play; with a rival's hand, the best after which they cannot go out."""
    plays = puzzle.question.plays(Clock(time_limit))
    for play in islice(plays, MOST_PLAYS_TRIED):
        if not play.played or not lets_rival_out(puzzle, play.table):
            return play
    raise InputError(f"rival: each of the best plays, up to {MOST_PLAYS_TRIED}, lets them go out")


def lets_rival_out(puzzle: Puzzle, table: Table) -> bool:
    if not puzzle.rival or len(cards_played(puzzle.position, table)) == len(puzzle.position.hand):
        return False
    return solve(Position(rules=puzzle.position.rules, table=table, hand=puzzle.rival)).goes_out


def verdict_on(puzzle: Puzzle, table: Table | None, solution: Play) -> Verdict:
    """`table` is what a legal play has left, or None for the claim that there is no play."""
    if not puzzle.rival or table is None or puzzle.question.broken_pin(table):
        return judge_table(replace(puzzle.question, position=solution.start), table, solution)
    if lets_rival_out(puzzle, table):
        return Verdict(False, "That lets the next player go out.")
    return Verdict(True, "Right: the next player cannot go out after that.")
