from dataclasses import replace

import pytest

from analyzer import Rules, advise
from analyzer.model.referee import check_play
from analyzer.players.arena import new_game
from analyzer.players.registry import computer_move, play_out
from analyzer.review.chances import round_chances, win_chances
from analyzer.review.coach import study
from analyzer.review.luck import Swing, swings, verdict_on
from analyzer.review.slips import slip_in
from analyzer.solver.program import Clock
from tests.review.games import played_game

FREE, RUMMIKUB = Rules.preset("machiavelli"), Rules.preset("rummikub")


@pytest.mark.parametrize(
    ("name", "house", "players"),
    [
        ("rummikub", {}, ("easy", "strong")),
        ("rummikub", {}, ("hoarder", "hard", "strong", "strong")),
        ("rummikub-classic", {"max_play": 5}, ("easy", "strong", "easy")),
        ("manipulation", {"must_play": False}, ("easy", "strong")),
        ("manipulation", {"min_meld": 4}, ("easy", "strong")),
    ],
)
def test_the_figures_agree_and_every_lesson_has_a_legal_better_move(name, house, players):
    game = play_out(new_game(Rules.preset(name, house), players, 3, 0))
    graph, coaching = round_chances(game, 1), study(game, 1, seconds=6)
    assert len(graph) == len(coaching.turns) + 1
    assert all(sum(chances) == pytest.approx(1) and min(chances) >= 0 for chances in graph)
    for seat, swing in enumerate(coaching.swings):
        assert 1 / len(players) + sum(swing) == pytest.approx(graph[-1][seat])
        assert -1 < swing.own_choices <= 0 <= swing.other_choices + 1e-9 < 1
        lessons = [lesson for lesson in coaching.lessons if lesson.seat == seat]
        costs = [lesson.cost for lesson in lessons]
        assert len(costs) <= 3 and costs == sorted(costs, reverse=True)
        assert sum(costs) <= -swing.own_choices + 1e-9
        assert len({lesson.kind for lesson in lessons}) == len(lessons)
        assert bool(coaching.verdicts[seat]) == (game.state.winner not in (None, seat))
    for lesson in coaching.lessons:
        assert lesson.better.played != coaching.turns[lesson.turn - 1].turn.played
        if lesson.better.played:
            check_play(coaching.turns[lesson.turn - 1].position, lesson.better.table)
            assert not lesson.question.broken_pin(lesson.better.table)
            assert lesson.question.best(Clock(10)).cards_played == lesson.better.cards_played


def test_strong_is_taught_to_hold_back_and_the_expert_nothing():
    game = play_out(new_game(RUMMIKUB, ["strong", "expert"], 1, 0))
    coaching = study(game, 1)
    assert game.state.winner == 1
    assert {(lesson.seat, lesson.kind) for lesson in coaching.lessons} >= {(0, "held_too_little")}
    assert all(lesson.seat == 0 for lesson in coaching.lessons)
    assert coaching.swings[1].own_choices == 0 and "by choices" in coaching.verdicts[0]


def test_a_hoarder_under_a_cap_is_taught_to_stop():
    rules = RUMMIKUB.with_house({"max_play": 6})
    coaching = study(play_out(new_game(rules, ["hoarder", "strong"], 1, 0)), 1)
    assert next(x.kind for x in coaching.lessons if x.seat == 0) == "held_too_long"


@pytest.mark.parametrize("name", ["rummikub-classic", "manipulation"])
def test_a_player_who_follows_the_advice_gets_no_lesson(name):
    game = new_game(Rules.preset(name), ["human", "hard", "strong"], 2, 0)
    while not game.is_over:
        game = game.after(computer_move(game) if game.turn else advise(game.view()).move)
    coaching = study(game, 1)
    assert coaching.swings[0].own_choices == 0
    assert all(lesson.seat for lesson in coaching.lessons)


def test_without_time_it_says_how_many_turns_were_not_judged():
    game = play_out(new_game(RUMMIKUB, ["strong", "strong"], 1, 0))
    coaching = study(game, 1, seconds=0)
    choices = [t for t in coaching.turns if t.playable and t.turn.hand_sizes[t.turn.seat]]
    assert coaching.unjudged == len(choices) > 0 and not coaching.lessons


UNDERRATED = pytest.mark.xfail(reason="the evaluator says 46%, and 56% of 300 playouts are won")


@pytest.mark.parametrize(
    ("name", "hands"),
    [
        pytest.param("rummikub", ["r1 k4 b7 o10 r13 k9 b2", "b8-13 r5"], marks=UNDERRATED),
        ("manipulation", ["2h 9c Kd 5s 7d Js", "3-7c Qh"]),
    ],
)
def test_a_hand_that_is_nearly_out_has_the_better_chance(name, hands):
    game = played_game(Rules.preset(name), hands, "", [])
    ((first, second),) = win_chances([game.state])
    assert second > 0.55 > first


def test_a_missed_win_is_the_first_lesson():
    game = played_game(FREE, ["4-7h", "2-4c 7h"], "", ["4-6h", "4-7h | 2-4c"])
    (lesson,) = study(game, 1).lessons
    assert (lesson.kind, lesson.seat, lesson.turn) == ("missed_win", 0, 1)
    assert lesson.better.goes_out


def test_a_round_lost_without_a_choice_was_lost_by_luck():
    game = played_game(FREE, ["2h 9c Kd", "2-4c"], "Js", ["draw", "2-4c"])
    assert study(game, 1).verdicts == ["Ann lost this round mainly by luck.", ""]


@pytest.mark.parametrize(
    ("luck", "own", "words"),
    [(0, -0.21, "mainly by choices"), (-0.45, -0.05, "mainly by luck"), (-0.27, -0.23, "equally")],
)
def test_the_verdict_names_the_larger_figure(luck, own, words):
    assert words in verdict_on("Ann", Swing(0, luck, own, 0))


def test_however_many_slips_there_are_no_figure_passes_the_whole_round():
    for swing in swings((0.5, 0.5), (1.0, 0.0), [400, 300]):
        assert all(abs(figure) <= 100 for figure in swing.percents())
        assert abs(sum(swing.percents())) == 50


def test_a_choice_is_judged_without_the_hidden_cards():
    def slip(other):
        game = played_game(FREE, ["4-7h Ks", other], "", ["4-6h"])
        found = slip_in(replace(study(game, 1).turns[0], safer=None), Clock(10))
        return found and (found.taken, found.better)

    assert slip("2-4c 8h 3h") == slip("2c 9d Js Qh 5s") is not None


def test_a_chance_that_was_not_taken_is_called_a_chance():
    game = played_game(FREE, ["4-6h Ks", "2-4c 7h"], "Qd", ["4-6h", "draw"])
    assert "gave Ben a chance" in study(game, 1).turns[0].marks[0]


def test_the_advice_is_not_marked_as_a_gift_where_no_card_is_hidden():
    house = {"ranks": 5, "copies": 1, "jokers": 0, "hand_size": 9, "opening_points": 0}
    gifts = 0
    for number in range(12):
        game = play_out(new_game(Rules.preset("rummikub", house), ["expert"] * 2, 1, number))
        turns = [each for each in study(game, 1).turns if not each.turn.before.stock]
        gifts += sum(bool(each.turn.played) and each.next_went_out for each in turns)
        assert not any(each.is_mistake for each in turns)
    assert gifts
