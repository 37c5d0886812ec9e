"""The house rules in a player's words."""

from analyzer.language import capitalized, say, say_n, sentences
from analyzer.model.notation.speech import say_pieces
from analyzer.model.rules import Rules

# Each rule's label and a one-line example, in the groups of the form.
GROUPS = {
    say("Jokers"): {
        "jokers": (say("Jokers"), say("With 0, nothing is wild.")),
        "joker_moves": (
            say("A joker on the table"),
            say("In 7 8 joker, must a 9 take its place first?"),
        ),
        "replace_from": (
            say("What replaces a joker comes from"),
            say("May that 9 come from another meld?"),
        ),
        "replace_both_suits": (
            say("A set of three needs both missing suits"),
            say("To free the joker of 5 5 joker, add the other two 5s."),
        ),
        "jokers_per_meld": (
            say("Most jokers in a meld"),
            say("With 1, there is no 5 joker joker."),
        ),
    },
    say("Melds"): {
        "min_meld": (say("Smallest meld"), say("With 4, the run 4 5 6 is too short.")),
        "ace": (
            say("The ace (or 1) in a run"),
            say("Low is A 2 3, high is Q K A, and a loop is K A 2."),
        ),
        "distinct_suits": (say("No suit or colour twice in a set"), say("Off allows 8♥ 8♥ 8♠.")),
    },
    say("Opening"): {
        "opening_points": (
            say("Points to open"),
            say("10 10 10 is worth 30. With 0, any play will do."),
        ),
        "manipulate_after_opening": (
            say("Rearrange the table in the opening turn"),
            say("Open, and add to a run in the same turn."),
        ),
    },
    say("A turn"): {
        "draw": (
            say("A player who does not play"),
            say("One and the turn is over, or on until one fits."),
        ),
        "must_play": (
            say("No drawing while a play exists"),
            say("If your 7 fits, you have to play."),
        ),
        "max_play": (
            say("Most played in a turn"),
            say(
                "A cure for hoarding: with 6, nobody saves up to go out at once. "
                "Openings are exempt."
            ),
        ),
    },
    say("The deal"): {
        "hand_size": (say("Dealt to each player"), say("Fewer makes a quicker game.")),
        "copies": (say("Copies of each"), say("3 is enough for five or six players.")),
        "suits": (say("Colours"), say("5 adds green.")),
        "ranks": (say("Highest number"), say("With 10, the tiles go from 1 to 10.")),
        "starter_table": (
            say("Start with two sets and four runs on the table"),
            say("There is something to add to from the first turn."),
        ),
    },
    say("Scoring"): {
        "rounds": (say("Rounds in a match"), say("With 3, the best total of three rounds wins.")),
        "joker_value": (say("A joker counts"), say("With 30, one left in your hand costs 30.")),
        "ace_value": (say("An ace (or 1) counts"), say("With 15, one left in your hand costs 15.")),
        "court_value": (say("11 to 13 count"), say("With 10, a jack, a queen and a king cost 30.")),
    },
}
LABELS = {key: label for group in GROUPS.values() for key, (label, _) in group.items()}
LABELS["turn_seconds"] = say("Seconds a turn")
_CHOICE_WORDS = {
    "low": say("only starts a run"),
    "high_or_low": say("starts or ends a run"),
    "wrap": say("runs loop through it"),
    "one": say("draws one"),
    "until_playable": say("draws until they play"),
    "free": say("moves freely"),
    "replace": say("must be replaced first"),
    "locked": say("locks its meld until replaced"),
    "anywhere": say("the hand or the table"),
    "hand": say("the hand"),
}
CHOICE_LABELS = {key: capitalized(words) for key, words in _CHOICE_WORDS.items()}


def describe(rules: Rules) -> list[str]:
    """A line for each rule that differs from the preset."""
    words = {"True": say("yes"), "False": say("no"), "None": say("off"), **_CHOICE_WORDS}
    return [
        say("{rule}: {value}", rule=LABELS[key], value=words.get(str(value), value))
        for key, value in rules.house.items()
    ]


def house_sentences(rules: Rules) -> str:
    """`describe`, as one paragraph."""
    return sentences(*(say("{sentence}.", sentence=line) for line in describe(rules)))


def summary(rules: Rules) -> str:
    locks, draws_on = rules.joker_moves == "locked", rules.draw == "until_playable"
    facts = (
        (True, say("{cards} each", cards=say_pieces(rules.pieces, rules.hand_size))),
        (rules.jokers, say_n("{count} joker", "{count} jokers", rules.jokers)),
        (rules.binds_jokers and locks, say("a joker locks its meld")),
        (rules.binds_jokers and not locks, say("replace a joker to move it")),
        (
            rules.opening_points,
            say_n("open with {count} point", "open with {count} points", rules.opening_points),
        ),
        (rules.min_meld != 3, say("melds of {count} or more", count=rules.min_meld)),
        (rules.ace == "wrap", say("runs loop")),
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
        (rules.rounds > 1, say_n("{count} round", "{count} rounds", rules.rounds)),
    )
    return say(
        "{sentence}.", sentence=sentences(*(fact for holds, fact in facts if holds), gap=", ")
    )
