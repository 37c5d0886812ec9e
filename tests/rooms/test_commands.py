"""What each command does to a room."""

import re
from dataclasses import replace

import pytest

from analyzer.game.game import Game, read_record
from analyzer.game.seats import Seat
from analyzer.game.state import MustPlayError
from analyzer.model.errors import IllegalPlayError, InputError, RummyError
from analyzer.model.rules import PRESETS
from analyzer.rooms import seating, turns, views
from analyzer.rooms.commands import handle
from analyzer.rooms.protocol import HandOver, NewRoom
from analyzer.rooms.refusals import reason_of
from analyzer.rooms.store import Store
from analyzer.rooms.updates import Update
from tests.game.tables import random_game, stacked_game
from tests.rooms.sitters import ADA_AND_BEN, Table, shared_room


@pytest.fixture
def solo():
    return Table(stacked_game("7h 2c 9d", "Ks Kd 3h", table="4-6h"))


def two_people(**house):
    game = stacked_game("7h 2c 9d", "Ks Kd 3h", table="4-6h", seats=ADA_AND_BEN, **house)
    return Table(room=shared_room(game))


def code_of(table, /, *arguments, **details):
    before = table.room
    with pytest.raises(RummyError) as refusal:
        table.ask(*arguments, **details)
    assert table.room is before
    return reason_of(refusal.value).code


def test_a_turn_and_the_computers_reply(solo):
    with pytest.raises(IllegalPlayError, match="at least one card"):
        solo.ask("end")
    solo.lay("7h 4h 5h 6h")
    assert (solo.table(), solo.view()["board"]["fault"]) == ("4h 5h 6h 7h", None)
    solo.ask("end")
    (step,) = solo.let_the_computer_move().steps
    view = solo.view()
    assert (step.text, solo.faces(step.moved)) == ("puts their 3♥ before 4♥–7♥", ["3h"])
    assert list(map(list, step.layout)) == view["board"]["layout"]
    assert solo.faces(view["board"]["marks"]["played"]) == ["3h"]
    assert [turn["played"] for turn in view["log"]] == [["7h"], ["3h"]]


def test_a_refused_draw_and_a_hint(solo):
    for until_playable in (False, True):
        with pytest.raises(MustPlayError):
            solo.ask("draw", until_playable=until_playable)
    hint = solo.ask("hint").hint
    assert (hint.count, hint.warning) == ("You can play 1 card.", "")
    winning = solo.ask("hint", goal="winning").hint
    assert re.fullmatch(r"Your best chance is to play 1 card\. Win chance: \d+%\.", winning.count)
    assert (winning.cards, winning.steps) == (hint.cards, hint.steps)
    assert hint.which == "Play 7♥."


def test_drawn_cards_survive_a_restore():
    table = Table(stacked_game("2c 9d", "Ks Kd", table="4-6h", stock="Js Qc 7h 3h"))
    table.ask("draw")
    assert table.ask("draw", until_playable=True).notice == "You drew Q♣ and 7♥."
    table.lay("4h 5h 6h 7h")
    table.lay("4h 5h 6h")
    assert table.view()["hand"] == ["2c", "Qc", "9d", "7h", "Js"]


def test_a_double_click_draws_once():
    table = Table(stacked_game("2c 9d", "Ks Kd", rules="machiavelli"))
    at = table.view()["at"]
    table.ask("draw", at=at)
    table.let_the_computer_move()
    assert code_of(table, "draw", at=at) == "stale"


def test_finish_my_move():
    table = Table(stacked_game("6h 2c 8h", "Ks Kd 3c", table="4-8h | 8cds"))
    table.lay("4h 5h | 6h 7h 8h | 8c 8d 8s | 2c")
    assert "cannot be finished" in table.ask("finish").notice
    table.lay("4h 5h | 6h 7h 8h | 8c 8d 8s 8h")
    table.ask("finish")
    assert sorted(table.table().split(" | ")) == ["4h 5h 6h", "6h 7h 8h", "8c 8d 8h 8s"]


def test_play_it_for_me_leaves_the_turn_open(solo):
    solo.ask("best")
    assert (solo.table(), solo.view()["table"]) == ("4h 5h 6h 7h", [["4h", "5h", "6h"]])


def test_the_expert_is_silent_where_it_agrees():
    assert Table(stacked_game("7h 8h", "Ks Kd", table="4-6h")).ask("advise").advice is None


def test_an_opening_shows_its_points():
    table = Table(stacked_game("r1-3 k9", "b1 b3 b5 b7", rules="rummikub"))
    table.lay("r1 r2 r3")
    assert table.view()["board"]["opening"] == {"points": 6, "needed": 30}
    assert "30 points of an opening" in table.ask("hint").hint.count


