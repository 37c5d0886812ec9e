import os
import random
from collections import Counter
from itertools import islice

import pytest

from analyzer.model.cards import cards_in, hand_value
from analyzer.model.melds import is_meld, meld_points
from analyzer.model.referee import meld_fault, play_fault
from analyzer.solver.solve import best_plays, finish, has_play, smallest_play, solve
from tests.brute_force import BruteForce, kept, meld_worth
from tests.random_positions import random_position, random_rules

SEEDS = range(int(os.environ.get("RUMMY_TEST_SEEDS", 8)))


def small_positions(seed, count=25):
    rng = random.Random(seed)
    while count:
        position = random_position(rng, random_rules(rng), rng.randint(0, 3), rng.randint(1, 6))
        if len(cards_in(position.table)) + len(position.hand) <= 13:
            count -= 1
            yield rng, position, BruteForce(position).plays()


@pytest.mark.parametrize("seed", SEEDS)
def test_most_cards_or_points_and_then_most_melds_kept(seed):
    for _, position, plays in small_positions(seed):
        plays[()] = len(position.table)
        for objective, size in (("cards", len), ("points", hand_value)):
            play = solve(position, objective=objective)
            best = max((size(cards), melds) for cards, melds in plays.items())
            assert (size(play.played), play.melds_kept) == best, position
            assert play.melds_kept == kept(position.table, play.table, position.rules)
            assert all(meld_worth(meld, position.rules) for meld in play.table)


@pytest.mark.parametrize("seed", SEEDS)
def test_pinned_cards_the_smallest_play_and_the_list_of_plays(seed):
    for rng, position, plays in small_positions(1000 + seed):
        hand = rng.sample(position.hand, len(position.hand))
        must, keep = hand[:1], hand[1 : rng.randint(1, 2)]
        allowed = [
            cards
            for cards in plays
            if not Counter(must) - Counter(cards) and not Counter([*cards, *keep]) - Counter(hand)
        ]
        pinned = solve(position, play=must, keep=keep)
        assert pinned.cards_played == max(map(len, allowed), default=0), position
        assert has_play(position) == bool(plays)
        assert smallest_play(position).cards_played == min(map(len, plays), default=0)
        listed = [play.played for play in islice(best_plays(position), 8) if play.played]
        assert len(set(listed)) == len(listed) and set(listed) <= set(plays)
        assert [len(cards) for cards in listed] == sorted(map(len, plays), reverse=True)[:8]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_draft_is_finished_exactly_when_it_can_be(seed):
    for rng, position, plays in small_positions(2000 + seed):
        put_down = rng.sample(position.hand, rng.randint(0, len(position.hand)))
        draft = [*position.table, tuple(put_down[:3]), tuple(put_down[3:])]
        allowed = [cards for cards in plays if not Counter(put_down) - Counter(cards)]
        play = finish(position, draft)
        assert (play.cards_played if play else 0) == max(map(len, allowed), default=0), position
        assert play is None or play_fault(position, play.table) is None


@pytest.mark.parametrize("seed", SEEDS)
def test_the_referee_reads_melds_as_the_rules_do(seed):
    rng = random.Random(seed)
    for _ in range(300):
        rules = random_rules(rng)
        first = rng.choice(rules.faces)
        line = rng.choice(["suit", "rank"])
        pool = [c for c in rules.deck if c.is_joker or getattr(c, line) == getattr(first, line)]
        cards = rng.sample(pool, rng.randint(1, min(len(pool), rng.choice([4, 6, 16]))))
        worth = meld_worth(cards, rules)
        assert is_meld(cards, rules) == (worth is not None)
        assert meld_points(cards, rules) == (worth or 0)
        assert (meld_fault(cards, rules) is None) == (worth is not None)
