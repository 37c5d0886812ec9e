"""Puzzles as `key: value` lines, the way that someone would jot one down."""

import re
from collections.abc import Iterator
from contextlib import suppress
from difflib import get_close_matches
from typing import Any

from analyzer.language import say
from analyzer.model.errors import InputError, located, quote
from analyzer.model.notation.dialects import looks_like_cards
from analyzer.model.notation.files import load_json
from analyzer.model.rules import HOUSE_KEYS, PRESETS
from analyzer.model.values import read_key
from analyzer.puzzles.puzzle import EXPECT_KEYS, KEYS

_PAIR = re.compile(r"""["'“‘]?([A-Za-z][\w .-]{0,40}?)["'”’]?\s*[:=：](.*)""")
_SECTIONS = {"house": HOUSE_KEYS, "expect": EXPECT_KEYS}
_CARD_KEYS = ("table", "board", "hand", "rack")
_KNOWN = (*KEYS, *HOUSE_KEYS, *EXPECT_KEYS)
_QUOTED = re.compile(r"""["“„«](.*)["”“»]|['‘`](.*)['’`]""")
# A key with Markdown around it: "- **Hand:** 6h", "> hand: 6h", "2. hand: 6h".
_DRESSED_KEY = re.compile(
    r"(?:[-*+•>] |[0-9][.)] )? *[*_`]{0,2}([A-Za-z][\w ]{0,40}?)[*_`]{0,2} ?:(?:\*\*|__)?"
)
_HEADING = re.compile(rf"#+ *({'|'.join(_CARD_KEYS)}):?", re.IGNORECASE)


def load_plain(text: str) -> dict[str, Any]:
    """The keys of a puzzle. Cards, house rules and `expect` may go on over several lines."""
    keys: dict[str, Any] = {}
    last, titles = "", []
    for number, raw in enumerate(text.split("\n"), 1):
        line = _undressed(raw.strip())
        if not line or line.startswith(("#", "```", "~~~")) or set(line) <= set("-=[],"):
            continue
        if not keys and _is_title(line):
            titles.append((number, line))
            continue
        with located(say("line {number}", number=number)):
            last = _read_line(line, keys, last)
    if titles and not keys:
        with located(say("line {number}", number=titles[0][0])):
            raise InputError(_not_a_pair(titles[0][1]))
    for key in keys.keys() & _CARD_KEYS:
        # As one text, the notation can tell a list's stars from jokers.
        if all(isinstance(item, str) and item.startswith("* ") for item in keys[key]):
            keys[key] = "\n".join(keys[key])
    return ({"name": titles[0][1].strip("*_ ")} if titles else {}) | keys


def _undressed(line: str) -> str:
    if heading := _HEADING.fullmatch(line):
        return f"{heading[1]}:"
    key = _DRESSED_KEY.match(line)
    return f"{key[1]}:{line[key.end() :]}" if key and read_key(key[1]) in _KNOWN else line


def _is_title(line: str) -> bool:
    """A misspelt key, or cards under no key, must be an error and not a name."""
    pair = _PAIR.fullmatch(line)
    if pair is None:
        return read_key(line.strip("[]")) not in _KNOWN and not looks_like_cards(line[:500])
    near = get_close_matches(read_key(pair[1]).partition(".")[0], _KNOWN, cutoff=0.75)
    return not (near or read_key(pair[2]) in PRESETS or looks_like_cards(pair[2][:500]))


def _not_a_pair(line: str) -> str:
    return say('{line} is not a "key: value" line, such as "hand: 6h Kc"', line=quote(line))


def _read_line(line: str, keys: dict[str, Any], last: str) -> str:
    """Add a line to the keys, and return the key that the next line may continue."""
    if line.startswith("[") and read_key(line.strip("[]")) in _SECTIONS:
        line = f"{line.strip('[]')}:"
    pair = _PAIR.fullmatch(line)
    if pair is None or (last in _CARD_KEYS and _is_label(pair[1])):
        if last not in _CARD_KEYS:
            raise InputError(_not_a_pair(line))
        keys[last] += _cards(line)
        return last
    key, value = read_key(pair[1]), pair[2].strip()
    section, _, inner = key.partition(".")
    if section in _SECTIONS:
        read_settings([f"{inner}={value}" if inner else value], keys.setdefault(section, {}))
        return section
    if last in _SECTIONS and key not in KEYS:
        read_settings([f"{key}={value}"], keys[last])
        return last
    if keys.get(key, []) != [] and key not in ("table", "board"):
        raise InputError(say("the key {key} is given twice", key=quote(key)))
    if key in _CARD_KEYS:
        keys.setdefault(key, []).extend(_cards(value))
    else:
        free_text = key in ("name", "note", "source")
        keys[key] = _unquoted(value if free_text else _uncommented(value)) or None
    return key


def _is_label(word: str) -> bool:
    """ "red: 4 5 6" and "Meld 2: r4-6" are cards, though they look like keys."""
    is_meld = re.fullmatch("(meld|run|set|group) ?[0-9]*", word, re.IGNORECASE)
    return bool(is_meld) or (read_key(word) not in _KNOWN and looks_like_cards(f"{word} 4"))


def read_settings(texts: list[str], settings: dict[str, object]) -> dict[str, object]:
    """Add pairs such as "jokers=4, ace: low" to the settings."""
    for text in texts:
        text = re.sub(r"\s*[:=]\s*", "=", " ".join(_uncommented(text).strip("{}").split()))
        for part in filter(str.strip, [text] if "error=" in text else _pairs(text)):
            key, equals, value = (_unquoted(piece.strip()) for piece in part.partition("="))
            if not equals:
                raise InputError(
                    say("{text} is not KEY=VALUE, such as jokers=4", text=quote(part.strip()))
                )
            if read_key(key) in settings:
                raise InputError(say("the key {key} is given twice", key=quote(read_key(key))))
            settings[read_key(key)] = value
    return settings


def _pairs(text: str) -> Iterator[str]:
    """Spaces part pairs too, but keys and values may hold them: "ace=high or low min meld=4"."""
    for part in re.split("[,;]", text):
        key, *chunks = part.split("=")
        for chunk in chunks[:-1]:
            words = chunk.split(" ")
            known = (n for n in (4, 3, 2) if read_key(" ".join(words[-n:])) in _KNOWN)
            size = next(known, 1)
            yield f"{key}={' '.join(words[:-size])}"
            key = " ".join(words[-size:])
        yield "=".join([key, *chunks[-1:]])


def _cards(value: str) -> list[Any]:
    value = _uncommented(value)
    if re.search(r"(\[\s*){3}", value):
        raise InputError(say("lists are nested too deeply"))
    if value.startswith("["):
        with suppress(InputError):
            return list(load_json(value))
    return [value] if value else []


def _uncommented(value: str) -> str:
    return value.partition("#")[0].strip()


def _unquoted(value: str) -> str:
    quoted = _QUOTED.fullmatch(value)
    return (quoted[1] or quoted[2] or "") if quoted else value
