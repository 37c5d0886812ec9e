"""Text on a page, in its reader's language. Streamlit reads most strings as Markdown."""

import re

import streamlit as st

from analyzer.api.languages import COOKIE
from analyzer.language import translate
from analyzer.model.errors import printable
from analyzer.model.language_choice import browser_language
from analyzer.rooms.refusals import sentence

__all__ = ["page_language", "plain", "sentence", "show_error", "translated"]

_PATTERN_JOINTS = r"(?<=[:@<>=~])(?=\S)|(?<=-)(?=[->])|(?<=www)"


def page_language() -> str:
    """The one that `?lang=` picks or has picked, or else the browser's."""
    picked = st.query_params.get("lang") or st.context.cookies.get(COOKIE)
    return browser_language(picked, st.context.headers.get("accept-language", ""))


def translated(text: str) -> str:
    """For a label with no user's text in it, and for what Streamlit does not read as Markdown."""
    return translate(text, page_language())


def plain(text: object) -> str:
    """Markdown that shows just this text, translated and on one line. It can load no image."""
    # Escapes are not enough: Streamlit finds links, emoji, icons and arrows after it has
    # undone them. A word joiner, which is invisible, keeps those patterns from matching.
    parted = re.sub(_PATTERN_JOINTS, "\u2060", printable(translated(str(text))), flags=re.I)
    return re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", parted.strip())


def show_error(error: object) -> None:
    st.error(plain(error), icon=":material/error:")
