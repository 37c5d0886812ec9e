"""The benchmark positions, and rummikub-solver set up to solve the same ones."""

import json
import time
from pathlib import Path

from rummikub_solver import GameState, MILPSolver, RuleSet, SolverMode

from analyzer.model.cards import Card, cards_in
from analyzer.model.position import Position

POSITIONS = Path(__file__).parent.parent / "tests" / "positions"


def load(name: str, rules: str | None = None) -> list[Position]:
    """The opened, most-cards positions of a file in tests/positions."""
    rows = map(json.loads, (POSITIONS / f"{name}.jsonl").read_text().splitlines())
    return [
        Position.parse(row["table"], row["hand"], row["rules"], house=row.get("house"))
        for row in rows
        if row.get("opened", True) and "objective" not in row and rules in (None, row["rules"])
    ]


def let_peer_settle() -> None:
    """HiGHS has a second thread that spins for 10 ms after a solve, and would count as our time."""
    time.sleep(0.02)


class Peer:
    """Its set-up and its game states are made outside the clock."""

    def __init__(self) -> None:
        self.rules = RuleSet(solver_backend=MILPSolver.HIGHS)

    def state(self, position: Position) -> GameState:
        def tile(card: Card) -> int:
            return self.rules.tiles[-1 if card.is_joker else card.suit * 13 + card.rank - 1]

        state = self.rules.new_game()
        state.add_table(*map(tile, cards_in(position.table)))
        state.add_rack(*map(tile, position.hand))
        state.initial = False
        return state

    def solve(self, state: GameState) -> int:
        solution = self.rules.solve(state, SolverMode.TILE_COUNT)
        return len(solution.tiles) if solution else 0
