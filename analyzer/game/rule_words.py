"""The house rules in a player's words."""

from collections.abc import Mapping

from analyzer.language import say, say_n, sentences
from analyzer.model.notation.speech import say_pieces, say_points
from analyzer.model.rules import HOUSE_RULES, Rules


def describe(rules: Rules) -> list[str]:
    """A line for each rule that differs from the preset."""
    return [
        say("{rule}: {value}", rule=HOUSE_RULES[key].label, value=say_value(key, value))
        for key, value in rules.house.items()
    ]


def say_value(key: str, value: object) -> object:
    if isinstance(choices := HOUSE_RULES[key].values, Mapping):
        return choices[str(value)]
    return {"True": say("yes"), "False": say("no"), "None": say("off")}.get(str(value), value)


def house_sentences(rules: Rules) -> str:
    """`describe`, as one paragraph."""
    return sentences(*(say("{sentence}.", sentence=line) for line in describe(rules)))


def _round_the_corner(rules: Rules) -> str:
    if rules.pieces == "cards":
        return say("K-A-2 is a run")
    return say("{top}-1-2 is a run", top=rules.ranks)


def summary(rules: Rules) -> str:
    locks, draws_on = rules.joker_moves == "locked", rules.draw == "until_playable"
    facts = (
        (True, say("{cards} each", cards=say_pieces(rules.pieces, rules.hand_size))),
        (rules.jokers, say_n("{count} joker", "{count} jokers", rules.jokers)),
        (
            rules.special_jokers,
            say_n("{count} special joker", "{count} special jokers", len(rules.special_jokers)),
        ),
        (rules.binds_jokers and locks, say("a joker locks its run or set")),
        (rules.binds_jokers and not locks, say("replace a joker to move it")),
        (
            rules.opening_points,
            say_n("open with {count} point", "open with {count} points", rules.opening_points),
        ),
        (rules.opening_run, say("open with a run")),
        (rules.has_opening and not rules.opening_jokers, say("no joker in an opening")),
        (rules.min_meld != 3, say("runs and sets of {count} or more", count=rules.min_meld)),
        (rules.ace == "wrap", _round_the_corner(rules)),
        (rules.ace == "high", say("aces high")),
        (rules.ace == "high_or_low", say("aces high or low")),
        (True, say("draw until you can play") if draws_on else say("play or draw one")),
        (
            rules.max_play,
            say("at most {cards} a turn", cards=say_pieces(rules.pieces, rules.max_play or 0)),
        ),
        (
            rules.turn_seconds,
            say_n("{count} second a turn", "{count} seconds a turn", rules.turn_seconds or 0),
        ),
        (
            rules.rounds > 1 and not rules.match_points,
            say_n("{count} round", "{count} rounds", rules.rounds),
        ),
        (rules.match_points, say("first to {points}", points=say_points(rules.match_points or 0))),
    )
    return say(
        "{sentence}.", sentence=sentences(*(fact for holds, fact in facts if holds), gap=", ")
    )
