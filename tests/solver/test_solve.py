import subprocess
import sys
from itertools import islice

import pytest
from ortools.sat.python import cp_model

from analyzer import InputError, Position, SolverError, solve
from analyzer.model.notation.reading import format_table, parse_table
from analyzer.solver import cp_sat, program, search
from analyzer.solver.play import count_kept
from analyzer.solver.solve import finish, has_play
from tests.shared_positions import FILES, FOLDER, positions


@pytest.mark.parametrize("name", FILES)
def test_every_position_meets_its_expect(name):
    for position, row in positions(name):
        play, expect = solve(position, objective=row.get("objective", "cards")), row["expect"]
        assert play.status == "optimal"
        assert play.cards_played == expect.get("cards_played", play.cards_played), row["name"]
        assert play.points == expect.get("points", play.points), row["name"]
        assert play.melds_kept >= expect.get("melds_kept", 0), row["name"]


@pytest.mark.parametrize(
    ("table", "hand", "after"),
    [
        ("r1-9", "r10", "r1-10"),
        ("r1-6", "r7-13", "r1-13"),
        ("", "k2-11", "k2-11"),
        ("r1-11", "k1 b1", "r2-11 | k1 b1 r1"),
        ("r4-9 | kbo9", "k4 b4", "r5-9 | kbo9 | k4 b4 r4"),
        ("r5 r6 j", "r4", "r4 r5 r6 j"),
        ("r5 r6 j", "r7 r8 r9 r11", "r5-9 j r11"),
        ("A-Kh", "Ah", "A-Kh Ah"),
    ],
)
def test_no_meld_is_cut_and_no_card_moved_without_need(table, hand, after):
    play = solve(Position.parse(table, hand))
    assert play.table == parse_table(after, play.position.rules)


def test_the_answer_is_the_same_in_every_process():
    command = [sys.executable, "-m", "analyzer", "solve", "--json", FOLDER / "house-rules.jsonl"]
    first, second = (subprocess.check_output(command, env={"PYTHONHASHSEED": s}) for s in "12")
    assert first == second and first.count(b"\n") == 130


def test_pins():
    position = Position.parse("", "k3-7 b6 o6 r9")
    assert solve(position).cards_played == 6
    assert solve(position, play="k7").played == ("k3", "k4", "k5", "k6", "k7")
    assert solve(position, keep=["b6"]).cards_played == 5
    stuck = solve(position, play="r9")
    assert (stuck.played, stuck.status) == ((), "optimal")
    assert stuck.notes == ("No legal play includes red 9.",)
    with pytest.raises(InputError, match="play: the hand has no r1"):
        solve(position, play="r1")
    with pytest.raises(InputError, match="k3 cannot be both played and kept"):
        solve(position, play="k3", keep="k3")


def test_a_messed_up_table_is_regrouped():
    play = solve(Position.parse("r4,r5,r6,k1,b1,o1", "r7"))
    assert sorted(play.table) == sorted(parse_table("r4-7 | kbo1", play.position.rules))
    assert "regrouped" in play.notes[0]


def test_an_impossible_table_is_an_error_even_if_the_hand_would_mend_it():
    with pytest.raises(
        InputError, match=r'table: "r1 r2 r3 r5" is not a run or a set .* left over: r5\. The hand'
    ):
        solve(Position.parse("r1 r2 r3 r5", "r4"))


def test_finishing_a_move_keeps_the_melds_of_the_draft():
    position = Position.parse("r4-9", "r6 r7 k1")
    play = finish(position, parse_table("r4-7 | r8 r9", position.rules))
    assert format_table(play.table) == "r4 r5 r6 r7 | r6 r7 r8 r9"
    assert finish(position, parse_table("r4-9 | k1", position.rules)) is None


def test_at_the_time_limit_nothing_is_claimed():
    position = max((position for position, _ in positions("large")), key=lambda p: len(p.hand))
    play = solve(position, time_limit=1e-9)
    assert play.status == "time_limit" and "time limit" in play.notes[0]
    assert play.table == position.table


