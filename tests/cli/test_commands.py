import json
import os
import pty
import subprocess
import sys
from contextlib import suppress
from xml.etree import ElementTree

import pytest

from analyzer import Position, Rules, solve
from analyzer.cli import main
from analyzer.game.records import write_record
from analyzer.puzzles.files import bundled_folder, read_path
from tests.review.games import played_game
from tests.shared_positions import FOLDER
from tests.wheel import install_wheel

COMMAND = [sys.executable, "-m", "analyzer"]
HEARTS = ["solve", "--table", "4-8h | 8cds", "--hand", "6h Kc"]


@pytest.fixture
def run(capsys):
    def run(*args):
        status = main([str(arg) for arg in args])
        return status, *capsys.readouterr()

    return run


def objects(out):
    return [json.loads(line) for line in out.splitlines()]


def on_a_terminal(args, **env):
    ours, theirs = pty.openpty()
    env = {"TERM": "xterm-256color", "PYTHONUTF8": "1", **env}
    with subprocess.Popen([*COMMAND, *args], stdout=theirs, stderr=theirs, env=env):
        os.close(theirs)
        shown = b""
        with suppress(OSError):
            while chunk := os.read(ours, 4096):
                shown += chunk
    os.close(ours)
    return shown.decode()


def test_the_json_answer(run):
    status, out, _ = run(*HEARTS, "--json")
    assert status == 0
    assert json.loads(out) == {
        "name": "typed position",
        "rules": "manipulation",
        "status": "optimal",
        "cards_played": 1,
        "points": 6,
        "goes_out": False,
        "played": ["6h"],
        "hand": ["Kc"],
        "table": [["4h", "5h", "6h"], ["6h", "7h", "8h"], ["8c", "8d", "8s"]],
        "cards_moved": 2,
        "parts": [2],
        "melds_kept": 1,
        "idea": "Split 4♥–8♥ to make room for your 6♥",
        "steps": ["Split 4♥–8♥ after the 6♥", "Put your 6♥ before 7♥ 8♥"],
        "notes": [],
    }


def test_text_starts_with_the_position_and_marks_what_changed(run):
    _, out, _ = run("solve", "--table", "b1-3 | kbo9", "--hand", "b4")
    assert out.index("b blue") < out.index("b1 b2 b3  |  k9 b9 o9") < out.index("Best play")
    assert "New melds  b1 b2 b3 [b4]" in out and "Untouched  k9 b9 o9" in out
    assert "\x1b" not in out


def test_colour_is_for_terminals_that_want_it():
    assert "\x1b[31m4♥" in on_a_terminal(HEARTS)
    plain = on_a_terminal(HEARTS, NO_COLOR="1")
    assert "[6♥] 7♥ 8♥" in plain and "\x1b[31m" not in plain


def test_a_console_without_unicode_gets_the_notation():
    out = subprocess.check_output([*COMMAND, *HEARTS], env={"PYTHONIOENCODING": "ascii"})
    assert b"Split 4h-8h after the 6h" in out


def test_a_name_cannot_steer_the_terminal(run, tmp_path):
    path = tmp_path / "a.json"
    path.write_text(json.dumps({"name": "[bold]\x1b]0;x\x07", "hand": "r1"}))
    assert run("solve", path)[1].startswith("[bold]\\x1b]0;x\\x07\n")


def test_flags_of_a_typed_position(run):
    position = ["solve", "--json", "--table", "r1-3", "--hand", "r4 k1 k2 k4 r12 r13 j"]

    def played(*flags):
        return json.loads(run(*position, *flags)[1])["played"]

    assert played() == ["k1", "k2", "k4", "r4", "j"]
    assert played("--objective", "points") == played("--play", "r13") == ["r4", "r12", "r13", "j"]
    assert played("--keep", "j") == ["r4"]
    assert played("--not-opened") == ["r12", "r13", "j"]
    assert played("--not-opened", "--house", "opening_points=37") == []


def test_the_picture_marks_the_played_cards_before_and_after(run, tmp_path):
    path = tmp_path / "play.svg"
    assert run(*HEARTS, "--picture", path)[0] == 0
    faces = ElementTree.parse(path).iterfind(".//*[@data-card]")
    marked = [face.get("data-card") for face in faces if face[0].get("class") == "played"]
    assert marked == ["6h", "6h"]
    assert path.read_text("utf-8") == solve(Position.parse(*HEARTS[2::2]))._repr_svg_()
    status, _, err = run("solve", "--examples", "--picture", path)
    assert status == 2 and "one puzzle" in err
    status, _, err = run(*HEARTS, "--picture", tmp_path / "no" / "play.svg")
    assert status == 2 and "play.svg" in err


def test_an_unknown_language_is_refused(run):
    assert run(*HEARTS, "--lang", "en-GB")[0] == 0
    status, out, err = run(*HEARTS, "--lang", "xx")
    assert (status, out) == (2, "") and err.startswith('--lang: unknown language "xx" (known: ')


