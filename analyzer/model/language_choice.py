"""Which of the catalogues a reader gets."""

from analyzer.language import ENGLISH, languages, listed, say
from analyzer.model.errors import InputError, quote


def read_language(code: str) -> str:
    """The catalogue for a code such as "de" or "pt-BR". Raises `InputError` if there is none."""
    if found := _nearest([code]):
        return found
    known = listed(languages(), ",")
    raise InputError(say("unknown language {code} (known: {known})", code=quote(code), known=known))


def browser_language(picked: str | None, accepted: str) -> str:
    """The language that the visitor picked, or else the first known in `Accept-Language`."""
    codes = [part.partition(";")[0] for part in accepted.split(",")]
    return _nearest([picked or "", *codes]) or ENGLISH


def _nearest(codes: list[str]) -> str | None:
    from babel import negotiate_locale

    known = {code.lower(): code for code in languages()}
    found = negotiate_locale([code.strip().replace("-", "_") for code in codes], known, aliases={})
    return known[found.lower()] if found else None
