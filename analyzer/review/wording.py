"""A review's sentences, which the page and the command share."""

from analyzer.language import Message, say, say_n, sentences
from analyzer.model.notation.speech import say_points
from analyzer.review.coach import Coaching
from analyzer.review.lessons import Lesson
from analyzer.review.luck import Swing


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−") if number else "0"


def about_chances() -> Message:
    return say("It knows every hand, and expects everyone to go on playing as they have so far.")


def about_swings(seats: int) -> Message:
    return say(
        "Each player starts with {share}%, and ends with 100% or 0%. Luck and choices add up to "
        "that change. A choice counts only where the hint for winning had a better one.",
        share=round(100 / seats),
    )


def say_swing(swing: Swing) -> Message:
    luck, own, others = map(signed, swing.percents())
    return say(
        "Luck {luck}% · own choices {own}% · the others' choices {others}%",
        luck=luck,
        own=own,
        others=others,
    )


def say_cost(lesson: Lesson) -> Message:
    """Its turns and its part of "own choices": "Turn 3 and 2 more turns · −31%"."""
    turns = say("Turn {number}", number=lesson.turn)
    if lesson.repeats:
        turns = say_n(
            "Turn {number} and {count} more turn",
            "Turn {number} and {count} more turns",
            len(lesson.repeats),
            number=lesson.turn,
        )
    cost = ""
    if lesson.kind == "points_left":
        cost = say("about {points}", points=say_points(round(lesson.points)))
    elif lesson.cost >= 0.01:
        cost = say("{cost}% by own choices", cost=signed(-int(100 * lesson.cost + 0.5)))
    return sentences(turns, cost, gap=" · ")


def say_unjudged(coaching: Coaching) -> str:
    if not coaching.unjudged:
        return ""
    return say_n(
        "Time ran out, so {count} turn was not judged.",
        "Time ran out, so {count} turns were not judged.",
        coaching.unjudged,
    )
