"""A step of a play, with its sentence, and the parts that steps fall into."""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

from analyzer.explain.change import Change
from analyzer.explain.wording import say_change
from analyzer.model.position import Position
from analyzer.model.referee import play_fault


class Step(Change):
    @cached_property
    def text(self) -> str:
        """As an instruction: "Put your red 7 after red 4–6"."""
        return say_change(self)

    @property
    def reported(self) -> str:
        """To follow a player's name: "puts their red 7 after red 4–6"."""
        return say_change(self, reported=True)


def part_numbers(position: Position, steps: Sequence[Step]) -> list[int]:
    """For each step, the part that it belongs to, from 1."""
    parts = enumerate(parts_of(position, steps), 1)
    numbers = [number for number, size in parts for _ in range(size)]
    # Steps toward a table that is not legal end on no part.
    return numbers + [max(numbers, default=0) + 1] * (len(steps) - len(numbers))


def parts_of(position: Position, steps: Sequence[Step]) -> tuple[int, ...]:
    """How many steps each part has. A player can stop after any part.

    So a part ends on a legal play, or where a table that began broken is first legal.
    """
    ends, is_broken = [0], bool(position.loose)
    for number, step in enumerate(steps, 1):
        if not step.broken:
            table = [meld for meld in step.table if meld]
            if is_broken or number == len(steps) or not play_fault(position, table):
                ends.append(number)
            is_broken = False
    return tuple(end - start for start, end in pairwise(ends))