@pytest.mark.parametrize(("laid", "held"), [("4h 5h 6h", 4), ("4h 5h | 6h", 6), ("4h 5h 6h 7h", 2)])
def test_time_running_out(laid, held):
    table = two_people(turn_seconds=20, rules="machiavelli")
    table.lay(laid)
    table.room = turns.timed_out(table.room)
    assert table.table(1) == table.table(0) and "|" not in table.table(1)
    table.ask("draw", 1)
    assert (len(table.view()["hand"]), table.view()["timed_out"]) == (held, True)
    table.ask("draw")
    assert not table.view()["timed_out"]


def test_the_others_watch_the_mover_and_see_what_changed():
    table = two_people()
    table.lay("4h | 5h 6h 7h | 2c")
    assert table.table(1) == table.table(None) == "4h | 5h 6h 7h | 2c"
    table.ask("sort", 1, order=table.view(1)["board"]["held"][::-1])
    table.lay("4h 5h 6h 7h")
    shown = table.view(1)["board"]["layout"]
    table.ask("end")
    board = table.view(1)["board"]
    assert (board["layout"], table.faces(board["marks"]["played"], 1)) == (shown, ["7h"])
    assert table.faces(board["order"], 1) == ["Ks", "3h", "Kd"]


def test_a_whole_play_takes_the_place_of_a_half_made_one():
    table = two_people()
    table.lay("4h 5h 6h | 2c")
    table.ask("play", table=[["7h", "4h", "5h", "6h"]])
    assert table.table(0) == table.table(1) == "4h 5h 6h 7h"
    assert table.faces(table.view()["board"]["held"]) == table.view()["hand"] == ["2c", "9d"]


@pytest.mark.parametrize(
    ("kind", "seat", "details", "code"),
    [
        ("draw", 1, {}, "not_your_turn"),
        ("hint", 1, {}, "not_your_turn"),
        ("pass", 0, {}, "illegal"),
        ("play", 0, {"table": [["3h", "4h", "5h", "6h"]]}, "illegal"),
        ("play", 0, {"table": [["4h", "5h", "6h", "7h"], []]}, "illegal"),
        ("play", 0, {"table": [["4h"]] * 500}, "illegal"),
        ("play", 0, {"table": [["what"]]}, "malformed"),
        ("lay", 0, {"layout": [[0, 1, 2, 99]]}, "malformed"),
        ("lay", 0, {"layout": [[0, 1]]}, "illegal"),
        ("start", 0, {}, "not_now"),
        ("next_round", 0, {}, "illegal"),
        ("next_round", 1, {}, "not_host"),
        ("rematch", 0, {}, "not_now"),
    ],
)
def test_refusals(kind, seat, details, code):
    assert code_of(two_people(), kind, seat, **details) == code


def hand_over(table, host, seat, absent):
    table.room = handle(table.room, host, HandOver(id="x", seat=seat), absent).room


@pytest.mark.parametrize("kind", ["hint", "advise", "best", "finish"])
def test_with_hints_off_the_solver_does_not_help(kind):
    table = two_people()
    table.room = replace(table.room, hints=False)
    assert code_of(table, kind) == "no_hints"
    assert table.view()["position"] is None
    assert views.turns_in_sight(table.room, 0) == {}


def test_a_computer_stands_in_until_the_seat_is_taken_back():
    table = two_people()
    table.ask("play", table=[["4h", "5h", "6h", "7h"]])
    table.lay("4h 5h 6h 7h | Ks", 1)
    with pytest.raises(RummyError, match="Ben is here"):
        hand_over(table, 0, 1, absent=[])
    hand_over(table, 0, 1, absent=[1])
    assert code_of(table, "draw", 1) == "not_now"
    (step,) = table.let_the_computer_move(viewer=1).steps
    assert table.faces(step.moved, 1) == ["3h"]
    table.ask("take_back", 1)
    assert table.view(1)["seats"][1]["stand_in"] is None
    assert table.faces(table.view(1)["board"]["held"], 1) == ["Kd", "Ks"]


def test_a_finished_play_stands_when_a_computer_takes_the_seat():
    table = two_people()
    table.lay("4h 5h 6h 7h")
    table.room = handle(table.room, 1, HandOver(id="x", seat=0), [0], anyone_hosts=True).room
    assert (table.view()["table"], table.room.mover) == ([["4h", "5h", "6h", "7h"]], 1)


