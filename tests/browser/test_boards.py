"""The board outside a game."""

from pathlib import Path
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from tests.browser.driver import Board, Server

TEXTS = [
    "![x](http://127.0.0.1:9/x.png) [a](b) **bold** _it_ `code` ~~gone~~ <b>tag</b> &amp; $x^2$",
    ":red[colour] :smile: :material/home: :streamlit: a -> b <- c -- d >= e",
    "# http://127.0.0.1/ www.localhost.test me@localhost.test",
    "1. item \\ | a | b |",
]


@pytest.fixture(scope="module")
def boards(browser, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("home"), Path(__file__).with_name("boards_app.py")) as app:
        yield app.url


def test_solving_by_hand(any_page, boards):
    any_page.goto(boards)
    board, steps = Board(any_page, "solve").settle(), Board(any_page, "steps").settle()
    board.tap(board.held("Kc"), None)
    expect(board.status).to_contain_text("not a run or a set")
    expect(board.button("Check")).to_be_disabled()
    board.press("Undo")
    board.tap(board.held("6h"), board.laid("5h"))
    board.press("Check")
    outcome = any_page.locator(".attempt .outcome")
    expect(outcome).to_have_text("A legal play of 1 card, but 1 more card is possible.")
    assert steps.melds() == ["4h 5h 6h 7h 8h", "8c 8d 8s"]

    board.press("Play it for me")
    board.press("Check")
    expect(outcome).to_contain_text("Right")

    any_page.get_by_text("Another position").click()
    expect(outcome).to_be_hidden()
    expect(board.held("r7")).to_be_visible()
    assert board.melds() == ["r4 r5 r6"]


def test_stepping_and_showing(page, boards):
    page.goto(boards)
    steps = Board(page, "steps").settle()
    start = steps.melds()
    expect(steps.button("Back")).to_be_disabled()
    while steps.button("Next").is_enabled():
        steps.press("Next")
    assert steps.hand() == ["Kc"]
    page.get_by_text("Another position").click()  # a rerun must not rewind the steps
    expect(Board(page, "solve").held("r7")).to_be_visible()
    assert steps.hand() == ["Kc"]
    while steps.button("Back").is_enabled():
        steps.press("Back")
    assert steps.melds() == start

    page.get_by_text("Folded").click()
    shown = Board(page, "show").settle()
    assert shown.marked(".hinted") == ["r7"]
    assert shown.marked(".illegal [data-card]") == ["k1", "k2"]
    shown.drag(shown.held("r7"), shown.laid("r6"))
    assert shown.hand() == ["r7", "r7", "j"]


def test_plain_text_stays_text(page, boards):
    page.goto(f"{boards}/?{urlencode({'text': TEXTS}, doseq=True)}")
    lines = page.locator(".st-key-texts p")
    expect(lines).to_have_count(4)
    assert [text.replace("\u2060", "") for text in lines.all_inner_texts()] == TEXTS
    expect(page.locator(".st-key-texts p *")).to_have_count(0)
