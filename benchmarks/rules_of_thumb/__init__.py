"""The yardstick for the evaluator: an expert that plays by rules of thumb and guessed hands.

It must stay as it is, so that results against it can be compared. It needs the sweep.
"""

from analyzer.game.view import View
from analyzer.solver.sweep import max_cards
from benchmarks.rules_of_thumb.compare import compare_plays
from benchmarks.rules_of_thumb.endgame import search_endgame
from benchmarks.rules_of_thumb.holding import hold_or_play
from benchmarks.rules_of_thumb.sight import Sight


def rules_of_thumb(view: View) -> bytes:
    """The cards to play; none to draw or pass."""
    sight, most = Sight(view), max_cards(view.position)
    if most in (0, len(view.hand)):
        return sight.hand[:most]
    if not view.stock_size:
        return search_endgame(sight) if len(sight.others) == 1 else compare_plays(sight)
    if not view.rules.must_play:
        return hold_or_play(sight)
    return compare_plays(sight) if sight.table_is_large else sight.largest_play
