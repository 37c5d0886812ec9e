"""Compiling, the cache and the warm-up. One test pays for a cold compile; the rest stub it."""

import os
import shutil
import subprocess
import sys
import threading
import time
from contextlib import AbstractContextManager
from pathlib import Path
from types import SimpleNamespace

import pytest

import analyzer
from analyzer.cli import main
from analyzer.game.records import write_record
from analyzer.model.position import Position
from analyzer.model.rules import Rules
from analyzer.players.arena import new_game
from analyzer.players.registry import play_out
from analyzer.solver.sweep import (
    compiling,
    engine,
    max_cards,
    wait_for_sweep,
    warm_up_in_background,
)

POSITION = Position.parse("r4 r5 r6", "r7 j k1")
SMALL_GAME = ["--rules", "rummikub", "--house", "ranks=7,hand_size=8,opening_points=0"]


@pytest.fixture
def cold(monkeypatch, tmp_path):
    """An engine that has loaded nothing, with an empty cache."""
    if engine._warm_up:
        engine._warm_up.join()
    searches = engine.loaded_kernel(), engine.loaded_tidiest()
    monkeypatch.setattr(engine, "_kernel", None)
    monkeypatch.setattr(engine, "_tidiest", None)
    monkeypatch.setattr(engine, "_nobody_waits", False)
    monkeypatch.setattr(engine, "_warm_up", None)
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    return SimpleNamespace(cache=tmp_path / "cache", searches=searches)


@pytest.fixture
def compiler(cold, monkeypatch):
    """In place of the other process: `finish()` puts the next search in the cache."""
    count, tidiest = cold.searches
    folder, names, ended = compiling.cache_folder(), ["count", "tidiest"], threading.Event()

    def finish():
        (folder / f"{names.pop(0)}.nbc").touch()
        if not names:
            ended.set()

    class Process(AbstractContextManager):
        def poll(self):
            return 0 if ended.is_set() else None

        def __exit__(self, *_):
            ended.wait()

    def read(name, search):
        return lambda _: search if (folder / f"{name}.nbc").exists() else pytest.fail(name)

    monkeypatch.setattr(compiling, "start_filling_cache", Process)
    monkeypatch.setattr(compiling, "compile_count", read("count", count))
    monkeypatch.setattr(compiling, "compile_tidiest", read("tidiest", tidiest))
    yield SimpleNamespace(finish=finish)
    while names:
        finish()
    if engine._warm_up:
        engine._warm_up.join()


def until(is_so):
    deadline = time.monotonic() + 60
    while not is_so():
        assert time.monotonic() < deadline
        time.sleep(0.01)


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


def test_the_first_count_compiles_in_another_process_and_writes_only_to_the_cache(tmp_path):
    package = copy_of_package(tmp_path)
    before = sorted(package.rglob("*"))
    code = """
from analyzer.model.position import Position
from analyzer.solver.sweep import engine, max_cards, wait_for_sweep
position = Position.parse("r4 r5 r6", "r7 j k1")
before = max_cards(position), engine.loaded_kernel()
wait_for_sweep()
print(before, max_cards(position), bool(engine.loaded_kernel() and engine.loaded_tidiest()))
"""
    output = run(
        code,
        PYTHONPATH=str(tmp_path),
        PYTHONDONTWRITEBYTECODE="1",
        NUMBA_CACHE_DIR=str(tmp_path / "cache"),
        NUMBA_DEBUG_CACHE="1",
    )
    assert "data loaded" in output and "data saved" not in output
    assert output.endswith("\n(2, None) 2 True\n")
    assert sorted(package.rglob("*")) == before


def test_any_change_of_source_changes_the_cache(cold, monkeypatch, tmp_path):
    sweep = copy_of_package(tmp_path) / "solver" / "sweep"
    monkeypatch.setattr(compiling, "__file__", str(sweep / "compiling.py"))
    folders, sources = [compiling.cache_folder()], list(sweep.glob("*.py"))
    for path in sources:
        path.write_text(path.read_text() + "\n")
        folders.append(compiling.cache_folder())
    assert len(set(folders)) == len(sources) + 1 > 5
    assert compiling.cache_folder() == folders[-1]


@pytest.mark.parametrize("warms_up", [True, False])
def test_counts_and_plays_are_right_at_every_stage_of_compiling(warms_up, compiler):
    if warms_up:
        warm_up_in_background()
    for is_ready in (engine.loaded_kernel, engine.loaded_tidiest, None):
        assert max_cards(POSITION) == analyzer.solve(POSITION).cards_played == 2
        if is_ready:
            assert not is_ready()
            compiler.finish()
            until(is_ready)


