"""The card table, for any page. Each board on a page needs a `key` of its own."""

from analyzer.web.board.widgets import show_position, solve_by_hand, step_player

__all__ = ["show_position", "solve_by_hand", "step_player"]
