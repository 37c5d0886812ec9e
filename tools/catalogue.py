"""Writes the English catalogue from the source and the named puzzles. Run by `make catalogue`.

Babel's own extractors miss a sentence that is a value of another, which is common here.
"""

import ast
import re
import tomllib
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog
from babel.messages.pofile import write_po

from analyzer.language.catalogue import ENGLISH, FOLDER

PACKAGE = Path(__file__).parent.parent / "analyzer"
_LITERALS = {"say": 1, "say_n": 2, "sayN": 2, "say_in": 2, "sayIn": 2}  # that each call starts with
_STRING = r"""(?:"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')"""
_JS_CALL = re.compile(rf"(?<![\w.])(say|sayN|sayIn)\(\s*({_STRING})(?:,\s*({_STRING}))?")
_HEADER = """\
# The English catalogue, written by `make catalogue`. docs/languages.md says how to translate it.
msgid ""
msgstr ""
"Language: en\\n"
"Plural-Forms: nplurals=2; plural=(n != 1);\\n"
"Content-Type: text/plain; charset=utf-8\\n"

"""


def _calls(path: Path) -> Iterator[tuple[str, list[str]]]:
    """Each function that says something, with its leading literals."""
    source = path.read_text(encoding="utf-8")
    if path.suffix == ".js":
        for name, *strings in _JS_CALL.findall(re.sub(r"(?m)^\s*(?:/?\*|//).*", "", source)):
            yield name, [ast.literal_eval(each) for each in strings[: _LITERALS[name]]]
        return
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call) and (name := getattr(node.func, "id", "")) in _LITERALS:
            keys = node.args[: _LITERALS[name]]
            if not all(isinstance(key, ast.Constant) for key in keys):
                raise ValueError(f"{path}:{node.lineno}: a sentence's key must be a literal")
            yield name, [ast.literal_eval(key) for key in keys]


def english_catalogue() -> str:
    catalogue = Catalog(ENGLISH)
    for path in sorted([*PACKAGE.rglob("*.py"), *PACKAGE.rglob("*.js")]):
        place = [(path.relative_to(PACKAGE).as_posix(), 0)]
        for name, (first, *more) in _calls(path):
            if name in ("say_in", "sayIn"):
                catalogue.add(more[0], more[0], place, context=first)
            else:
                key = (first, *more) if more else first
                catalogue.add(key, key, place)
    for path in sorted(PACKAGE.with_name("puzzles").glob("*.toml")):
        keys = tomllib.loads(path.read_text(encoding="utf-8"))
        for text in (keys["name"], keys["note"]):
            catalogue.add(text, text, [(f"puzzles/{path.name}", 0)])
    for entry in catalogue:
        entry.flags.clear()  # Babel takes "{chance}% by" for a format of the % operator
    written = BytesIO()
    write_po(written, catalogue, 100, omit_header=True, sort_output=True, include_lineno=False)
    return _HEADER + written.getvalue().decode().rstrip() + "\n"


if __name__ == "__main__":
    (FOLDER / f"{ENGLISH}.po").write_text(english_catalogue(), encoding="utf-8")
