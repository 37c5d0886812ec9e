"""What the components that draw a table share."""

from typing import Any

import msgspec

from analyzer.language import translate
from analyzer.web.text import page_language

STYLES = ("common/faces.css", "common/controls.css", "board/board.css", "board/marks.css")


def as_json(value: object) -> Any:
    """For a component's data, with each sentence in the page's language."""
    language = page_language()
    return msgspec.to_builtins(value, enc_hook=lambda text: translate(text, language))
