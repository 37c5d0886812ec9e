"""Bytes to text, and text to JSON or TOML values, however the file was saved or typed."""

import codecs
import json
import re
import tomllib
from collections.abc import Callable
from typing import Any

from analyzer.model.errors import InputError, printable, quote

MAX_DEPTH = 20
_MOST_BITS = 14_000  # TOML can hold a longer number in hex, but Python will not print it

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_PLAIN_SPACES = dict.fromkeys("\u00a0\u2007\u2009\u202f\u3000", " ") | dict.fromkeys(
    "\u200b\ufeff", ""
)
_PLAIN_QUOTES = dict.fromkeys("“”„«»", '"')
# Later repairs are bolder: an apostrophe inside a string is harmless until the last.
_REPAIRS = tuple(
    str.maketrans(dict(repair))
    for repair in (
        _PLAIN_SPACES,
        _PLAIN_SPACES | _PLAIN_QUOTES,
        _PLAIN_SPACES | _PLAIN_QUOTES | dict.fromkeys("‘’‚", "'"),
    )
)


def wide_encoding(head: bytes) -> str | None:
    """UTF-16 or UTF-32 if the file's first bytes show it, with or without a byte-order mark."""
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return encoding
    head = head[:200]
    odd, even = head[1::2].count(0), head[0::2].count(0)
    if max(odd, even) > len(head) / 4 and min(odd, even) < len(head) / 20:
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def decode(data: bytes) -> str:
    """The text of a file in UTF-8, UTF-16 or Windows-1252, with plain line breaks."""
    wide = wide_encoding(data)
    for encoding in [wide] if wide else ["utf-8", "cp1252"]:
        try:
            text = data.removeprefix(codecs.BOM_UTF8).decode(encoding)
        except UnicodeError:
            continue
        if _CONTROL.search(text):
            break
        text = re.sub(r"\r+\n?", "\n", text).replace("\ufeff", "").rstrip("\x1a")
        if not text.strip():
            raise InputError("the file is empty")
        return text
    raise InputError("this is a binary file, not text")


def load_json(text: str) -> Any:
    """The value of some JSON text."""
    try:
        return _load(lambda text: json.loads(text, object_pairs_hook=_each_key_once), text)
    except json.JSONDecodeError as error:
        line = f"line {error.lineno}, " if "\n" in text.strip() else ""
        raise InputError(f"{line}column {error.colno}: not valid JSON: {error.msg}") from None


def load_toml(text: str) -> Any:
    try:
        return _load(tomllib.loads, text)
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"not valid TOML: {printable(str(error)[:200])}") from None


def _load(loads: Callable[[str], Any], text: str) -> Any:
    first_error = None
    for attempt in dict.fromkeys([text, *(text.translate(repair) for repair in _REPAIRS)]):
        try:
            if re.search(rf"^[ \t\[]*(?:[\w\"' -]{{1,40}}\.){{{MAX_DEPTH * 5}}}", attempt, re.M):
                raise RecursionError  # tomllib takes quadratic time over a dotted key
            return _shallow(loads(attempt))
        except (json.JSONDecodeError, tomllib.TOMLDecodeError) as error:
            first_error = first_error or error
        except RecursionError:
            raise InputError("lists or tables are nested too deeply") from None
        except InputError:
            raise
        except ValueError:
            raise InputError("a number is too long") from None
    assert first_error is not None
    raise first_error


def _shallow(value: Any, depth: int = 0) -> Any:
    if depth > MAX_DEPTH:
        raise RecursionError
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            if isinstance(item, dict | list):
                _shallow(item, depth + 1)
            elif isinstance(item, int) and item.bit_length() > _MOST_BITS:
                raise ValueError
    return value


def _each_key_once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise InputError(f"the key {quote(key)} is given twice")
        found[key] = value
    return found
