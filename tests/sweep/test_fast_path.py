"""With the sweep loaded, `solve` gives what CP-SAT gives alone."""

from random import Random

import pytest

from analyzer import Position, Rules, solve
from analyzer.players.arena import new_game
from analyzer.players.registry import play_out
from analyzer.puzzles import batch
from analyzer.solver import narrowing, program, search
from analyzer.solver.sweep import engine
from analyzer.solver.sweep.marks import NO_ANSWER, Tidy
from tests.random_positions import random_position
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


@pytest.mark.parametrize(
    ("game", "house", "table", "hand"),
    [
        # The ways to free a joker leave different cards without partners.
        (
            "rummikub",
            {"joker_moves": "replace", "joker_value": 50, "ace_value": 15},
            "kbor13 | j k2 b2 | kbor10 | kbor3",
            "k9 k10 b12 b13 o1 o1 o2 o4 r1",
        ),
        # A meld could only reach round to its other end with the jokers of another.
        (
            "manipulation",
            {"jokers": 3, "max_play": 5},
            "3h 4h joker | 5h 6h 7h joker | 10c Jc Qc joker Ac 2c 3c | 9c 9d 9h 9s | 10d Jd Qd "
            "| Kd Kd Kh Kh | 4-7s | 6-10h | 2-4h | 7c 7c 7d 7d | 8c 8d 8d 8s | 9c 9d 9s "
            "| Jc Jd Jh Js | 2-4s | Ac Ad Ah Ah",
            "5c 10c Ad 2d 3d 4d 5d 5d 10d 8h Jh 6s 10s",
        ),
    ],
)
def test_where_keeping_a_meld_is_easy_to_get_wrong(game, house, table, hand):
    assert_both_paths_agree(Position.parse(table, hand, game, house=house))


def test_one_card_joins_a_kept_run_that_starts_in_the_sweeps_last_column(monkeypatch):
    leave = "5c 5c 5d 5s | 3c 3d 3h 3s | 4c 4c 4d | Jc Jd Jh Js | 4-8s | Qc Qd Qh"
    table = (
        "5c 5c 5d 5s | 9-Js | 4-10h | Kc Kd Ks | 9c 9d 9d 9h | Kc Kd Kh | 3c 3d 3h 3s | 4-8h "
        "| 4c 4c 4d | 6c 6c 6d | Ac Ah As | Jc Jd Jh Js | 4-8s | 7-9s | 2-4s | 7-9c "
        "| Qc Qd Qh | A-3d | Ac Ah As"
    )
    position = Position.parse(table, "Qc 4d 7d 8d 10d 10h Kh 2s Qs")
    plans, real = [], narrowing.plan_for
    monkeypatch.setattr(narrowing, "plan_for", lambda *a: plans.append(real(*a)) or plans[-1])
    assert solve(position, play="Qc", leave=leave).melds_kept == len(plans[0].kept) == 15


def test_on_full_tables_where_runs_pass_the_ace():
    for seed in range(150):
        rng = Random(f"round {seed}")
        house = {"ranks": rng.choice([5, 6, 8]), "jokers": rng.choice([0, 0, 1, 2])}
        house |= {"ace": rng.choice(["wrap", "high_or_low"]), "opening_points": 0}
        position = random_position(rng, Rules.preset("rummikub", house), 10, rng.randint(2, 8))
        assert_both_paths_agree(position, leave=position.table[: seed % 3])


@pytest.mark.parametrize("name", ["rummikub", "manipulation", "machiavelli"])
def test_the_first_plan_works_in_games(name, monkeypatch):
    monkeypatch.setattr(search, "models_for", pytest.fail)
    for position, row in positions(name):
        if not position.must_open:
            assert solve(position).melds_kept >= row["expect"].get("melds_kept", 0)


def test_when_the_search_for_the_tidiest_play_gives_up(monkeypatch):
    monkeypatch.setattr(engine, "_tidiest", lambda *_: Tidy(NO_ANSWER, 0, b"", b""))
    for seed in range(30):
        assert_both_paths_agree(position_in_range(seed))


def test_when_the_sweep_gives_up(monkeypatch):
    monkeypatch.setattr(engine, "_kernel", lambda *_: NO_ANSWER)
    for seed in range(30):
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
