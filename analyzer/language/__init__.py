"""Sentences as data, and a catalogue for each language. See docs/languages.md."""

from analyzer.language.catalogue import ENGLISH, languages
from analyzer.language.message import (
    Message,
    capitalized,
    listed,
    say,
    say_in,
    say_n,
    sentences,
    translate,
    translate_all,
)

__all__ = [
    "ENGLISH",
    "Message",
    "capitalized",
    "languages",
    "listed",
    "say",
    "say_in",
    "say_n",
    "sentences",
    "translate",
    "translate_all",
]
