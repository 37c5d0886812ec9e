import random
from collections import Counter

import pytest

from analyzer.explain.idea import idea_of
from analyzer.explain.steps import steps_between, steps_of
from analyzer.model.cards import cards_in
from analyzer.model.errors import IllegalPlayError
from analyzer.model.notation.reading import parse_table
from analyzer.model.position import Position
from analyzer.solver.solve import solve
from tests.random_positions import random_position, random_rules
from tests.shared_positions import FILES, positions


def replay(position, steps):
    """Make the moves one card at a time, and check each step's picture of the table."""
    faces = [*cards_in(position.entries), *position.hand]
    slots, hand = [list(entry) for entry in position.entries], list(position.hand)
    table = position.entries
    for step in steps:
        assert step.moves and step.text[0].isupper()
        assert len(step.text.split()) <= 22, step.text
        taken = [move for move in step.moves if move.source is not None]
        is_alike = any(len({getattr(m.card, by) for m in taken}) == 1 for by in ("rank", "suit"))
        assert len({move.source for move in taken}) <= (4 if is_alike else 2), step.text
        for card, source, target in step.moves:
            (hand if source is None else slots[source]).remove(card)
            slots += [[]] * (target == len(slots))
            slots[target].append(card)
        table = step.table
        assert list(map(Counter, slots)) == list(map(Counter, table))
        assert tuple(tuple(faces[n] for n in slot) for slot in step.layout) == table
        assert [faces[n] for n in step.moved] == [move.card for move in step.moves]
    return sorted(filter(None, table)), sorted(hand)


def assert_replays(play):
    assert replay(play.position, steps_of(play)) == (sorted(play.table), sorted(play.hand))
    idea = idea_of(play)
    assert bool(idea) == (play.melds_kept < len(play.old_melds))
    assert len((idea or "").split()) <= 22


@pytest.mark.parametrize("name", FILES)
def test_steps_replay_to_the_new_table(name):
    for position, _ in positions(name):
        assert_replays(solve(position))


@pytest.mark.parametrize("seed", range(10))
def test_steps_replay_under_random_rules_and_from_a_messed_up_table(seed):
    rng = random.Random(seed)
    for _ in range(30):
        position = random_position(rng, random_rules(rng), rng.randint(0, 7), rng.randint(1, 9))
        assert_replays(play := solve(position))
        cards = cards_in(position.table)
        rng.shuffle(cards)
        heaps = tuple(tuple(cards[start : start + 5]) for start in range(0, len(cards), 5))
        mess = Position(rules=position.rules, loose=heaps, hand=position.hand)
        steps = steps_between(mess, play.table)
        assert replay(mess, steps) == (sorted(play.table), sorted(play.hand))


@pytest.mark.parametrize(
    ("table", "hand", "said"),
    [
        ("4-8h | 8cds", "6h Kc", ["Split 4♥–8♥ after the 6♥", "Put your 6♥ before 7♥ 8♥"]),
        ("r1-9", "r10", ["Put your red 10 after red 1–9"]),
        ("", "r1-7", ["Lay down your red 1–7 as a new run"]),
        ("kbo9", "r9", ["Put your red 9 with the nines"]),
        (
            "r4 j r6",
            "r5 k9 b9",
            [
                "Replace the joker with your red 5",
                "Make a new set with your black and blue 9 and the free joker",
            ],
        ),
        (
            "b8-10",
            "b11 k8 o8",
            [
                "Put your blue 11 after blue 8–10",
                "Take the blue 8 from blue 8–11, and make a new set with your black and orange 8",
            ],
        ),
        (
            "r5 r6 j",
            "r3",
            [
                "In red 5–7, move the joker to the front",
                "Put your red 3 before red 4–6",
            ],
        ),
        (
            "b10 j b12",
            "b11",
            ["Replace the joker with your blue 11", "Put the free joker after blue 10–12"],
        ),
        ("r5-7", "r8 r9 j r11", ["Put your red 8, 9, joker and 11 after red 5–7"]),
        ("r4-6", "r3 r7", ["Put your red 3 and 7 at the ends of red 4–6"]),
        ("", "b5 j b7", ["Lay down your blue 5, joker and 7 as the run blue 5–7"]),
        ("", "j k12 k13", ["Lay down your joker, black 12 and 13 as the run black 11–13"]),
        (
            "kbor12 | kbor13",
            "o11",
            [
                "Take the orange tiles from the twelves and the thirteens, and make the run "
                "orange 11–13 with your orange 11"
            ],
        ),
        ("r1-3 | r1-3", "r4", ["Put your red 4 after the second red 1–3"]),
        ("r1-3", "k9", []),
    ],
)
def test_steps_are_said_as_a_player_would(table, hand, said):
    assert [step.text for step in steps_of(solve(Position.parse(table, hand)))] == said


def test_an_opening_is_laid_before_the_table_is_touched():
    house = {"manipulate_after_opening": True}
    position = Position.parse("k1-4", "r10-12 b1 o1", opened=False, house=house)
    steps = steps_of(solve(position))
    assert steps[0].text == "Lay down your red 10–12 as a new run"
    assert len(steps) == 2


def test_no_steps_lead_to_a_table_with_a_foreign_card():
    position = Position.parse("r1-3", "k9")
    with pytest.raises(IllegalPlayError, match="red 4"):
        steps_between(position, parse_table("r1-4", position.rules))


@pytest.mark.parametrize(
    ("table", "hand", "idea"),
    [
        ("r4-7", "k7 b7", "Free the red 7 to make a set of sevens"),
        ("4-8h", "6h", "Split 4♥–8♥ to make room for your 6♥"),
        ("kbor2", "k1 k3", "Free the black 2 to make the run black 1–3"),
        ("r4-7", "r8", None),
    ],
)
def test_the_idea_of_a_play(table, hand, idea):
    assert idea_of(solve(Position.parse(table, hand))) == idea


def test_a_step_can_be_told_of_another_player():
    (step,) = steps_of(solve(Position.parse("r4-6", "r7")))
    assert (step.kind, step.cards) == ("add", ("r7",))
    assert step.reported == "puts their red 7 after red 4–6"
