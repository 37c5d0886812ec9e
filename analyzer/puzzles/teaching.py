"""A game's rules in sentences for a newcomer. The lesson and How to play share them."""

from analyzer.language import say, say_n, sentences
from analyzer.model.cards import CHANGE, DOUBLE, Card
from analyzer.model.notation.speech import say_piece
from analyzer.model.rules import Rules


def run_rule(rules: Rules) -> str:
    if rules.pieces == "cards":
        run = say("A run is {least} or more in a row, of one suit.", least=rules.min_meld)
        high = say("The ace is high: it ends a run, and cannot start one.")
    else:
        run = say("A run is {least} or more in a row, of one colour.", least=rules.min_meld)
        high = say("The 1 is high: it ends a run, and cannot start one.")
    return sentences(run, high if rules.ace == "high" else "")


def set_rule(rules: Rules) -> str:
    least, most = rules.min_meld, rules.suits
    if most < least:
        return say("There are no sets.")
    size: object = least if most == least else say("{least} to {most}", least=least, most=most)
    if most == least + 1:
        size = say("{least} or {most}", least=least, most=most)
    if rules.pieces == "cards":
        if rules.distinct_suits:
            return say("A set is {size} of one rank, each of a different suit.", size=size)
        return say("A set is {size} of one rank, of any suits.", size=size)
    if rules.distinct_suits:
        return say(
            "A set, or group, is {size} of one number, each of a different colour.", size=size
        )
    return say("A set, or group, is {size} of one number, of any colours.", size=size)


def opening_title(rules: Rules) -> str:
    if not rules.opening_points:
        return say("Open with a run")
    return say_n("Open with {count} point", "Open with {count} points", rules.opening_points)


def opening_rule(rules: Rules) -> str:
    points = say("Their numbers must add up to {needed} or more.", needed=rules.opening_points)
    has_jokers = rules.jokers or rules.special_jokers
    then = say("From your next turn on, the whole table is yours to use.")
    if rules.manipulate_after_opening:
        then = say("After that, even in this turn, the whole table is yours to use.")
    return sentences(
        say("Your first play, the opening, is new runs or sets from your own hand."),
        points if rules.opening_points else "",
        say("At least one of them must be a run.") if rules.opening_run else "",
        say("They may not hold a joker.") if has_jokers and not rules.opening_jokers else "",
        then,
    )


def joker_rule(rules: Rules) -> str:
    piece = say_piece(rules.pieces)
    moves = {
        "free": say("You may move one that is on the table and give it a new meaning."),
        "replace": say(
            "To give one on the table a new meaning, "
            "first replace it with the {piece} that it stands for.",
            piece=piece,
        ),
        "locked": say(
            "A run or set with one may grow, but stays together "
            "until you replace it with the {piece} that it stands for.",
            piece=piece,
        ),
    }[rules.joker_moves]
    from_hand = rules.binds_jokers and rules.replace_from == "hand"
    return sentences(
        say("A joker stands for any {piece}.", piece=piece),
        moves,
        say("That {piece} must come from your hand.", piece=piece) if from_hand else "",
    )


def special_joker_rule(joker: Card) -> str:
    if joker == DOUBLE:
        return say(
            "It stands for two tiles: two numbers in a row in a run, or two missing colours in a "
            "set. It still counts as only one of the tiles that you must lay together."
        )
    if joker == CHANGE:
        return say(
            "It goes in runs only, and stands for one number. "
            "The tiles after it have another colour than those before it."
        )
    return say(
        "It lies in the middle, and stands for nothing. "
        "Its two sides are the same, read from the joker outwards."
    )


def drawing_rule(rules: Rules) -> str:
    piece = say_piece(rules.pieces)
    draws = say("If you do not play, draw one {piece}, and your turn ends.", piece=piece)
    if rules.draw == "until_playable":
        draws = say("If you cannot play, draw one {piece} at a time until you can.", piece=piece)
    must = say("You may not draw while you have a play.")
    return sentences(
        draws,
        must if rules.must_play else say("You may draw even when you could play."),
        say("When there is nothing left to draw, you pass."),
        say("If everyone passes, the lowest hand wins."),
    )
