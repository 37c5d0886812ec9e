"""Compiling, the cache and the warm-up. One test pays for a cold compile; the rest stub it."""

import os
import shutil
import subprocess
import sys
import threading
from pathlib import Path

import pytest

import analyzer
from analyzer.cli import main
from analyzer.game.records import write_record
from analyzer.model.position import Position
from analyzer.model.rules import Rules
from analyzer.players.arena import new_game
from analyzer.players.registry import play_out
from analyzer.solver.sweep import engine, max_cards, warm_up_in_background

POSITION = Position.parse("r4 r5 r6", "r7 j k1")


@pytest.fixture
def cold(monkeypatch, tmp_path):
    """An engine that has loaded nothing, with an empty cache."""
    if engine._warm_up:
        engine._warm_up.join()
    monkeypatch.setattr(engine, "_kernel", None)
    monkeypatch.setattr(engine, "_tidiest", None, raising=False)
    monkeypatch.setattr(engine, "_warm_up", None)
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path / "cache"


def run(code, **env):
    command = [sys.executable, "-B", "-P", "-c", code]
    done = subprocess.run(command, env=os.environ | env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def copy_of_package(folder):
    source = Path(analyzer.__file__).parent
    shutil.copytree(source, folder / "analyzer", ignore=shutil.ignore_patterns("__pycache__"))
    return folder / "analyzer"


def test_importing_is_light():
    code = "import sys, analyzer.solver.sweep; print({'numba', 'ortools'} & set(sys.modules))"
    assert run(code) == "set()\n"


def test_a_warm_up_compiles_in_another_process_and_writes_only_to_the_cache(tmp_path):
    package = copy_of_package(tmp_path)
    before = sorted(package.rglob("*"))
    code = """
from analyzer.model.position import Position
from analyzer.solver.sweep import engine, max_cards, warm_up_in_background
warm_up_in_background()
engine._warm_up.join()
print(max_cards(Position.parse("r4 r5 r6", "r7 j k1")))
"""
    output = run(
        code,
        PYTHONPATH=str(tmp_path),
        PYTHONDONTWRITEBYTECODE="1",
        NUMBA_CACHE_DIR=str(tmp_path / "cache"),
        NUMBA_DEBUG_CACHE="1",
    )
    assert "data loaded" in output and "data saved" not in output
    assert output.endswith("\n2\n")
    assert sorted(package.rglob("*")) == before


def test_any_change_of_source_changes_the_cache(cold, monkeypatch, tmp_path):
    sweep = copy_of_package(tmp_path) / "solver" / "sweep"
    monkeypatch.setattr(engine, "__file__", str(sweep / "engine.py"))
    folders, sources = [engine._cache_folder()], list(sweep.glob("*.py"))
    for path in sources:
        path.write_text(path.read_text() + "\n")
        folders.append(engine._cache_folder())
    assert len(set(folders)) == len(sources) + 1 > 5
    assert engine._cache_folder() == folders[-1]


def test_cp_sat_answers_during_a_warm_up(cold, monkeypatch):
    go_on, compiles = threading.Event(), []

    def slow_compile(folder):
        compiles.append(go_on.wait(30))
        return None, lambda *_: 99

    monkeypatch.setattr(engine, "_fill_cache_in_another_process", lambda: None)
    monkeypatch.setattr(engine, "_compile", slow_compile)
    warm_up_in_background()
    warm_up_in_background()
    assert max_cards(POSITION) == 2
    go_on.set()
    engine._warm_up.join()
    assert (max_cards(POSITION), compiles) == (99, [True])


@pytest.mark.parametrize("command", ["review", "advice", "batch"])
def test_no_command_waits_for_the_compiler(command, cold, monkeypatch, capsys, tmp_path):
    go_on = threading.Event()
    monkeypatch.setattr(engine, "_fill_cache_in_another_process", lambda: go_on.wait(120))
    monkeypatch.setattr(
        engine, "_compile", lambda _: [pytest.fail] * 2 if go_on.is_set() else 1 / 0
    )
    game = play_out(new_game(Rules.preset("manipulation"), ["strong", "strong"], 1, 0))
    (record := tmp_path / "game.json").write_text(write_record(game))
    (batch := tmp_path / "batch.jsonl").write_text('{"table": "r4-6", "hand": "r7"}\n' * 252)
    arguments = {
        "review": ["review", str(record)],
        "advice": ["solve", "--table", "r4-6", "--hand", "r7 k1", "--others", "5"],
        "batch": ["solve", "--json", str(batch)],
    }
    assert main(arguments[command]) == 0
    assert engine._warm_up.is_alive()
    go_on.set()
    engine._warm_up.join()
    assert ("win chances are rough" in "".join(capsys.readouterr())) == (command != "batch")


def test_it_runs_with_no_writable_folder(cold, monkeypatch):
    cold.write_text("a file where the folder should be")
    monkeypatch.setattr(engine, "_compile", lambda folder: (None, lambda *_: 0 if folder else 99))
    assert max_cards(POSITION) == 99


def test_a_damaged_cache_is_thrown_away(cold, monkeypatch):
    def compile_from(folder):
        if folder:
            raise EOFError
        return None, lambda *_: 99

    damaged = engine._cache_folder() / "index.nbi"
    damaged.touch()
    monkeypatch.setattr(engine, "_compile", compile_from)
    assert max_cards(POSITION) == 99
    assert not damaged.exists()


def test_another_numba_gets_another_cache(cold, monkeypatch):
    before = engine._cache_folder()
    monkeypatch.setattr("importlib.metadata.version", lambda name: "99")
    assert engine._cache_folder() != before


def test_cp_sat_answers_if_the_compiler_is_switched_off():
    code = """
from analyzer import Position, Rules, max_cards
from analyzer.players.arena import play_games
print(max_cards(Position.parse("r4 r5 r6", "r7 j k1")))
print(next(play_games(Rules.preset("manipulation"), ["expert", "strong"], 1, 0)).is_over)
"""
    assert run(code, NUMBA_DISABLE_JIT="1") == "2\nTrue\n"


def test_the_count_has_a_time_limit_where_cp_sat_answers():
    position = Position.parse("r4-9 | k4-9 | b4-9", "o4-9 j r1 k2", house={"suits": 6})
    with pytest.raises(analyzer.SolverError, match="time limit"):
        max_cards(position, time_limit=1e-9)
