import random
from collections import Counter
from dataclasses import replace

import pytest

from analyzer import InputError, Position, solve
from analyzer.explain.alternatives import alternatives, keeps_jokers, say_size
from analyzer.explain.outs import find_outs
from analyzer.explain.question import Question
from analyzer.explain.stuck import why_stuck
from analyzer.model.notation.reading import parse_card
from analyzer.players.pinned import advise_within
from analyzer.puzzles.files import read_bytes
from analyzer.puzzles.puzzle import Puzzle
from analyzer.solver.program import Clock
from analyzer.solver.sweep import max_cards
from tests.random_positions import random_position, random_rules

PINNED = {"table": "r3-6 | k9 b9 o9 | b1-3", "hand": "r7 k12 k13 o5 j b11", "keep": "j"}


def asked(position=None, **keys):
    """A question, and its best play."""
    question = Question(position) if position else Puzzle.from_keys(keys).question
    return question, question.best(Clock(60))


def small_positions(seed):
    rng = random.Random(seed)
    for _ in range(5):
        yield rng, random_position(rng, random_rules(rng), rng.randint(0, 4), rng.randint(1, 7))


def holding(position, card):
    return replace(position, hand=(*position.hand, card))


def why(table, hand, card, **options):
    question, best = asked(table=table, hand=hand, **options)
    return why_stuck(question, best, parse_card(card, best.position.rules), Clock(60))


@pytest.mark.parametrize("seed", range(10))
def test_every_why_agrees_with_the_solver(seed):
    for _, position in small_positions(seed):
        best = solve(position)
        for card in dict.fromkeys(position.hand):
            stuck = why_stuck(Question(position), best, card, Clock(60))
            if card not in best.hand:
                assert stuck.reason == "played"
                continue
            copies = [card] * (best.played.count(card) + 1)
            if (forced := solve(position, play=copies)).played:
                assert stuck.reason == "costs"
                others = [len(p.played) - p.played.count(card) for p in (best, forced)]
                assert stuck.cost == others[0] - others[1] >= 1
                continue
            unseen = set(position.unseen)
            helpers = {c for c in unseen if solve(holding(position, c), play=copies).played}
            assert set(stuck.needs) == helpers
            assert stuck.reason == ("needs" if helpers else "nowhere")


@pytest.mark.parametrize("seed", range(10))
def test_every_out_agrees_with_the_solver(seed):
    for _, position in small_positions(100 + seed):
        outs, now = find_outs(*asked(position), Clock(60)), solve(position).cards_played
        after = {card: solve(holding(position, card)) for card in set(position.unseen)}
        helpful = [card for card in position.unseen if after[card].cards_played > now]
        helpful *= now < len(position.hand)  # after going out there is no draw
        winning = [card for card in helpful if after[card].goes_out]
        assert {out.card: out.copies for out in outs.cards} == Counter(helpful)
        assert {out.card for out in outs.cards if out.wins} == set(winning)
        assert outs.chance * len(position.unseen) == pytest.approx(len(helpful))
        assert outs.win_chance * len(position.unseen) == pytest.approx(len(winning))


def test_each_kind_of_why_is_said():
    assert why("", "k3-7 b6 o6", "k7").text == (
        "The black 7 can be played, at the cost of 2 others: 5 tiles in place of 6."
    )
    assert why("r1-3", "r5", "r5").text == "The red 5 needs one of these: red 4 or joker."
    assert why("4-6h", "Ks", "Ks").text.startswith("The K♠ fits nowhere")
    assert why("r1-3", "r4 r4", "r4").text.startswith("The other red 4 ")
    assert why("r1-3", "r4", "r4", keep="r4").reason == "pinned"
    assert why("4-8h", "9h 2c", "9h", play="2c").text.endswith("but not with your conditions.")
    assert why("4-8h", "9h 10h", "10h", keep="9h").reason == "pinned"
    assert why("4-8h", "10h 3h", "10h", play="3h").needs == ("9h",)
    assert why("r4-7", "k7 b7", "k7", leave="r4-7").reason == "pinned"
    with pytest.raises(InputError, match="the hand has no r9"):
        why("r1-3", "r4", "r9")


def test_outs_are_said_with_their_chance():
    assert find_outs(*asked(table="4-6h", hand="8h"), Clock(60)).text == (
        "4 of 100 unseen cards (4%) would allow a play, and 2 (2%) a win."
    )


def test_alternatives_differ_and_include_the_best_that_keeps_the_jokers():
    position = Position.parse("r1-3 | kbo9", "r4 r5 r9 k1 k3 b7 b8 j")
    plays = alternatives(Question(position), 5, Clock(60)).plays
    assert len({play.played for play in plays}) == 5
    assert plays[0] == solve(position)
    assert [play.cards_played for play in plays] == sorted(p.cards_played for p in plays)[::-1]
    assert (
        max(p.cards_played for p in plays if keeps_jokers(p))
        == solve(position, keep="j").cards_played
    )
    assert alternatives(Question(Position.parse("r1-3", "k9")), 5, Clock(60)) == ((), True)


def test_a_kept_joker_is_kept_in_every_answer():
    question, best = asked(**PINNED)
    position = question.position
    assert why_stuck(question, best, position.hand[0], Clock(60)).needs == ("k11", "j")
    larger = {
        card
        for card in position.unseen
        if solve(holding(position, card), keep="j").cards_played > best.cards_played
    }
    for count in (None, max_cards):
        outs = find_outs(question, best, Clock(60), count)
        assert {out.card for out in outs.cards} == larger and not outs.win_chance
    assert all("j" not in play.played for play in alternatives(question, 5, Clock(60)).plays)
    for sizes in ([1], [14]):
        assert "j" not in advise_within(question, best, sizes, Clock(60)).played


def test_the_expert_keeps_a_pinned_card_even_to_win():
    question, best = asked(table="r3-6", hand="r7 j", keep="j")
    choices = advise_within(question, best, [5], Clock(60)).choices
    assert sorted(choice.played for choice in choices) == [(), ("r7",)]


def test_pins_are_saved_with_a_puzzle():
    puzzle = Puzzle.from_keys(PINNED | {"play": "r7", "leave": "b1-3"})
    assert next(read_bytes(puzzle.to_toml().encode(), "p.toml")).puzzle() == puzzle
    assert (puzzle.play, puzzle.keep, puzzle.leave) == (("r7",), ("j",), (("b1", "b2", "b3"),))


def test_outs_follow_the_objective():
    question, best = asked(table="r4-6", hand="k1 k2 k3 b12 b13", objective="points")
    goals = find_outs(question, best, Clock(60)).by_goal()
    assert [out.card for out in goals["to win"]] == ["j", "b11"]
    assert [out.card for out in goals["to shed 13"]] == ["r7"]


def test_an_opening_is_described_by_what_it_is_worth():
    assert say_size(asked(hand="k10 j k12", opened=False)[1]) == "3 tiles, opens with 33 points"
    assert asked(hand="k10 k11 j", opened=False, keep="j")[1].notes == (
        "The hand has no opening of 30 points without the joker.",
    )


def test_a_play_that_goes_out_has_no_outs():
    outs = find_outs(*asked(hand="r1-3"), Clock(1e-9))
    assert outs.proved and not outs.cards and "go out" in outs.text


def test_extras_past_the_time_limit_are_marked_unproved():
    (question, best), clock = asked(**PINNED), Clock(1e-9)
    assert why_stuck(question, best, best.hand[0], clock).reason == "unproved"
    assert not find_outs(question, best, clock).proved
    assert not alternatives(question, 5, clock).proved
