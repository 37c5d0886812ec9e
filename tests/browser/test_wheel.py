"""The page as a user gets it: from the wheel, away from the repository."""

from playwright.sync_api import expect

from tests.browser.driver import Board, Server
from tests.wheel import install_wheel


def test_the_page_runs_from_the_wheel(page, tmp_path):
    install_wheel(tmp_path)
    assert (tmp_path / "installed/analyzer/web/entry/.streamlit/config.toml").is_file()

    # `python -m` looks in the working folder first, so the wheel's package hides the checkout's.
    with Server(tmp_path / "home", folder=tmp_path / "installed") as server:
        page.goto(server.url)
        page.get_by_role("radio", name="Manipulation").click()
        page.get_by_role("button", name="Start game").click()
        board = Board(page).settle()
        board.drag(board.held(board.hand()[0]))
        expect(board.status).to_contain_text("not a run or a set")
