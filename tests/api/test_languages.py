"""A new catalogue reaches the commands, the routes and the page with no change of code."""

import json

import pytest
from starlette.requests import Request

from analyzer.api.languages import COOKIE, answer_in, language_of, page_response
from analyzer.cli import main, terminal
from analyzer.language import catalogue

HEBREW = """
msgid ""
msgstr "Content-Type: text/plain; charset=utf-8\\n"

msgid "No play."
msgstr "אין מהלך."

msgid "the file is empty"
msgstr "הקובץ ריק"
"""


@pytest.fixture(autouse=True)
def hebrew(tmp_path, monkeypatch):
    (tmp_path / "en.po").touch()
    (tmp_path / "he.po").write_text(HEBREW, "utf-8")
    monkeypatch.setattr(catalogue, "FOLDER", tmp_path)
    monkeypatch.setattr(terminal, "_language", "en")
    yield
    catalogue.translations.cache_clear()


def request(query="", **headers):
    pairs = [(key.replace("_", "-").encode(), value.encode()) for key, value in headers.items()]
    return Request({"type": "http", "query_string": query.encode(), "headers": pairs})


def test_a_command_speaks_the_language_that_is_asked_for(capsys, tmp_path):
    main(["solve", "--hand", "r1", "--lang", "he"])
    assert "אין מהלך." in capsys.readouterr().out
    (empty := tmp_path / "empty.txt").touch()
    main(["solve", str(empty), "--json", "--lang", "he"])
    out, err = capsys.readouterr()
    assert json.loads(out)["error"] == err.strip() == f"{empty}: הקובץ ריק"
    main(["solve", "--hand", "r1"])
    assert "No play." in capsys.readouterr().out


@pytest.mark.parametrize(
    ("asked", "marks"),
    [
        (request(accept_language="fr, he-IL;q=0.8, en;q=0.5"), 'lang="he" dir="rtl"'),
        (request(accept_language="fr"), 'lang="en" dir="ltr"'),
        (request("lang=en", accept_language="he"), 'lang="en" dir="ltr"'),
        (request("lang=<b>", accept_language="he"), 'lang="he" dir="rtl"'),
        (request(cookie=f"{COOKIE}=he", accept_language="en"), 'lang="he" dir="rtl"'),
    ],
)
def test_the_page_follows_the_browser_until_a_language_is_picked(asked, marks):
    page = page_response('<html lang="en">', asked)
    assert page.body.decode() == f"<html {marks}>"
    assert ("set-cookie" in page.headers) == ("lang" in asked.query_params)


def test_a_route_is_in_english_unless_it_is_asked():
    assert language_of(asked := request(accept_language="he")) == "en"
    assert answer_in(asked, "he") == language_of(asked) == "he"
