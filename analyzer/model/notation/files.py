"""Bytes to text, and text to JSON or TOML values, however the file was saved or typed."""

import json
import re
import tomllib
from collections.abc import Callable
from typing import Any

from analyzer.language import say
from analyzer.model.errors import InputError, printable, quote

MAX_DEPTH = 20
_MOST_BITS = 14_000  # TOML can hold a longer number in hex, but Python will not print it

# Given every encoding that it knows, the library takes a short puzzle for Chinese or Korean.
_WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]
_WINDOWS = ["cp1252", "cp1251"]
_FENCE = re.compile(r"^[ \t]*(?:```|~~~).*$", re.MULTILINE)
_COMMENT = re.compile(r"^[ \t]*(?:#|//).*$", re.MULTILINE)  # no JSON string spans lines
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


def encoding_of(data: bytes) -> str:
    """UTF-8, even with a few stray bytes; or else what charset-normalizer finds."""
    text = data.decode(errors="replace")
    strays, is_wide = text.count("\ufffd"), "\0" in text
    if not is_wide and 2 * strays <= len(text) - len(text.encode("ascii", "ignore")):
        return "utf_8"
    from charset_normalizer import from_bytes

    found = from_bytes(data, cp_isolation=_WIDE if is_wide else _WINDOWS, threshold=1).best()
    return found.encoding if found else "utf_8"


def decode(data: bytes) -> str:
    """The text of a file, with plain line breaks."""
    text = data.decode(encoding_of(data), errors="replace")
    if _CONTROL.search(text):
        raise InputError(say("this is a binary file, not text"))
    text = re.sub(r"\r+\n?", "\n", text).replace("\ufeff", "").rstrip("\x1a")
    if not text.strip():
        raise InputError(say("the file is empty"))
    return text


def fenced_blocks(text: str) -> list[str]:
    """What is inside each Markdown fence, after blank lines that keep its line numbers."""
    blocks, lines = [], 0
    for number, part in enumerate(_FENCE.split(text)):
        blocks += ["\n" * lines + part] * (number % 2)
        lines += part.count("\n")
    return blocks


def load_json(text: str) -> Any:
    """The value of some JSON text, which may have comment lines and a Markdown fence."""
    if ("```" in text or "~~~" in text) and len(blocks := fenced_blocks(text)) == 1:
        text = blocks[0]
    text = _COMMENT.sub("", text)
    try:
        return _load(lambda text: json.loads(text, object_pairs_hook=_each_key_once), text)
    except json.JSONDecodeError as error:
        place = say("column {column}", column=error.colno)
        if "\n" in text.strip():
            place = say("line {line}, column {column}", line=error.lineno, column=error.colno)
        raise InputError(
            say("{place}: not valid JSON: {why}", place=place, why=error.msg)
        ) from None


def load_toml(text: str) -> Any:
    try:
        return _load(tomllib.loads, text)
    except tomllib.TOMLDecodeError as error:
        raise InputError(say("not valid TOML: {why}", why=printable(str(error)[:200]))) from None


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
            raise InputError(say("lists or tables are nested too deeply")) from None
        except InputError:
            raise
        except ValueError:
            raise InputError(say("a number is too long")) from None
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
            raise InputError(say("the key {key} is given twice", key=quote(key)))
        found[key] = value
    return found
