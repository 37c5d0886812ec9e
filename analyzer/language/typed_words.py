"""Each language's words for colours, suits and ranks, from the lists in `typed/`."""

import re
import tomllib
import unicodedata
from collections.abc import Callable
from functools import cache
from pathlib import Path

_WORD = re.compile(r"[^\W\d_]+(?:['’׳][^\W\d_]+)*")
_LONGEST = 5  # words in one entry


def _plain(word: str) -> str:
    """As it is looked up: in lower case, and with no accent, apostrophe or hyphen."""
    letters = unicodedata.normalize("NFD", word.casefold().replace("-", " "))
    return "".join(c for c in letters if not unicodedata.combining(c) and c not in "'’׳")


@cache
def word_lists() -> dict[str, dict[str, str]]:
    """By language: the English word for each of its own."""
    lists = {}
    for path in sorted(Path(__file__).with_name("typed").glob("*.toml")):
        entries = tomllib.loads(path.read_text(encoding="utf-8")).items()
        lists[path.stem] = {_plain(word): english for english, words in entries for word in words}
    return lists


def in_english(text: str, is_known: Callable[[str], bool]) -> str:
    """The text with its foreign words put into English.

    A word that `is_known` already, such as "as" for the ace of spades, counts as foreign only
    beside another word of its language. A longer one, such as "rojo", is foreign wherever it is,
    although its letters could be three colours and a joker.
    """
    words = list(_WORD.finditer(text))
    if not (strange := [w[0] for w in words if not is_known(w[0]) or _is_long_entry(w[0])]):
        return text
    meanings: dict[str, str] = {}
    for own in word_lists().values():
        parts = {part for entry in own for part in entry.split()}
        if any(_plain(word) in parts or _compound(word, own) for word in strange):
            meanings |= own
    done, end = [], 0
    for at, word in enumerate(words):
        for last in reversed(words[at : at + _LONGEST]) if word.start() >= end else ():
            phrase = text[word.start() : last.end()]
            english = meanings.get(_plain(phrase), "")
            if last is word and not is_known(phrase):
                english = english or _compound(phrase, meanings)
            if english:
                done += [text[end : word.start()], english]
                end = last.end()
                break
    return "".join([*done, text[end:]])


def _is_long_entry(word: str) -> bool:
    plain = _plain(word) if len(word) > 3 else ""
    return bool(plain) and any(own.get(plain, plain) != plain for own in word_lists().values())


def _compound(word: str, meanings: dict[str, str]) -> str:
    """A suit and a rank as one word, such as "Herzdame"."""
    plain = _plain(word) if len(word) <= 24 else ""
    halves = ((plain[:cut], plain[cut:]) for cut in range(3, len(plain) - 2))
    return next(
        (f"{meanings[a]} {meanings[b]}" for a, b in halves if a in meanings and b in meanings), ""
    )
