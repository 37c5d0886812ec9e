import pytest

from analyzer.game.moves import DRAW, Move
from analyzer.game.seats import Seat
from analyzer.players.ladder import suggest
from analyzer.rooms.store import Store
from tests.game.tables import stacked_game


def game_against(level, result):
    seats = (Seat("You"), Seat("Computer", level))
    game = stacked_game("4-6h", "4-6c", rules="machiavelli", seats=seats)
    if result == "W":
        return game.after(Move.play("4-6h"))
    return game.after(DRAW).after(Move.play("4-6c")) if result == "L" else game


@pytest.mark.parametrize(
    ("level", "results", "suggested"),
    [
        ("easy", "W", "easy"),
        ("easy", "WW", "casual"),
        ("easy", "-LL", "beginner"),
        ("strong", "WLWLWWWW", "strong"),
        ("strong", "WLWWWLLL", "hard"),
        ("expert", "WWW", "expert"),
        ("beginner", "LLL", "beginner"),
    ],
)
def test_the_suggestion_follows_the_latest_rounds(level, results, suggested):
    older = [game_against("hard", "L")] * 3
    assert suggest([game_against(level, result) for result in results] + older).level == suggested


def test_other_games_suggest_nothing():
    games = [game_against("human", "W"), game_against("hoarder", "W"), game_against("easy", "-")]
    assert suggest(games) is None


def test_it_reads_saved_games(tmp_path):
    store = Store(tmp_path)
    ids = [store.add(game_against("easy", "W"), "owner").id for _ in range(2)]
    text = suggest(store.games([*ids, "gone"])).text
    assert text == "Try Casual: you won 2 of your last 2 rounds against Easy."
