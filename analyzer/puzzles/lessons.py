"""A reviewed turn as a puzzle: for Retry, and for My misses."""

from dataclasses import replace

from analyzer.game.moves import Move
from analyzer.game.state import State
from analyzer.puzzles.links import other_hands
from analyzer.puzzles.puzzle import Puzzle
from analyzer.review.lessons import Lesson


def puzzle_of(lesson: Lesson, name: str, before: State | None = None) -> Puzzle:
    """`before` is the game as the turn began. With it, the puzzle tells the other hands' sizes."""
    question, better = lesson.question, lesson.better
    puzzle = Puzzle(
        position=question.position,
        name=name,
        note=lesson.text,
        others=other_hands(before) if before else (),
        better=better.table if better.played else question.position.table,
    )
    # Pins that leave no play would give the answer away.
    return replace(puzzle, **vars(question)) if better.played else puzzle


def safety_puzzle(before: State, safer: Move, name: str) -> Puzzle:
    """Keep the next player from going out, as `safer` would have."""
    rival = (before.seat + 1) % len(before.hands)
    return Puzzle(
        position=before.position,
        name=name,
        rival=before.hands[rival],
        rival_opened=before.opened[rival],
        others=other_hands(before),
        better=safer.table if safer.kind == "play" else before.position.table,
    )
