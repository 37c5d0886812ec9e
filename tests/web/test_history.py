"""A followed game never changes behind the user's back."""

from itertools import count

import pytest

from analyzer.web.analyze.history import History
from analyzer.web.analyze.sheet import Sheet

NUMBERS = count(1)
PLAYED = "r3 r4 r5 r6 r7 | k9 b9 o9 r9"


def do(history, what, on=None, client="tab", **details):
    action = {"do": what, "on": on or history.sheet.version, "number": next(NUMBERS), **details}
    history.receive(message := {"client": client, "actions": [action]})
    return message


def tap(history, cards, to="table"):
    for card in cards.split():
        do(history, "tap", value=card, to=to)


@pytest.fixture
def history():
    history = History(Sheet(rules="rummikub"))
    tap(history, "r3 r4 r5 r6 k9 b9 o9")
    tap(history, "r7 r9 k1 k5", "hand")
    return history


def test_an_action_sent_again_counts_once_even_in_a_new_session(history):
    last_tap = do(history, "tap", value="k13", to="hand")
    history.receive(last_tap)
    do(history, "apply", value=PLAYED)
    woken = History(Sheet.from_link(history.sheet.link))
    woken.receive(last_tap)
    assert history.sheet.hand == woken.sheet.hand == "k1 k5 k13"
    assert "has changed" in woken.notice


def test_undo_goes_one_step_back_after_a_reload(history):
    before = history.sheet
    do(history, "apply", value=PLAYED)
    reloaded = History(Sheet.from_link(history.sheet.link))
    do(reloaded, "recall", value=history.packed())
    do(reloaded, "undo")
    assert reloaded.sheet == before


@pytest.mark.parametrize("junk", ["", "x", "eJyLNtRRMIwFAAUHAWc=", None, 7])
def test_a_damaged_history_is_ignored(history, junk):
    before = history.sheet, list(history.earlier)
    do(history, "recall", value=junk)
    assert (history.sheet, history.earlier) == before


def test_a_second_apply_on_the_same_version_is_refused():
    history = History(Sheet(table="k1-3", hand="r10-12 k4", opened="false"))
    seen = history.sheet.version
    for table in ("k1-3 | r10-12", "k1-4 | r10-12"):
        do(history, "apply", seen, value=table)
    assert (history.sheet.hand, history.sheet.opened) == ("k4", "")


def test_a_tile_typed_just_before_apply_counts(history):
    seen = history.sheet.version
    do(history, "set", seen, field="hand", value="r7 r9 k1 k5 b13")
    do(history, "apply", seen, value=PLAYED)
    assert (history.sheet.table, history.sheet.hand) == (PLAYED, "k1 k5 b13")


def test_an_action_on_a_position_that_a_file_has_replaced_is_refused(history):
    seen = history.sheet.version
    history.put(Sheet(hand="r7"))
    do(history, "remove", seen, value="r7", **{"from": "hand"})
    assert history.sheet.hand == "r7" and history.notice


def test_taps_are_regrouped_after_a_take_back_but_not_across_new_meld():
    history = History(Sheet(rules="rummikub"))
    tap(history, "k9 b9 o9 r1")
    do(history, "undo")
    tap(history, "k9 k10 k11")
    tap(history, "k12", "meld")
    tap(history, "k13 j")
    tap(history, "r9", 0)
    assert history.sheet.table == "k9 b9 o9 r9 | k9 k10 k11 | k12 k13 j"


def test_apply_keeps_the_pins_and_a_left_meld_grows(history):
    do(history, "pin", value="k1")
    do(history, "leave", value="k9 b9 o9", alone=True)
    do(history, "apply", value=PLAYED)
    assert (history.sheet.keep, history.sheet.leave) == ("k1", "k9 b9 o9 r9")


def test_clear_keeps_the_game_and_typed_tiles_choose_theirs():
    history = History(Sheet(hand="r1-3", opened="false"))
    do(history, "clear")
    do(history, "clear")
    assert history.sheet.link == {"rules": "rummikub", "opened": "false"}
    history = History(Sheet(rules="manipulation"))
    do(history, "set", field="hand", value="r1-3")
    assert history.sheet.game().name == "rummikub"
