"""Keys, numbers, switches and choices, as people write them."""

import re
import unicodedata

from analyzer.language import say
from analyzer.model.errors import InputError, quote

_YES_OR_NO = {
    **dict.fromkeys(("true", "yes", "on", "1"), True),
    **dict.fromkeys(("false", "no", "off", "0"), False),
}


def read_key(written: object) -> str:
    """A key or keyword in its plain form: "Min Meld" and "min-meld" are `min_meld`."""
    return re.sub(r"[\s-]+", "_", unicodedata.normalize("NFKC", str(written)).strip().lower())


def read_switch(value: object) -> bool:
    switch = _YES_OR_NO.get(read_key(value)) if isinstance(value, str | bool) else None
    if type(value) is int and value in (0, 1):
        switch = bool(value)
    if switch is None:
        raise InputError(say("{word} is neither true nor false", word=quote(value)))
    return switch


def read_number(value: object, low: int, high: int) -> int:
    if isinstance(value, str) and re.fullmatch(r"[+-]?[0-9]{1,18}", value.strip()):
        value = int(value)
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if type(value) is not int:
        raise InputError(
            say(
                "{word} is not a whole number; use {low} to {high}",
                word=quote(value),
                low=low,
                high=high,
            )
        )
    if not low <= value <= high:
        raise InputError(
            say(
                "{word} is out of range; use {low} to {high}", word=quote(value), low=low, high=high
            )
        )
    return value


def read_choice(value: object, choices: tuple[str, ...]) -> str:
    if not isinstance(value, str) or read_key(value) not in choices:
        raise InputError(
            say("{word} is not one of {choices}", word=quote(value), choices=", ".join(choices))
        )
    return read_key(value)


def means_off(value: object) -> bool:
    return value in (None, 0) or (
        isinstance(value, str) and _YES_OR_NO.get(read_key(value)) is False
    )
