import pytest

from analyzer.game.moves import DRAW, PASS, PENALTY, TIMEOUT, Move
from analyzer.game.state import MustPlayError
from analyzer.model.errors import IllegalPlayError
from analyzer.model.notation.reading import parse_table
from tests.game.tables import state_of


def play(state, table):
    return state.after(Move.play(parse_table(table, state.rules)))


def test_a_play_moves_cards_to_the_table_and_passes_the_turn():
    state = play(state_of("7h 2c", "9s", table="4-6h"), "4-7h")
    assert (state.hands[0], state.seat) == (("2c",), 1)
    assert state.history[-1].played == ("7h",)


def test_the_referee_refuses_an_illegal_play():
    with pytest.raises(IllegalPlayError, match="gap"):
        play(state_of("8h 2c", "9s", table="4-6h"), "4h 5h 6h 8h")


def test_drawing_until_playable_keeps_the_turn_and_stops_at_a_play():
    state = state_of("2c", "9s", table="4-6h", stock="Kd 7h Qs").after(DRAW).after(DRAW)
    assert (state.seat, state.drawn) == (0, ("Kd", "7h"))
    with pytest.raises(MustPlayError):
        state.after(DRAW)
    assert play(state, "4-7h").drawn == ()


def test_drawing_one_ends_the_turn_and_is_allowed_with_a_play():
    state = state_of("7h", "9s", table="4-6h", stock="Kd Qs", rules="machiavelli").after(DRAW)
    assert (state.seat, state.hands[0], state.stock) == (1, ("Kd", "7h"), ("Qs",))


def test_passing_needs_an_empty_stock_and_drawing_a_stock():
    with pytest.raises(IllegalPlayError, match="once there is nothing left to draw"):
        state_of("2c", "9s", stock="Kd").after(PASS)
    with pytest.raises(IllegalPlayError, match="nothing left to draw, so play"):
        state_of("2c", "9s").after(DRAW)


def test_must_play_holds_at_an_empty_stock():
    with pytest.raises(MustPlayError, match="may not pass"):
        state_of("7h", "9s", table="4-6h").after(PASS)


def test_an_opening_needs_its_points_and_is_needed_once():
    state = state_of("r1-3 kbo10 r4 k1", "b5", rules="rummikub", opened=False, stock="b1 b2")
    with pytest.raises(IllegalPlayError, match="30 points"):
        play(state, "r1-4")
    state = play(state, "kbo10").after(DRAW)
    assert state.opened == (True, False)
    assert play(state, "kbo10 | r1-4").hands[0] == ("k1",)


@pytest.mark.parametrize(("move", "drawn"), [(TIMEOUT, 1), (PENALTY, 3)])
def test_time_running_out_draws_and_ends_the_turn_even_with_a_play(move, drawn):
    state = state_of("7h", "9s", table="4-6h", stock="2c 3d Kd Qs", turn_seconds=30).after(move)
    assert (state.seat, len(state.hands[0]), state.passes) == (1, 1 + drawn, 0)


def test_time_running_out_at_an_empty_stock_is_a_pass():
    assert state_of("7h", "9s", turn_seconds=30).after(PENALTY).after(PASS).is_blocked


def test_time_cannot_run_out_without_a_timer():
    with pytest.raises(IllegalPlayError, match="without a timer"):
        state_of("7h", "9s", stock="2c").after(TIMEOUT)


def test_going_out_scores_the_other_hands():
    state = play(state_of("r7", "k1 j", "b13", table="r4-6", rules="rummikub"), "r4-7")
    assert (state.winner, state.scores) == (0, (44, -31, -13))
    with pytest.raises(IllegalPlayError, match="round is over"):
        state.after(PASS)


def test_a_blocked_round_goes_to_the_lowest_hand():
    state = state_of("Kc", "2s Ad", "9d").after(PASS).after(PASS)
    assert not state.is_over
    state = state.after(PASS)
    assert (state.winner, state.scores) == (1, (-10, 16, -6))


def test_equal_lowest_hands_draw():
    state = state_of("3c", "2s Ad", "9d").after(PASS).after(PASS).after(PASS)
    assert (state.is_over, state.winner, state.scores) == (True, None, (0, 0, 0))


def test_a_play_breaks_a_row_of_passes():
    state = state_of("Kc", "7h 2s", table="4-6h").after(PASS)
    assert not play(state, "4-7h").after(PASS).is_over


def test_a_view_does_not_depend_on_the_hidden_cards():
    one = state_of("2c", "9s Kd", stock="3d 4s 5c", rules="machiavelli").after(DRAW).after(DRAW)
    other = state_of("2c", "Jh 4s", stock="3d Qc 9s", rules="machiavelli").after(DRAW).after(DRAW)
    assert one.view(0) == other.view(0)
    assert (one.view(0).hand_sizes, one.view(0).stock_size) == ((2, 3), 1)
