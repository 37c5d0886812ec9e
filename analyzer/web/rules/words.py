"""The house rules in a player's words."""

from analyzer.model.rules import Rules

# Each rule's label and a one-line example, in the groups of the form.
GROUPS = {
    "Jokers": {
        "jokers": ("Jokers", "With 0, nothing is wild."),
        "joker_moves": ("A joker on the table", "In 7 8 joker, must a 9 take its place first?"),
        "replace_from": (
            "What replaces a joker comes from",
            "May that 9 come from another meld?",
        ),
        "replace_both_suits": (
            "A set of three needs both missing suits",
            "To free the joker of 5 5 joker, add the other two 5s.",
        ),
        "jokers_per_meld": ("Most jokers in a meld", "With 1, there is no 5 joker joker."),
    },
    "Melds": {
        "min_meld": ("Smallest meld", "With 4, the run 4 5 6 is too short."),
        "ace": ("The ace (or 1) in a run", "Low is A 2 3, high is Q K A, and a loop is K A 2."),
        "distinct_suits": ("No suit or colour twice in a set", "Off allows 8♥ 8♥ 8♠."),
    },
    "Opening": {
        "opening_points": ("Points to open", "10 10 10 is worth 30. With 0, any play will do."),
        "manipulate_after_opening": (
            "Rearrange the table in the opening turn",
            "Open, and add to a run in the same turn.",
        ),
    },
    "A turn": {
        "draw": ("A player who does not play", "One and the turn is over, or on until one fits."),
        "must_play": ("No drawing while a play exists", "If your 7 fits, you have to play."),
        "max_play": (
            "Most played in a turn",
            "A cure for hoarding: with 6, nobody saves up to go out at once. Openings are exempt.",
        ),
    },
    "The deal": {
        "hand_size": ("Dealt to each player", "Fewer makes a quicker game."),
        "copies": ("Copies of each", "3 is enough for five or six players."),
        "suits": ("Colours", "5 adds green."),
        "ranks": ("Highest number", "With 10, the tiles go from 1 to 10."),
        "starter_table": (
            "Start with two sets and four runs on the table",
            "There is something to add to from the first turn.",
        ),
    },
    "Scoring": {
        "rounds": ("Rounds in a match", "With 3, the best total of three rounds wins."),
        "joker_value": ("A joker counts", "With 30, one left in your hand costs 30."),
        "ace_value": ("An ace (or 1) counts", "With 15, one left in your hand costs 15."),
        "court_value": ("11 to 13 count", "With 10, a jack, a queen and a king cost 30."),
    },
}
LABELS = {key: label for group in GROUPS.values() for key, (label, _) in group.items()}
LABELS["turn_seconds"] = "Seconds a turn"
CHOICE_LABELS = {
    "low": "Only starts a run",
    "high_or_low": "Starts or ends a run",
    "wrap": "Runs loop through it",
    "one": "Draws one",
    "until_playable": "Draws until they play",
    "free": "Moves freely",
    "replace": "Must be replaced first",
    "locked": "Locks its meld until replaced",
    "anywhere": "The hand or the table",
    "hand": "The hand",
}


def describe(rules: Rules) -> list[str]:
    """A line for each rule that differs from the preset."""
    words = {"True": "yes", "False": "no", "None": "off", **CHOICE_LABELS}
    return [
        f"{LABELS[key]}: {words.get(str(value), str(value)).lower()}"
        for key, value in rules.house.items()
    ]


def summary(rules: Rules) -> str:
    facts = [f"{rules.hand_size} {rules.pieces} each"]
    facts += [f"{rules.jokers} joker{'s' * (rules.jokers > 1)}"] * bool(rules.jokers)
    if rules.binds_jokers:
        locks = rules.joker_moves == "locked"
        facts.append("a joker locks its meld" if locks else "replace a joker to move it")
    facts += [f"open with {rules.opening_points} points"] * bool(rules.opening_points)
    facts += [f"melds of {rules.min_meld} or more"] * (rules.min_meld != 3)
    facts += ["runs loop"] * (rules.ace == "wrap")
    facts += ["aces high or low"] * (rules.ace == "high_or_low")
    facts.append(
        "draw until you can play" if rules.draw == "until_playable" else "play or draw one"
    )
    facts += [f"at most {rules.max_play} {rules.pieces} a turn"] * bool(rules.max_play)
    facts += [f"{rules.turn_seconds} seconds a turn"] * bool(rules.turn_seconds)
    facts += [f"{rules.rounds} rounds"] * (rules.rounds > 1)
    return ", ".join(facts) + "."