def test_a_bad_puzzle_does_not_stop_a_batch(run, tmp_path):
    path = tmp_path / "a.jsonl"
    path.write_text('{"hand": "r1-3"}\n{"name": "bad", "hand": "r14"}\n{"hand": "r1"}\n')
    status, out, err = run("solve", "--json", path, tmp_path / "missing.toml")
    assert status == 2
    assert [row.get("cards_played") for row in objects(out)] == [3, None, 0, None]
    assert objects(out)[1] == {"name": "bad", "error": err.splitlines()[0]}
    assert "a.jsonl: line 2: hand:" in err and "missing.toml: no such file" in err


def test_cards_without_quotes_are_not_half_solved(run):
    status, out, err = run("solve", "--hand", "4h", "5h", "6h")
    assert (status, out) == (2, "") and "in quotes" in err


def test_check(run, tmp_path):
    assert run("solve", "--check", FOLDER / "known-traps.jsonl")[0] == 0
    path = tmp_path / "a.txt"
    path.write_text("hand: r1-3\nexpect: cards_played=2")
    assert run("solve", path)[0] == 0
    status, _, err = run("solve", "--check", path)
    assert status == 1 and "expected cards_played 2, got 3" in err


def test_an_answer_not_proved_best_exits_with_1(run):
    status, out, _ = run(*HEARTS, "--time-limit", "1e-9")
    assert status == 1 and "time limit" in out and "No play" not in out


def test_jobs_give_the_same_answers_in_the_same_order():
    # In processes of their own, since this one may have loaded the sweep, which settles ties anew.
    batch = [*COMMAND, "solve", "--json", FOLDER / "manipulation.jsonl"]
    assert subprocess.check_output([*batch, "--jobs", "2"]) == subprocess.check_output(batch)


def test_standard_input_is_answered_line_by_line():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, "solve", "--json", "-"], **pipes) as solver:
        for size in (3, 4):
            solver.stdin.write(b'{"hand": "r1-%d"}\n' % size)
            solver.stdin.flush()
            assert json.loads(solver.stdout.readline())["cards_played"] == size
    assert solver.returncode == 0


def test_analysis_flags(run):
    position = [
        "solve",
        "--table",
        "r1-3 | kbo9",
        "--hand",
        "r4 r9 k7 r7",
        "--alternatives",
        2,
        "--outs",
    ]
    answer = json.loads(run(*position, "--why", "r7", "--json")[1])
    assert [len(play["played"]) for play in answer["alternatives"]] == [2, 1]
    assert answer["why"]["reason"] == "needs" and "r8" in answer["why"]["needs"]
    assert {"card": "b7", "copies": 2, "cards_played": 5, "wins": True} in answer["outs"]["cards"]
    text = run(*position, "--why", "r7")[1]
    assert "Play 2" in text and "The red 7 needs" in text and "to win" in text
    assert run(*position, "--why", "r6")[::2] == (2, "typed position: why: the hand has no r6\n")


@pytest.mark.parametrize("args", [["--help"], ["solve", "--hand", "r14"]])
def test_help_and_bad_input_wait_for_no_solver(args):
    done = subprocess.run(
        [sys.executable, "-X", "importtime", *COMMAND[1:], *args], capture_output=True
    )
    assert b"analyzer.cli" in done.stderr
    assert not any(slow in done.stderr for slow in (b"ortools", b"numba", b"streamlit"))


def test_a_solve_does_not_wait_for_numba():
    done = subprocess.run(
        [sys.executable, "-X", "importtime", *COMMAND[1:], *HEARTS, "--outs"], capture_output=True
    )
    assert b"ortools" in done.stderr and b" numba\n" not in done.stderr


def test_generated_puzzles_pass_their_own_check(run, tmp_path):
    status, out, _ = run("generate", "--rules", "rummikub", "--count", 3, "--difficulty", 2)
    assert status == 0 and [row["difficulty"] for row in objects(out)] == [2, 2, 2]
    (tmp_path / "a.jsonl").write_text(out)
    assert run("solve", "--check", tmp_path)[::2] == (0, "3 of 3 puzzles as expected\n")


def test_review(run, tmp_path):
    game = played_game(Rules.preset("machiavelli"), ["4-7h", "2-4c 7h"], "", ["4-6h", "4-7h|2-4c"])
    path = tmp_path / "game.json"
    path.write_text(write_record(game))
    first, second = json.loads(run("review", path, "--json")[1])["turns"]
    assert (first["missed_win"], first["let_next_go_out"], second["missed_win"]) == (1, 1, 0)
    assert "Missed win" in run("review", path)[1]
    path.write_text("{}")
    status, _, err = run("review", path)
    assert status == 2 and "game.json: not a game record" in err


def test_the_wheel_solves_the_bundled_puzzles(tmp_path):
    # `python -m` looks in the working folder first, so the wheel's package hides the checkout's.
    command = [*COMMAND, "solve", "--examples", "--check", "--json"]
    wheel = install_wheel(tmp_path)
    with subprocess.Popen(command, cwd=wheel, stdout=subprocess.PIPE) as solver:
        # tests/puzzles solves them all, so a few are enough here.
        assert all("cards_played" in json.loads(solver.stdout.readline()) for _ in range(20))
        solver.kill()
    count = "from analyzer.puzzles.library import bundled; print(len(bundled()))"
    in_wheel = subprocess.check_output([sys.executable, "-c", count], cwd=wheel)
    assert int(in_wheel) == len(list(read_path(bundled_folder())))
