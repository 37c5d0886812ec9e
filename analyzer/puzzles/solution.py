"""A puzzle's solution, and the verdict on an attempt. Most ask for the most; some for safety."""

from dataclasses import replace
from functools import lru_cache
from itertools import islice

from analyzer.explain.question import Question
from analyzer.explain.verdict import Verdict, judge_table
from analyzer.language import say
from analyzer.model.cards import Meld, Table
from analyzer.model.errors import InputError, located
from analyzer.model.position import Position
from analyzer.model.referee import cards_played
from analyzer.puzzles.puzzle import Puzzle
from analyzer.solver.play import Play
from analyzer.solver.program import Clock
from analyzer.solver.solve import TIME_LIMIT, proved, simplest_like, solve

MOST_PLAYS_TRIED = 100


def solution_of(puzzle: Puzzle, time_limit: float = TIME_LIMIT) -> Play:
    """The best play; with a rival's hand, the best after which they cannot go out."""
    plays = puzzle.question.plays(Clock(time_limit))
    for play in islice(plays, MOST_PLAYS_TRIED):
        if not play.played or not lets_rival_out(puzzle, play.table):
            return play
    with located("rival"):
        raise InputError(
            say("each of the best plays, up to {most}, lets them go out", most=MOST_PLAYS_TRIED)
        )


def simplest_solution(puzzle: Puzzle, best: Play, clock: Clock) -> Play:
    """As good a play as `best` that moves the fewest cards, unless that lets the rival go out."""
    simplest = simplest_like(best, puzzle.objective, puzzle.play, puzzle.keep, clock)
    return best if lets_rival_out(puzzle, simplest.table) else simplest


def remembered_solution(puzzle: Puzzle) -> Play:
    """`solution_of` for a server, which is asked about one puzzle several times in a row."""
    return _solution(puzzle.question, puzzle.position.rules.name, puzzle.rival, puzzle.rival_opened)


def aim_of(puzzle: Puzzle) -> Play:
    """The play that a player's answer is measured against, and that the hints lead to."""
    return puzzle.better_play or proved(remembered_solution(puzzle))


@lru_cache(maxsize=64)
def _solution(question: Question, game: str, rival: Meld, rival_opened: bool) -> Play:
    """`game` is there because equal rules may have different names."""
    return solution_of(Puzzle(**vars(question), rival=rival, rival_opened=rival_opened))


def lets_rival_out(puzzle: Puzzle, table: Table) -> bool:
    if not puzzle.rival or len(cards_played(puzzle.position, table)) == len(puzzle.position.hand):
        return False
    rules, opened = puzzle.position.rules, puzzle.rival_opened
    return solve(Position(rules=rules, table=table, hand=puzzle.rival, opened=opened)).goes_out


def offers_draw(puzzle: Puzzle) -> bool:
    """Whether to play nothing means to draw or pass, and is no claim that there is no play."""
    return puzzle.better is not None and (
        not puzzle.position.rules.must_play or puzzle.better == puzzle.position.table
    )


def verdict_on(puzzle: Puzzle, table: Table | None, solution: Play) -> Verdict:
    """`table` is what a legal play has left, or None for no play. See `offers_draw`."""
    question = replace(puzzle.question, position=solution.start)
    if table is None and offers_draw(puzzle):
        if not solution.played and puzzle.rival:
            return Verdict(True, say("Right: the next player cannot go out after that."))
        if not solution.played:
            return Verdict(True, say("Right: it is better to play nothing here."))
        return Verdict(False, say("There is something better here. Look for a play."))
    if table is None or question.broken_pin(table):
        return judge_table(question, table, solution)
    if puzzle.rival and lets_rival_out(puzzle, table):
        return Verdict(False, say("That lets the next player go out."))
    if puzzle.rival:
        return Verdict(True, say("Right: the next player cannot go out after that."))
    played = cards_played(solution.start, table)
    if puzzle.better is not None and len(played) < len(puzzle.position.hand):
        if not solution.played:
            return Verdict(False, say("A legal play, but there is a better turn."))
        if question.size(replace(solution, played=played)) >= question.size(solution):
            return Verdict(True, say("Right: that is the better move."))
    return judge_table(question, table, solution)
