"""Typed text as tokens: suits, ranks and jokers, each with the gap in front of it."""

import re
import unicodedata
from collections.abc import Iterator
from enum import IntEnum
from functools import lru_cache
from typing import Literal, NamedTuple

from analyzer.language.typed_words import in_english
from analyzer.model.cards import (
    COLOUR_LETTERS,
    COLOUR_NAMES,
    RANK_NAMES,
    SPECIAL_JOKERS,
    SUIT_LETTERS,
    SUIT_NAMES,
    Pieces,
)

Kind = Literal["suit", "rank", "joker"]


class Gap(IntEnum):
    """What lies between two tokens, from the closest to the widest."""

    TIGHT = 0  # r4, "7 of hearts": never parted
    GLUED = 1  # r4r5r6
    DASH = 2
    TO = 3
    SPACE = 4
    COMMA = 5
    BRACKET = 6


class Token(NamedTuple):
    kind: Kind
    value: str  # suit letters, a rank's digits, a court card's letter or a special joker's name
    word: str  # as typed, for messages
    gap: Gap = Gap.SPACE
    depth: int = 0  # the fewest brackets that were open in the gap


class UnknownWordError(Exception):
    """Its argument is the word."""


def _meaning(spellings: dict[str, str]) -> dict[str, str]:
    return {word: value for value, words in spellings.items() for word in words.split()}


_NUMBERS = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen twenty"
)
_NUMBER_WORDS = dict(enumerate(_NUMBERS.split(), 1))
_NUMBER_PLURALS = {n: f"{word}s" for n, word in _NUMBER_WORDS.items()} | {
    6: "sixes",
    20: "twenties",
}
_RANKS = {word: str(n) for words in (_NUMBER_WORDS, _NUMBER_PLURALS) for n, word in words.items()}
_COURTS = _meaning({"a": "ace aces", "j": "jack jacks", "q": "queen queens", "k": "king kings"})
_JOKERS = frozenset(("joker", "jk", "jkr", "jok", "wild", "wildcard", *"*🃏☺🙂😀😊★⭐"))
_SUITS = {
    "cards": dict(zip(SUIT_NAMES, SUIT_LETTERS, strict=True))
    | {name[:-1]: name[0] for name in SUIT_NAMES}
    | _meaning({"c": "♣ ♧", "d": "♦ ♢", "h": "♥ ♡ ❤", "s": "♠ ♤"}),
    "tiles": dict(zip(COLOUR_NAMES, COLOUR_LETTERS, strict=True))
    | _meaning({"k": "⚫ ⬛ 🖤", "b": "🔵 🟦 💙", "o": "yellow 🟠 🟧 🟡 🟨 🧡 💛", "r": "🔴 🟥"})
    | _meaning({"g": "🟢 🟩 💚", "m": "purple 🟣 🟪", "w": "⚪ ⬜"}),
}
# Some of these are also a row of colour letters: bk may be blue and black.
SHORT_COLOURS = _meaning(
    {
        "k": "bk blk bla blck",
        "b": "bl blu bu be",
        "o": "or og org orn ora orng ye yl yw yel ylw",
        "r": "rd re",
        "g": "gr gn grn",
        "m": "mg mag",
        "w": "wh wht",
        "c": "cy cyn",
    }
)
_GAPS = {
    **dict.fromkeys("-~→", Gap.DASH),
    **dict.fromkeys(("to", "through", "thru", "..", "...", "->"), Gap.TO),
    **dict.fromkeys((*",.&+·•、", "and", "plus", "then", "with"), Gap.COMMA),
    **dict.fromkeys("([{<>}])", Gap.BRACKET),
}
_COURT, _SUIT = "(ace|jack|queen|king|[atjqk])", "(clubs?|diamonds?|hearts?|spades?|[cdhs]{1,8})"
_COURT_AND_SUIT = re.compile(f"{_COURT}(?:of)?{_SUIT}|{_SUIT}{_COURT}")
_BINDERS = ("of", "in", "_")
_FILLERS = (":", "=", "the", "an", "my", "your", "run", "set", "group")
_TIDY = str.maketrans(
    {
        **dict.fromkeys("‐‑‒–—―−", "-"),
        **dict.fromkeys("\"'`“”„‘’‚«»", " "),
        **dict.fromkeys("\ufe0e\ufe0f\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"),
    }
)
_MARKS = re.escape("".join(key for key in (*_GAPS, "_:=") if not key.isalpha()))
_PIECE = re.compile(rf"\s+|\.\.\.?|->|[{_MARKS}]|[^\s{_MARKS}]+")
_PART = re.compile(r"[0-9]+|[A-Za-z]+|.")
_SPECIAL = re.compile(r"(?i)\b(?:colou?r[ -]?)?(double|change|mirror)(?:-?joker| joker)?\b")
_TILE = rf"[{COLOUR_LETTERS}y][0-9]{{1,2}}"
_ONE_CARD = rf"{_TILE}|(?:{'|'.join(COLOUR_NAMES)}) [0-9]{{1,2}}|(?:10|[2-9ajqk])[cdhs♣♦♥♠]"
# "JO5", "J0" and "j(r5)" are each one joker.
_NAMED_JOKER = re.compile(rf"(?i)\b(?:(j)(?:{_TILE}|0)\b|(j|joker) ?\((?:as )?(?:{_ONE_CARD})\))")
_SUITED_LIST = re.compile(r"\([0-9, ]{1,60}\)[cdhs♣♦♥♠](?!\w)")  # (9,10,11)h
_COURT_NUMBER = re.compile(r"\b1[123]\b")
_TYPED_WORD = re.compile(r"[^\s,]+")


