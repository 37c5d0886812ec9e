import json
import subprocess
import sys
from random import Random

import pytest

from analyzer.game.game import read_record
from analyzer.game.records import write_record
from analyzer.model.rules import PRESETS
from analyzer.players.arena import new_game, play_games
from analyzer.players.standings import RoundRobin, Standings, standings
from analyzer.review.turns import review
from analyzer.solver.sweep import max_cards


def arena(*arguments):
    command = [sys.executable, "-m", "analyzer", "arena", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True)


def test_each_deal_is_played_from_every_seat():
    games = [new_game(PRESETS["rummikub"], ["easy", "strong", "strong"], 1, n) for n in range(4)]
    assert games[0].rounds == games[1].rounds == games[2].rounds != games[3].rounds
    assert {[seat.player for seat in game.seats].index("easy") for game in games[:3]} == {0, 1, 2}
    assert games[0].rules.rounds == 1


def test_wins_go_to_the_player_and_not_to_the_seat():
    games = list(play_games(PRESETS["manipulation"], ["easy", "strong", "easy"], 6, 2))
    winners = [game.seats[game.winner].name for game in games]
    names = ["easy 1", "strong 2", "easy 3"]
    assert standings(games, 3).wins == tuple(map(winners.count, names))


def tally(*winners):
    return Standings(winners, (0, 0), (0, 0), (0, 0))


def test_the_interval_is_wilsons_over_deals():
    assert tally(*[0, 0, 1, 1] * 50).interval(0) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert tally(*[0, 0] * 10).interval(0) == pytest.approx((0.7225, 1), abs=1e-4)
    low, high = tally(*[0, 1] * 100).interval(0)  # the deal alone decides, so they are equal
    assert 0.48 < low < 0.5 < high < 0.52


@pytest.mark.parametrize("second", ["same", "opposite", "independent"])
def test_the_interval_covers_the_true_rate_however_a_deals_games_are_tied(second):
    random, covered = Random(1), 0
    for _ in range(400):
        winners = []
        for luck in (random.random() for _ in range(50)):
            other = {"same": luck, "opposite": 1 - luck, "independent": random.random()}[second]
            winners += [int(luck > 0.7), int(other > 0.7)]
        low, high = tally(*winners).interval(0)
        covered += low <= 0.7 <= high
    assert 0.92 <= covered / 400 <= 0.985


def test_ratings_are_on_elos_scale():
    ten_to_one, hundred_to_one = tally(*[0] * 10_000, *[1] * 1000), tally(*[0] * 10_000, *[1] * 100)
    result = RoundRobin({(0, 1): ten_to_one, (0, 2): hundred_to_one, (1, 2): ten_to_one})
    assert result.ratings == pytest.approx((1900, 1500, 1100), abs=1)
    assert RoundRobin({(0, 1): tally(1, 1)}).ratings == (1360, 1640)  # 2.5 to 0.5


def test_a_round_robin_plays_each_pair():
    players = "beginner,strong,easy"
    result = json.loads(arena("--round-robin", "--players", players, "--games", 2, "--json").stdout)
    pairs = [" ".join(match["players"]) for match in result["matches"]]
    assert pairs == ["beginner strong", "beginner easy", "strong easy"]
    assert sum(result["wins"]) + result["draws"] == result["games"] == 6
    assert sum(result["ratings"]) == pytest.approx(4500, abs=2)


def test_jobs_change_nothing_and_records_replay(tmp_path):
    alone = arena("--games", 4, "--seed", 3, "--json")
    shared = arena("--games", 4, "--seed", 3, "--json", "--jobs", 2, "--records", tmp_path)
    assert alone.stdout == shared.stdout
    result = json.loads(alone.stdout)
    assert sum(result["wins"]) + result["draws"] == result["games"] == 4
    assert [read_record(path.read_bytes()).is_over for path in tmp_path.iterdir()] == [True] * 4


def test_records_of_other_players_are_not_overwritten(tmp_path):
    assert "95% interval" in arena("--games", 1, "--records", tmp_path).stdout
    arena("--games", 1, "--records", tmp_path, "--players", "easy,easy")
    assert len(list(tmp_path.iterdir())) == 2


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--players", "strong"], "2 to 6 players"),
        (["--players", "strong,esy"], 'did you mean "easy"'),
        (["--house", "jokers"], "KEY=VALUE"),
        (["--records", __file__], "cannot write"),
    ],
)
def test_bad_arguments(arguments, message):
    result = arena(*arguments)
    assert (result.returncode, result.stdout) == (2, "")
    assert message in result.stderr


@pytest.mark.parametrize(("name", "seats"), [("rummikub-classic", 5), ("rummikub-xp", 6)])
def test_five_and_six_seats(name, seats):
    players = ["expert", "easy", "hoarder", *["strong"] * (seats - 3)]
    (game,) = play_games(PRESETS[name], players, 1, 0)
    assert game.is_over and len(game.totals) == seats and sum(game.totals) == 0
    assert read_record(write_record(game)).rounds[0].moves == game.rounds[0].moves
    assert len(list(review(game, max_cards))) == sum(1 for _ in game.rounds[0].turns())
