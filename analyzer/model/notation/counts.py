"""Words that count cards and name none: "a king of clubs", "2 jokers", "red 6 x2"."""

import re

from analyzer.model.cards import COLOUR_NAMES

_COUNTS = {"one": 1, "two": 2, "three": 3, "four": 4, "1": 1, "2": 2, "3": 3, "4": 4}
_WORDS = "two|three|four|five|six|seven|eight|nine|ten|jack|queen|king"
_COLOUR = "|".join([*COLOUR_NAMES, "yellow"])
_SHORT = r"[a-z]{1,3}[0-9]{1,2}|(?:[0-9]{1,2}|[ajqk])[a-z♣♦♥♠]"
_NAMED = rf"(?:{_COLOUR}) [0-9]{{1,2}}|(?:[0-9]{{1,2}}|[a-z]+) of [a-z]+"
_CARD = rf"(?:{_NAMED}|{_SHORT}|joker|j)"
_PLURAL = rf"jokers|wilds|(?:{_COLOUR}) [0-9]{{1,2}}s|(?:ace|{_WORDS})e?s of [a-z]+"
# An item of a list, since elsewhere a number belongs to the cards around it.
_START, _END = r"(?:^|(?<=,)|(?<=\band)|(?<=\+)) ?", r"(?= ?(?:$|[,.+]|and\b))"
_TIMES = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"\b(?P<count>one|two|three|four|[1-4]) (?P<card>{_PLURAL})\b",
        rf"{_START}(?P<count>one|two|three|four) (?P<card>{_CARD}){_END}",
        rf"{_START}(?P<count>1) (?P<card>joker){_END}",
        rf"(?<!\S)(?P<card>{_CARD}) ?\(?[x×] ?(?P<count>[1-4])\b\)?",
        rf"\b(?P<count>[1-4]) ?[x×] ?(?P<card>{_CARD})(?!\w)",
    )
]
# "A K of hearts" and "a 2 3 of hearts" start with an ace.
_ARTICLE = re.compile(
    r"\ba (?=[0-9]+[cdhs♣♦♥♠]\b|(?:[0-9]+|[jqk]) of )"
    rf"|\b[aA] (?=[3-9] of |(?i:{_WORDS}|joker|wild)\b)"
)


def without_counts(text: str) -> str:
    """The same cards, with each copy written out."""

    def written_out(match: re.Match[str]) -> str:
        card = re.sub("(?i)^(joker|wild)s$", r"\1", match["card"])
        return f" {', '.join([card] * _COUNTS[match['count'].lower()])} "

    for pattern in _TIMES:
        text = pattern.sub(written_out, text)
    return _ARTICLE.sub("", text)