def test_before_the_deal_a_seat_is_freed_given_to_a_computer_and_taken_back():
    room = seating.new_room(NewRoom(name="Ada", seats=("human",) * 3), ["a"])
    table = Table(room=seating.joined(room, "Ben", ["b"]))
    table.ask("hand_over", seat_=2)
    table.ask("hand_over", absent=[1], seat_=1)
    table.ask("take_back", 1)
    assert [chair.level for chair in table.room.chairs] == [None, None, "strong"]
    assert code_of(table, "free", 1, seat_=2) == "not_host"
    assert code_of(table, "free", 0, seat_=1) == "not_now"  # Ben is here
    table.ask("free", seat_=2)
    table.ask("free", seat_=0)
    assert [chair.name for chair in table.room.chairs] == [None, "Ben", None]
    assert (table.room.host, table.room.seat_of(["a"])) == (1, None)
    assert code_of(table, "free", 1, seat_=1) == code_of(two_people(), "free", seat_=0) == "not_now"


def test_the_analyze_link_has_the_other_hands_from_the_next_player_on():
    table = Table(
        room=shared_room(
            stacked_game(
                "2c 3c", "Ks Kd", "9s 9d", seats=(*ADA_AND_BEN, Seat("Cy")), rules="machiavelli"
            )
        )
    )
    table.ask("draw")
    assert [table.view(seat)["position"][-10:] for seat in (1, 2)] == ["others=2+3", "others=3+2"]


def test_pass_and_play_shows_a_hand_only_once_it_is_uncovered():
    table = Table(stacked_game("7h 2c", "Ks Kd", seats=ADA_AND_BEN, rules="machiavelli"))
    for hand in (["2c", "7h"], ["Kd", "Ks"]):
        view = table.view()
        assert (view["covered"], view["hand"], view["board"]["cards"]) == (True, [], [])
        assert code_of(table, "draw") == "not_now"
        table.ask("uncover")
        assert table.view()["hand"] == hand
        assert table.ask("draw") is None


def test_seats_fill_in_order_and_a_name_gives_none():
    room = seating.new_room(NewRoom(name="Ada", seats=("easy", "human", "human")), ["a"])
    assert code_of(Table(room=room), "start", 1) == "not_now"
    room = seating.joined(room, " ada ", ["b"])
    assert [chair.name for chair in room.chairs] == ["Computer", "Ada", "ada 2"]
    assert seating.joined(room, "Ben", ["b"]) is room
    with pytest.raises(RummyError, match="every seat"):
        seating.joined(room, "Ada", ["c"])
    room = seating.left(room, 1)
    assert (room.host, room.chairs[1].name, seating.left(room, 2)) == (2, None, None)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"seats": ("human",)}, "seats: a game seats 2 to 6"),
        ({"seats": ("easy", "easy")}, 'one must be "human"'),
        ({"seats": ("human", "strnog")}, 'did you mean "strong"'),
        ({"house": {"turn_seconds": 10}}, "use 15 to 600"),
        ({"house": {"starter_table": True, "min_meld": 5}}, "starter_table"),
        ({"name": "A\x1b[2J"}, "not a name"),
        ({"seed": 4}, "only for a game with one person"),
        ({"guests": ("B", "C")}, "give 1 names"),
    ],
)
def test_a_room_that_cannot_be(changes, message):
    with pytest.raises(InputError, match=message):
        seating.new_room(NewRoom(**{"name": "Ada", "seats": ("human", "human")} | changes), ["a"])


@pytest.mark.parametrize("source", ["manipulation", "machiavelli", "six", *range(100, 104)])
def test_a_whole_match_is_saved_at_every_step(source, tmp_path):
    if source == "six":
        seats = [Seat(f"P{n}", "human" if n % 2 == 0 else "strong") for n in range(6)]
        game = Game.new(PRESETS["rummikub-xp"].with_house({"rounds": 1, "hand_size": 7}), seats, 4)
    elif source in PRESETS:
        game = Game.new(PRESETS[source], (*ADA_AND_BEN, Seat("Computer", "strong")), 4)
    else:
        game = random_game(source)
        game = replace(game, seats=(Seat("You"), *game.seats[1:]))
    table = Table(room=shared_room(game)) if source in ("six", "machiavelli") else Table(game)
    store = Store(tmp_path, stays_open=True)
    store.save([Update(None, table.room)])
    while (before := table.room).status != "over":
        table.step()
        assert store.save([Update(before, table.room)]) == [True]
        assert len({table.table(seat) for seat in (*before.people, None)}) == 1
        if len(table.room.game.state.history) % 7 == 0:
            assert store.load(before.id) == table.room
    assert read_record(views.record(table.room)) == table.room.game
    table.ask("rematch")
    again = table.opened
    assert (again.id, again.keys, again.rules) == (table.room.rematch, before.keys, game.rules)
    table.ask("rematch")
    assert (table.opened, table.room.rematch) == (None, again.id)
