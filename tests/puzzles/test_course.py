"""The newcomer's lesson and How to play, under every game and random house rules."""

from contextlib import suppress
from random import Random

import pytest

from analyzer import IllegalPlayError, InputError, solve
from analyzer.model.cards import cards_in
from analyzer.model.melds import is_meld, meld_points
from analyzer.model.opening import is_opening
from analyzer.model.rules import PRESETS, Rules
from analyzer.puzzles.course import exercises
from analyzer.puzzles.examples import fit
from analyzer.web.play.tutorial import slides
from tests.random_positions import random_rules, strict_rules

BASICS = ["lay", "add", "split", "borrow"]


def any_rules(seed):
    rng = Random(seed)
    rules = random_rules(rng) if seed % 4 else PRESETS["rummikub-twist"]
    changes = {
        "opening_points": rng.choice([0, 30, 50, 100]),
        "opening_run": rng.random() < 0.5,
        "opening_jokers": rng.random() < 0.5,
        "ace": rng.choice(["low", "high", "wrap"]),
        "min_meld": rng.randint(2, 5),
        "copies": rng.randint(1, 3),
    }
    for key, value in changes.items():
        with suppress(InputError):  # two rules that conflict
            rules = rules.with_house({key: value})
    return strict_rules(rng, rules) if seed % 2 else rules


def slide(rules, title):
    return next(each for each in slides(rules) if each["title"] == title)


@pytest.mark.parametrize("name", PRESETS)
def test_each_game_has_the_exercises_that_its_rules_call_for(name):
    rules = PRESETS[name]
    jokers = ["joker"] * bool(rules.jokers) + [*dict.fromkeys(rules.special_jokers)]
    assert [each.code for each in exercises(rules)] == BASICS + jokers + [
        "open"
    ] * rules.has_opening


@pytest.mark.parametrize("seed", range(40))
def test_every_exercise_can_be_done_and_the_hint_does_it(seed):
    rules = any_rules(seed)
    codes = [exercise.code for exercise in exercises(rules)]
    if rules.ranks == 13:
        assert codes[:2] == BASICS[:2] and ("open" in codes) == rules.has_opening
    for exercise in exercises(rules):
        assert exercise.judge(exercise.answer).is_best
        assert exercise.judge(solve(exercise.position).table).is_best
        with pytest.raises(IllegalPlayError):
            exercise.judge(exercise.position.table)


def test_half_an_exercise_is_told_what_is_left():
    add = exercises(PRESETS["rummikub"])[1]
    verdict = add.judge((add.answer[0], add.position.table[1]))
    assert not verdict.is_best and "find a place for the red 12 too" in verdict.text


def test_at_fifty_to_open_both_show_an_opening_of_fifty():
    rules = Rules.preset("rummikub", {"opening_points": 50})
    shown = slide(rules, "Open with 50 points")["pictures"][-1]["melds"]
    for melds in (shown, exercises(rules)[-1].answer):
        assert sum(meld_points(meld, rules) for meld in melds) >= 50


@pytest.mark.parametrize("seed", range(40))
def test_the_slides_mark_as_wrong_just_what_is_wrong(seed):
    rules = any_rules(seed)
    for each in slides(rules):
        for picture in each["pictures"]:
            if each["title"].startswith("Open with"):
                assert fit(rules, *picture["melds"])
                assert picture["wrong"] != is_opening(picture["melds"], rules)
            elif picture["label"] in ("Allowed", "Not allowed"):
                assert picture["wrong"] != is_meld(picture["melds"][0], rules)


def test_the_slides_follow_the_special_jokers_and_the_small_rules():
    for joker in ("Double", "Colour-change", "Mirror"):
        pictures = slide(PRESETS["rummikub-twist"], f"{joker} joker")["pictures"]
        assert {picture["wrong"] for picture in pictures} == {True, False}
    house = {"opening_jokers": False, "ace": "high", "match_points": 100}
    rules = Rules.preset("vatikan", house)
    opening = slide(rules, "Open with a run")
    assert [p["label"] for p in opening["pictures"]] == ["Not a run", "Not with a joker", "Allowed"]
    low_ace = slide(rules, "Runs and sets")["pictures"][-1]
    assert low_ace["wrong"] and cards_in(low_ace["melds"]) == ["Ad", "2d", "3d"]
    assert "until someone has 100 points" in slides(rules)[0]["text"]
