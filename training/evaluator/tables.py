"""Who plays whom, and under which rules, in the games that the evaluator is fitted to."""

from random import Random

from analyzer.game.deal import check_seats
from analyzer.model.errors import InputError
from analyzer.model.rules import Rules

EVALUATOR = "evaluator"
_STYLES = {"strong": 6, "hard": 5, "learner": 3, "hoarder": 1, "patient": 1, EVALUATOR: 1}
_SEATS = {2: 5, 3: 3, 4: 4, 5: 1, 6: 1}
_HOUSE: dict[str, tuple[object, ...]] = {
    "max_play": (3, 4, 5, 6, 8, 12),
    "jokers": (0, 1, 4),
    "copies": (1, 3),
    "ranks": (8, 10, 15),
    "ace": ("low", "high_or_low", "wrap"),
    "distinct_suits": (True, False),
    "opening_points": (0, 20, 50),
    "manipulate_after_opening": (True,),
    "hand_size": (3, 7, 10, 20),
    "must_play": (True, False),
    "draw": ("one", "until_playable"),
    "joker_value": (0, 50),
}


def _pick(random: Random, weights: dict[str, int]) -> str:
    return random.choices(list(weights), list(weights.values()))[0]


def random_table(random: Random) -> tuple[Rules, list[str]]:
    """The rules, and a style for each seat."""
    kinds = {
        "hard": 15,
        "cap": 8,
        "alike": 30,
        "holders": 26,
        "mixed": 16,
        "cards": 14,
        "house": 12,
        "levels": 12,
    }
    kind, rules = _pick(random, kinds), Rules.preset("rummikub")
    seats = random.choices(list(_SEATS), list(_SEATS.values()))[0]
    if kind == "cards":
        rules = Rules.preset(random.choice(["manipulation", "manipulation", "machiavelli"]))
    elif kind == "house":
        rules = _random_rules(random, seats)
    players = [EVALUATOR, *(_pick(random, _STYLES) for _ in range(seats - 1))]
    if kind == "hard":
        players = [EVALUATOR, "hard", "hard", "hard"]
    elif kind == "cap":
        rules, players = rules.with_house({"max_play": 6}), [EVALUATOR, "hard"]
    elif kind == "alike":
        style = _pick(random, {"strong": 20, "hard": 3, "hoarder": 4})
        players = [EVALUATOR, *[style] * random.choice([1, 3, 3, random.randint(2, 5)])]
    elif kind == "holders":
        style = _pick(random, {"patient": 12, EVALUATOR: 1})
        players = [EVALUATOR, *[style] * random.choice([1, 2, 3, 3, 3, 3, random.randint(3, 5)])]
    elif kind == "levels":  # for Review's graph, which has to know every style
        rules = Rules.preset(random.choice(["rummikub"] * 4 + ["machiavelli", "manipulation"]))
        levels = {"strong": 3, "hard": 2, "learner": 1}
        players = [_pick(random, levels) for _ in range(random.choice([2, seats]))]
    random.shuffle(players)
    return rules, players


def _random_rules(random: Random, seats: int) -> Rules:
    while True:
        preset = random.choice(["rummikub", "rummikub", "machiavelli", "manipulation"])
        keys = random.sample(list(_HOUSE), random.randint(1, 3))
        try:
            rules = Rules.preset(preset, {key: random.choice(_HOUSE[key]) for key in keys})
            check_seats(rules, seats)
        except InputError:
            continue
        return rules
