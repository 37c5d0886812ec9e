"""The language of a request, and of a page."""

from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, Response

from analyzer.language import ENGLISH
from analyzer.model.language_choice import browser_language, read_language

COOKIE = "rummy_language"
_COOKIE_SECONDS = 400 * 86_400


def answer_in(request: HTTPConnection, code: str | None) -> str:
    """Note the language that a request's body asks for, so that a refusal is in it too."""
    if code:
        request.state.language = read_language(code)
    return language_of(request)


def language_of(request: HTTPConnection) -> str:
    """For the API: the body's `lang`, or else the query's, or else English."""
    noted: str = getattr(request.state, "language", "")
    asked = request.query_params.get("lang")
    return noted or (browser_language(asked, "") if asked else ENGLISH)


def page_response(html: str, request: HTTPConnection) -> Response:
    """The page, marked with its visitor's language. A cookie keeps what `?lang=` has picked."""
    from babel import Locale

    asked = request.query_params.get("lang")
    accepted = request.headers.get("accept-language", "")
    language = browser_language(asked or request.cookies.get(COOKIE), accepted)
    marks = f'lang="{language.replace("_", "-")}" dir="{Locale.parse(language).text_direction}"'
    response = HTMLResponse(html.replace('<html lang="en"', f"<html {marks}", 1))
    if asked:
        response.set_cookie(COOKIE, language, _COOKIE_SECONDS)
    return response
