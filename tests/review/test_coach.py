from dataclasses import replace

import pytest

from analyzer import Rules
from analyzer.game.moves import DRAW
from analyzer.model.referee import check_play
from analyzer.players.arena import new_game
from analyzer.players.registry import play_out
from analyzer.review.chances import Outlook, win_chances
from analyzer.review.coach import Coaching
from tests.review.games import played_game

FREE = Rules.preset("machiavelli")


def studied(game):
    coaching = Coaching.of(game, 1)
    assert list(coaching.study()) == [turn.turn.number for turn in coaching.turns]
    return coaching


@pytest.mark.parametrize(
    ("name", "house", "players"),
    [
        ("rummikub", {}, ("easy", "strong")),
        ("rummikub-classic", {"max_play": 5}, ("easy", "strong", "easy")),
        ("manipulation", {"must_play": False}, ("easy", "strong")),
        ("manipulation", {"min_meld": 4}, ("easy", "strong")),
    ],
)
def test_chances_add_up_and_every_lesson_has_a_legal_better_move(name, house, players):
    game = play_out(new_game(Rules.preset(name, house), players, 3, 0))
    coaching = studied(game)
    assert all(
        sum(chances) == pytest.approx(1) and min(chances) >= 0 for chances in coaching.chances
    )
    for seat in range(len(players)):
        assert 1 / len(players) + sum(coaching.swing(seat)) == pytest.approx(
            coaching.chances[-1][seat]
        )
        costs = [lesson.cost for lesson in coaching.lessons if lesson.seat == seat]
        assert len(costs) <= 3 and costs == sorted(costs, reverse=True)
    for lesson in coaching.lessons:
        if lesson.better.played:
            check_play(coaching.turns[lesson.turn - 1].position, lesson.better.table)
            assert not lesson.question.broken_pin(lesson.better.table)


def test_a_hand_that_is_nearly_out_has_the_better_chance():
    game = played_game(FREE, ["2h 9c Kd 5s 7d Js", "3-7c Qh"], "", [])
    first, second = win_chances(game.state)
    assert second > 0.65 > first


def test_a_missed_win_is_the_first_lesson():
    game = played_game(FREE, ["4-7h", "2-4c 7h"], "", ["4-6h", "4-7h | 2-4c"])
    (lesson,) = studied(game).lessons
    assert (lesson.kind, lesson.seat, lesson.turn, lesson.better.goes_out) == (
        "missed_win",
        0,
        1,
        True,
    )


def test_a_rearrangement_passed_over_is_a_lesson_but_holding_back_is_none():
    hands, table = ["4-7h 7c 7d Ks", "2c 9d Js Qh 3s 5d Kc"], "4-7h"
    missed = played_game(FREE, hands, "Ad 2s 9s", [table, "draw", "draw"])
    assert [lesson.kind for lesson in studied(missed).lessons] == ["unseen_play"]
    held = played_game(FREE, hands, "Ad 2s 9s", ["draw", "draw", "draw"])
    assert studied(held).lessons == []


def test_a_round_lost_without_a_choice_was_lost_by_luck():
    game = played_game(FREE, ["2h 9c Kd", "2-4c"], "Js", ["draw", "2-4c"])
    assert "by luck" in studied(game).verdict(0) and not studied(game).verdict(1)


def test_a_choice_is_judged_without_the_hidden_cards():
    states = [
        played_game(FREE, ["4-6h Ks", other], "", []).state.after(DRAW).after(DRAW)
        for other in ("2-4c 7h", "2c 9d Js Qh")
    ]
    states[1] = replace(states[1], hands=(states[0].hands[0], states[1].hands[1]))
    first, second = (Outlook(state.view(0)).samples(state.hands[0][:0]) for state in states)
    assert first == second and len(set(first)) > 1


def test_a_chance_that_was_not_taken_is_called_a_chance():
    game = played_game(FREE, ["4-6h Ks", "2-4c 7h"], "Qd", ["4-6h", "draw"])
    assert "gave Ben a chance" in Coaching.of(game, 1).turns[0].marks[0]
