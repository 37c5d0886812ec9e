"""Users' text on a page. Streamlit reads most strings as Markdown, which can load images."""

import re

import streamlit as st

from analyzer.model.errors import printable
from analyzer.rooms.refusals import sentence

__all__ = ["plain", "sentence", "show_error"]

_PATTERN_JOINTS = r"(?<=[:@<>=~])(?=\S)|(?<=-)(?=[->])|(?<=www)"


def plain(text: object) -> str:
    """Markdown that shows just this text, on one line: for labels, headings and messages."""
    # Escapes are not enough: Streamlit finds links, emoji, icons and arrows after it has
    # undone them. A word joiner, which is invisible, keeps those patterns from matching.
    parted = re.sub(_PATTERN_JOINTS, "\u2060", printable(str(text)), flags=re.I)
    return re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", parted.strip())


def show_error(error: object) -> None:
    st.error(plain(error), icon=":material/error:")