def test_one_warm_up_is_enough_and_its_sweep_then_answers(compiler, monkeypatch):
    starts, start = [], compiling.start_filling_cache
    monkeypatch.setattr(compiling, "start_filling_cache", lambda: starts.append(True) or start())
    monkeypatch.setattr(compiling, "compile_count", lambda _: lambda *_: 99)
    warm_up_in_background()
    warm_up_in_background()
    assert max_cards(POSITION) == 2
    compiler.finish(), compiler.finish(), engine._warm_up.join()
    assert (max_cards(POSITION), starts) == (99, [True])


def test_a_programs_expert_waits_so_that_a_seed_repeats(compiler):
    game, moves = analyzer.Game.start(2, seed=1), []
    expert = analyzer.make_player("expert")
    move = threading.Thread(target=lambda: moves.append(expert.choose(game.view())))
    move.start()
    move.join(0.5)
    assert not moves
    compiler.finish(), compiler.finish(), move.join()
    assert moves == [expert.choose(game.view())]


def test_the_compiler_is_started_before_a_short_program_can_end(cold, monkeypatch):
    started = []
    monkeypatch.setattr(compiling, "start_filling_cache", lambda: started.append(True))
    monkeypatch.setattr(engine, "_warm", lambda _: None)
    assert engine.start_if_new() and started


def test_nothing_waits_once_a_warm_up_is_asked_for(compiler):
    warm_up_in_background()
    wait_for_sweep()
    assert engine.is_warming_up()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows does not fork")
def test_a_process_that_forks_during_a_warm_up_hands_on_the_sweep():
    code = """
import os
from analyzer.solver.sweep import engine
engine.warm_up_in_background()
if not os.fork():
    os._exit(engine.loaded_tidiest() is None)
print(os.wait()[1])
"""
    assert run(code) == "0\n"


def test_of_several_processes_only_one_compiles(cold, monkeypatch):
    compiles = []

    def slow_compile(folder):
        compiles.append(folder)
        time.sleep(0.1)
        (folder / f"{len(compiles)}.nbc").touch()

    stub_searches(monkeypatch, slow_compile)
    threads = [threading.Thread(target=compiling.fill_cache) for _ in range(3)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert len(compiles) == compiling.SEARCHES


@pytest.mark.parametrize(
    ("command", "warning"),
    [
        ("review", "win chances are rough"),
        ("advice", "win chances are rough"),
        ("batch", None),
        ("arena", "first games more roughly"),
        ("exact arena", None),
    ],
)
def test_no_command_waits_for_the_compiler(command, warning, compiler, capsys, tmp_path):
    game = play_out(new_game(Rules.preset("manipulation"), ["strong", "strong"], 1, 0))
    (record := tmp_path / "game.json").write_text(write_record(game))
    (batch := tmp_path / "batch.jsonl").write_text('{"table": "r4-6", "hand": "r7"}\n' * 252)
    arguments = {
        "review": ["review", str(record)],
        "advice": ["solve", "--table", "r4-6", "--hand", "r7 k1", "--others", "5"],
        "batch": ["solve", "--json", str(batch)],
        "arena": ["arena", "--players", "expert,hard", "--games", "1"],
        "exact arena": ["arena", "--players", "hoarder,strong", "--games", "1", *SMALL_GAME],
    }
    assert main(arguments[command]) == 0
    assert engine._warm_up.is_alive()
    said = "".join(capsys.readouterr())
    assert warning in said if warning else "rough" not in said


def test_a_game_that_the_sweep_does_not_know_is_not_called_rough(compiler, capsys):
    position = ["--table", "r4-6", "--hand", "r7 k1", "--house", "suits=5"]
    assert main(["solve", *position, "--others", "5"]) == 0
    assert "rough" not in "".join(capsys.readouterr())
    assert engine._warm_up is None


def stub_searches(monkeypatch, compile_search):
    monkeypatch.setattr(compiling, "compile_count", compile_search)
    monkeypatch.setattr(compiling, "compile_tidiest", compile_search)


def test_it_runs_with_no_writable_folder(cold, monkeypatch):
    cold.cache.write_text("a file where the folder should be")
    stub_searches(monkeypatch, lambda folder: lambda *_: 0 if folder else 99)
    assert max_cards(POSITION) == 99


def test_a_damaged_cache_is_thrown_away(cold, monkeypatch):
    def compile_from(folder):
        if folder:
            raise EOFError
        return lambda *_: 99

    damaged = [compiling.cache_folder() / name for name in ("count.nbc", "tidiest.nbc")]
    for path in damaged:
        path.touch()
    stub_searches(monkeypatch, compile_from)
    assert max_cards(POSITION) == 99
    assert not any(path.exists() for path in damaged)


def test_another_numba_gets_another_cache(cold, monkeypatch):
    before = compiling.cache_folder()
    monkeypatch.setattr("importlib.metadata.version", lambda name: "99")
    assert compiling.cache_folder() != before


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
