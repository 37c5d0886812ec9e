"""A sentence that keeps its key and its values, so that it can be made again for each reader."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal, Self, TypeVar, cast

from analyzer.language.catalogue import ENGLISH, translations
from analyzer.language.joining import joined

T = TypeVar("T")


class Message(str):
    """Reads as its English sentence. Cutting it or joining it with `+` gives plain English text."""

    source: "Source"

    def __new__(cls, source: "Source") -> Self:
        message = super().__new__(cls, source.render(ENGLISH, ""))
        message.source = source
        return message

    def __reduce__(self) -> tuple[type[Self], tuple["Source"]]:
        return type(self), (self.source,)

    def __str__(self) -> str:
        return self  # so that `str(error)` keeps the key


@dataclass(frozen=True, slots=True)
class Phrase:
    """A key of the catalogue, with the values that fill its gaps."""

    key: str
    values: dict[str, Any]
    plural: str = ""
    context: str = ""

    def render(self, language: str, form: str) -> str:
        if language == ENGLISH:
            return self._look_up(language, "").format_map(self.values)
        # A catalogue may have a variant for a grammatical form, or for one of the values.
        nouns = [value.source.key for value in self.values.values() if _is_phrase(value)]
        variants = (self._look_up(language, each) for each in (form, *nouns) if each)
        found = next((each for each in variants if each not in (self.key, self.plural)), None)
        values = {name: _filling(value, language, form) for name, value in self.values.items()}
        return (found or self._look_up(language, self.context)).format_map(values)

    def _look_up(self, language: str, context: str) -> str:
        found = translations(language)
        if not self.plural:
            return found.pgettext(context, self.key) if context else found.gettext(self.key)
        keys = self.key, self.plural, self.values["count"]
        return found.npgettext(context, *keys) if context else found.ngettext(*keys)


@dataclass(frozen=True, slots=True)
class Listed:
    items: tuple[str, ...]
    style: Literal["standard", "or"]

    def render(self, language: str, form: str) -> str:
        items = [translate(item, language, form) for item in self.items]
        if len(items) < 2:
            return "".join(items)
        from babel.lists import format_list

        return format_list(items, self.style, "en_GB" if language == ENGLISH else language)


@dataclass(frozen=True, slots=True)
class InARow:
    items: tuple[str, ...]
    gap: str

    def render(self, language: str, form: str) -> str:
        return self.gap.join(translate(item, language, form) for item in self.items)


@dataclass(frozen=True, slots=True)
class Capitalized:
    text: str

    def render(self, language: str, form: str) -> str:
        text = translate(self.text, language, form)
        return text[:1].upper() + text[1:]


Source = Phrase | Listed | InARow | Capitalized


@dataclass(frozen=True, slots=True)
class _Inflected:
    """Fills a gap such as `{card:dative}` with that form of a message."""

    message: str
    language: str
    form: str

    def __format__(self, form: str) -> str:
        return translate(self.message, self.language, form or self.form)


def _is_phrase(value: object) -> bool:
    return isinstance(value, Message) and isinstance(value.source, Phrase)


def _filling(value: object, language: str, form: str) -> object:
    return _Inflected(value, language, form) if isinstance(value, str) else value


def say(key: str, /, **values: object) -> Message:
    """As in `say("the {card} is not in the hand", card=say_card(card))`."""
    return Message(Phrase(key, values))


def say_n(one: str, many: str, /, count: int, **values: object) -> Message:
    """As in `say_n("{count} point", "{count} points", 3)`."""
    return Message(Phrase(one, {"count": count, **values}, many))


def say_in(context: str, key: str, /, **values: object) -> Message:
    """For an English word with two meanings, as in `say_in("a tie", "draw")`."""
    return Message(Phrase(key, values, context=context))


def listed(items: Iterable[str], last: Literal["and", "or", ","] = "and") -> Message:
    """Gives "a, b and c", "a, b or c" or "a, b, c"."""
    if last == ",":
        return sentences(*items, gap=", ")
    return Message(Listed(tuple(items), "or" if last == "or" else "standard"))


def sentences(*items: str, gap: str = " ") -> Message:
    """Whole sentences, or names, one after another. Empty ones are left out."""
    return Message(InARow(tuple(filter(None, items)), gap))


def capitalized(text: str) -> Message:
    return Message(Capitalized(text))


def translate(text: str, language: str, form: str = "") -> str:
    """Plain text in one of `languages()`. Text that is no `Message`, such as a name, stays."""
    if isinstance(text, Message) and language != ENGLISH:
        return joined(text.source.render(language, form), language)
    return str.__str__(text)


def translate_all(data: T, language: str) -> T:
    """The same lists and dicts, with each message in them translated."""
    if isinstance(data, Message):
        return cast(T, translate(data, language))
    if isinstance(data, dict):
        return cast(T, {key: translate_all(value, language) for key, value in data.items()})
    if type(data) in (list, tuple):
        return cast(T, [translate_all(item, language) for item in cast(Iterable[object], data)])
    return data