def tidy(text: str) -> str:
    """One form for what keyboards and word processors write in many."""
    return _SPECIAL.sub(r"\1", unicodedata.normalize("NFKC", text).translate(_TIDY))


def in_plain_words(text: str) -> str:
    """Tidy, in English, and without what some writers add to a joker."""
    text = tidy(in_english(unicodedata.normalize("NFKC", text), _is_known))
    text = _SUITED_LIST.sub(lambda match: _COURT_NUMBER.sub(_court_letter, match[0]), text)
    return _NAMED_JOKER.sub(r"\1\2", text)


def _court_letter(number: re.Match[str]) -> str:
    return RANK_NAMES[int(number[0]) - 1]


@lru_cache(maxsize=4096)
def _is_known(word: str) -> bool:
    """Whether it has a meaning in English, or in the notation."""
    low, shorts = word.lower(), (*SHORT_COLOURS.items(),)
    is_mark = low in (*_GAPS, *_BINDERS, *_FILLERS)
    return is_mark or bool(spell(word, "cards") or spell(word, "tiles", shorts))


def words_of(text: str) -> list[str]:
    """What stands between the spaces and marks."""
    pieces = _PIECE.findall(re.sub("[/|;]", " ", tidy(text)))
    return [piece for piece in pieces if piece.strip()]


def letter_runs(text: str) -> set[str]:
    return set(re.findall("[a-z]+", tidy(text).lower()))


def as_colour_letters(letters: str) -> str:
    return letters.replace("y", "o")


@lru_cache(maxsize=4096)
def spell(word: str, pieces: Pieces, shorts: tuple[tuple[str, str], ...] = ()) -> tuple[Token, ...]:
    """The tokens of a word that has no space or mark in it; none if it is no word of the game.

    `shorts` are the short colour names in force, with their letters.
    """
    found: list[tuple[Kind, str]] = []
    for part in _PART.findall(word):
        if pieces == "tiles" and part.lower() == "s" and found and found[-1][0] == "rank":
            continue  # "9s"
        if not (meaning := _spell_part(part, pieces, dict(shorts))):
            return ()
        found += meaning
    kinds = "".join(kind[0] for kind, _ in found)
    if "rr" in kinds and re.search("[atjqk]", word):
        return ()  # ♠AKQ is three cards, but "cat" is not two
    gap = Gap.TIGHT if len(found) < 4 and "j" not in kinds else Gap.GLUED
    return tuple(Token(kind, value, word, gap) for kind, value in found)


def _spell_part(part: str, pieces: Pieces, shorts: dict[str, str]) -> list[tuple[Kind, str]]:
    low = part.lower()
    if low in _JOKERS:
        return [("joker", "")]
    if pieces == "tiles" and low in SPECIAL_JOKERS:
        return [("joker", low)]
    if (part.isascii() and part.isdigit()) or low in _RANKS:
        return [("rank", _RANKS.get(low, part))]
    if suit := _SUITS[pieces].get(low) or (pieces == "tiles" and shorts.get(low)):
        return [("suit", suit)]
    if pieces == "cards" and low in _COURTS:
        return [("rank", _COURTS[low])]
    if pieces == "cards" and (halves := _COURT_AND_SUIT.fullmatch(low)):
        return [t for half in filter(None, halves.groups()) for t in _spell_part(half, pieces, {})]
    suits, others = (SUIT_LETTERS, "atjqk") if pieces == "cards" else (COLOUR_LETTERS + "y", "j")
    letters = re.findall(f"[{suits}]{{1,8}}|[{others}]", low)
    if "".join(letters) != low:
        return []
    other: Kind = "rank" if pieces == "cards" else "joker"
    return [(other, run) if run in others else ("suit", as_colour_letters(run)) for run in letters]


def tokens_of(text: str, pieces: Pieces, shorts: tuple[tuple[str, str], ...]) -> Iterator[Token]:
    """Raises `UnknownWordError`, also for a dash that leads nowhere."""
    text = tidy(text)
    typed, word = _TYPED_WORD.finditer(text), None
    marks: set[Gap] = set()
    depth = lowest = 0
    for match in _PIECE.finditer(text):
        piece = match[0].lower()
        if piece.strip(", ").strip() and (word is None or word.end() <= match.start()):
            word = next(typed)
        if piece.isspace() or piece in _FILLERS or (piece, pieces) == ("a", "tiles"):
            marks.add(Gap.SPACE)
        elif piece in _BINDERS:
            marks.add(Gap.TIGHT if piece != "_" else Gap.GLUED)
        elif piece in _GAPS:
            marks.add(_GAPS[piece])
            depth += (piece in "([{<") - (piece in ")]}>")
            lowest = min(lowest, depth)
        else:
            assert word is not None
            if not (tokens := spell(match[0], pieces, shorts)):
                raise UnknownWordError(match[0])
            yield tokens[0]._replace(word=word[0], gap=_gap_of(marks), depth=lowest)
            yield from (token._replace(word=word[0]) for token in tokens[1:])
            marks, lowest = set(), depth
    if word and marks & {Gap.DASH, Gap.TO}:
        raise UnknownWordError(word[0])


def _gap_of(marks: set[Gap]) -> Gap:
    """Spaces count only where there is nothing else."""
    return max(marks - {Gap.SPACE}, default=Gap.SPACE)