def test_a_play_found_before_the_time_limit_is_returned(monkeypatch):
    real = cp_sat.run
    monkeypatch.setattr(cp_sat, "run", lambda *a: ("FEASIBLE", real(*a)[1]))
    play = solve(Position.parse("r1-3", "r4"))
    assert (play.played, play.status) == (("r4",), "time_limit")


@pytest.mark.parametrize("status", ["MODEL_INVALID", "INFEASIBLE", "UNKNOWN"])
def test_a_solver_failure_is_never_no_play(monkeypatch, status):
    monkeypatch.setattr(cp_sat, "run", lambda *_: (status, []))
    with pytest.raises(SolverError):
        has_play(Position.parse("r1-3", "r4"))


def test_the_native_call_answers_as_the_documented_one_does(monkeypatch):
    real, compared = cp_sat.run, []

    def both(proto, parameters, seconds):
        model, solver = cp_model.CpModel(), cp_model.CpSolver()
        model.proto.copy_from(proto)
        assert solver.parameters.merge_text_format(parameters)
        documented = solver.solve(model).name, list(solver.response_proto.solution)
        compared.append(real(proto, parameters, seconds) == documented)
        return documented

    monkeypatch.setattr(cp_sat, "run", both)
    for position, _ in islice(positions("rummikub"), 30):
        solve(position, repeatable=True)
    assert len(compared) > 10 and all(compared)


@pytest.mark.parametrize("skipped", [["_FIRST_TRY"], ["_FIRST_TRY", "_BRANCHING_TRY"]])
def test_a_later_try_gives_as_good_a_play(monkeypatch, skipped):
    def worth(position):
        play = solve(position, repeatable=True)
        return play.status, play.cards_played, play.melds_kept, play.points

    files = ("rummikub", "manipulation", "house-rules", "twist")
    some = [position for name in files for position, _ in islice(positions(name), 5, 100, 12)]
    expected = [worth(position) for position in some]
    for name in skipped:
        monkeypatch.setattr(program, name, getattr(program, name) + " stop_after_presolve: true")
    assert [worth(position) for position in some] == expected


def test_large_sets_with_repeated_colours_are_proved():
    house = {"suits": 6, "ranks": 8, "copies": 4, "jokers": 4, "min_meld": 6}
    position = Position.parse(
        "j k4 b4 j m4 j | o1-4 j o6 | k8 b8 o8 o8 g8 m8 | o2-8 o1 | b8 b1-8 b1",
        "k1 k3 k4 k7 b1 b1 b6 b6 o4 o5 o6 o6 r3 r7 r8 g3 g4 g8 m1 m5 m5 m6",
        "rummikub",
        house=house | {"ace": "wrap", "distinct_suits": False},
    )
    play = solve(position)
    assert (play.status, play.cards_played, play.melds_kept) == ("optimal", 18, 1)


def test_the_referee_stops_a_wrong_answer(monkeypatch):
    monkeypatch.setattr(search, "tidy", lambda laid, *_: tuple(m.cards[1:] for m in laid))
    with pytest.raises(SolverError, match="referee"):
        solve(Position.parse("r1-3", "r4"))


def test_an_unknown_parameter_of_cp_sat_is_an_error(monkeypatch):
    monkeypatch.setattr(program, "_FIRST_TRY", "no_such_parameter: 1")
    with pytest.raises(SolverError, match="parameters"):
        solve(Position.parse("r1-3", "r4"), repeatable=True)


def test_a_run_cut_in_two_by_a_whole_lap_is_not_kept():
    position = Position.parse("Qh Kh Ah", "2-Jh", "machiavelli")
    rules = position.rules
    assert count_kept(position.table, parse_table("A-Kh", rules), rules) == 0
    assert solve(position).melds_kept == 1


def test_tidying_does_not_cut_a_kept_run_out_of_a_longer_lap():
    house = {"jokers": 3, "ace": "wrap", "distinct_suits": False, "ranks": 5}
    table = "o3 o4 o5 o1 | k4 k5 k1 j | j k3 r3 r3 | k1 j k3 | b2 b3 b4 b5 b1 | b1 b2 b3"
    position = Position.parse(table, "o2 o4", "rummikub", house=house)
    play = solve(position, leave="o3 o4 o5 o1 | b2 b3 b4 b5 b1")
    assert (play.cards_played, play.melds_kept) == (2, 5)
