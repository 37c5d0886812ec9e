"""The catalogues: one gettext file for each language, named by its code."""

from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from babel.messages import Catalog

ENGLISH = "en"
FOLDER = Path(__file__).with_name("catalogues")


def languages() -> list[str]:
    """The codes of the languages that have a catalogue."""
    return sorted(path.stem for path in FOLDER.glob("*.po"))


def read_catalogue(language: str) -> "Catalog":
    from babel.messages.pofile import read_po

    with (FOLDER / f"{language}.po").open("rb") as file:
        return read_po(file, locale=language)


@cache
def translations(language: str) -> NullTranslations:
    """What gettext looks a key up in. A key is its English sentence, so English reads no file."""
    if language == ENGLISH:
        return NullTranslations()
    from babel.messages.mofile import write_mo

    compiled = BytesIO()
    write_mo(compiled, read_catalogue(language))
    compiled.seek(0)
    return GNUTranslations(compiled)


@cache
def for_browser(language: str) -> dict[str, Any]:
    """The catalogue as `static/common/say.js` takes it, with plurals under `Intl`'s names."""
    from babel import Locale

    found, form_of = translations(language), Locale.parse(language).plural_form
    counts = {form_of(count): count for count in range(200)}
    words: dict[str, object] = {}
    for entry in read_catalogue(language) if language != ENGLISH else ():
        context = str(entry.context or "")
        if isinstance(entry.id, str):
            key, look_up = entry.id, found.pgettext
            said: object = look_up(context, key) if context else found.gettext(key)
        else:
            key, plural = entry.id
            said = {
                form: found.npgettext(context, key, plural, count)
                if context
                else found.ngettext(key, plural, count)
                for form, count in counts.items()
            }
        if key:
            words[f"{context}\x04{key}" if context else key] = said
    return {"language": language, "words": words}
