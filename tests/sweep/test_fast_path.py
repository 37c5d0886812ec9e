"""With the sweep loaded, `solve` gives what CP-SAT gives alone."""

from random import Random

import pytest

from analyzer import Position, Rules, solve
from analyzer.players.arena import new_game
from analyzer.players.registry import play_out
from analyzer.puzzles import batch
from analyzer.solver import program
from analyzer.solver.sweep import engine
from analyzer.solver.sweep.marks import NO_ANSWER
from tests.shared_positions import FILES, positions
from tests.sweep.in_range import by_cp_sat_alone, position_in_range, strict_position


@pytest.fixture(autouse=True)
def compiled():
    engine._load()


def assert_both_paths_agree(position, **options):
    plays = solve(position, **options), by_cp_sat_alone(position, **options)
    fast, plain = ((p.cards_played, p.points, p.melds_kept, p.status, p.notes) for p in plays)
    assert fast == plain, (position, options)


@pytest.mark.parametrize("name", [name for name in FILES if name != "twist"])  # it has no fast path
def test_on_every_position_set(name):
    for position, row in positions(name):
        assert_both_paths_agree(position, objective=row.get("objective", "cards"))


@pytest.mark.parametrize("make", [position_in_range, strict_position])
def test_on_random_positions_with_pins(make):
    for seed in range(5000, 5150):
        position, rng = make(seed), Random(seed)
        play = position.hand[: rng.random() < 0.2]
        leave = [meld for meld in position.table if seed % 3 == 0 and rng.random() < 0.3]
        assert_both_paths_agree(position, play=play, leave=leave)


def test_when_the_sweep_gives_up(monkeypatch):
    sweep, asked = engine.kernel(), []

    def tiring(*question):
        asked.append(question)
        return NO_ANSWER if len(asked) > seed else sweep(*question)

    monkeypatch.setattr(engine, "_kernel", tiring)
    for seed in range(60):
        asked.clear()
        assert_both_paths_agree(position_in_range(seed))


def test_cp_sat_sees_only_what_changes(monkeypatch):
    sizes, maximize = [], program.Program.maximize
    monkeypatch.setattr(
        program.Program, "maximize", lambda p, *a: sizes.append(len(p.limits)) or maximize(p, *a)
    )
    table = "r3-6 | k3-9 | b4-10 | o1-9 | kbo11 | kbor12"
    assert solve(Position.parse(table, "r1")).played == ()
    assert solve(Position.parse(table, "r1 r11")).played == ("r11",)
    assert sizes == [1]


@pytest.mark.parametrize("name", ["manipulation", "rummikub", "rummikub-classic"])
def test_a_seed_gives_the_same_game_on_both_paths(name, monkeypatch):
    game = new_game(Rules.preset(name), ["strong", "easy", "strong"], 1, 0)
    fast = play_out(game)
    monkeypatch.setattr(engine, "_kernel", None)
    assert play_out(game) == fast


def test_only_a_long_batch_loads_the_sweep(monkeypatch):
    loads = []
    monkeypatch.setattr(batch, "kernel", lambda: loads.append(1))
    assert list(batch.in_order_of(abs, range(batch.LONG_BATCH), 1))[-1] and not loads
    assert list(batch.in_order_of(abs, range(batch.LONG_BATCH + 1), 1))[-1] and loads
