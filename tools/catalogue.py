"""Writes the English catalogue from the sentences in the source. Run by `make catalogue`."""

from io import BytesIO
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import write_po

from analyzer.language.catalogue import ENGLISH, FOLDER

PACKAGE = Path(__file__).parent.parent / "analyzer"
_READERS = [("**.py", "python"), ("**.js", "javascript")]
_HEADER = """\
# The English catalogue, written by `make catalogue`. docs/languages.md says how to translate it.
msgid ""
msgstr ""
"Language: en\\n"
"Plural-Forms: nplurals=2; plural=(n != 1);\\n"
"Content-Type: text/plain; charset=utf-8\\n"

"""


def english_catalogue() -> str:
    catalogue = Catalog(ENGLISH)
    found = extract_from_dir(
        PACKAGE,
        _READERS,
        {"**.js": {"template_string": True}},
        {
            "say": None,
            **dict.fromkeys(("say_n", "sayN"), (1, 2)),
            **dict.fromkeys(("say_in", "sayIn"), ((1, "c"), 2)),
        },
    )
    for file, _, key, _, context in found:
        catalogue.add(key, key, [(Path(file).as_posix(), 0)], context=context)
    written = BytesIO()
    write_po(written, catalogue, 100, omit_header=True, sort_output=True, include_lineno=False)
    return _HEADER + written.getvalue().decode().rstrip() + "\n"


if __name__ == "__main__":
    (FOLDER / f"{ENGLISH}.po").write_text(english_catalogue(), encoding="utf-8")
