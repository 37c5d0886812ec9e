import re

from playwright.sync_api import expect

from tests.browser.driver import Board
from tests.browser.test_analyze import press


def mode(page, name):
    page.locator(".st-key-puzzle-mode").get_by_text(name).click()


def test_a_hint_is_remembered_over_a_reload_and_keys_work_in_a_fresh_puzzle(server, page):
    page.goto(f"{server.url}/puzzles?puzzle=No+second+club")
    board = Board(page).settle()
    page.keyboard.press("ArrowRight")
    expect(board.root.locator(".face:focus")).to_have_count(1)
    page.keyboard.press("d")
    board.press("Hint")
    expect(board.status).to_contain_text("You can play")
    page.reload()
    board.settle().tap(board.held("7s"), board.laid("6s"))
    board.settle().tap(board.held("10s"), board.laid("10h"))
    board.settle().press("Check")
    expect(page.get_by_text(re.compile(r"Right: .* Rating \d+ \(-\d+\)"))).to_be_visible()
    page.reload()
    expect(page.get_by_text("solved with hints").first).to_be_visible()


def test_the_daily_puzzle_a_rush_the_misses_and_the_progress(server, phone):
    phone.goto(f"{server.url}/puzzles?mode=daily")
    expect(phone.get_by_text("streak: 0 days")).to_be_visible()
    board = Board(phone).settle()
    board.press("Play it for me")
    board.press("Check")
    expect(phone.get_by_text("streak: 1 day")).to_be_visible()

    mode(phone, "Rush")
    press(phone, "Start")
    expect(phone.get_by_role("timer")).to_contain_text(re.compile("[23]:"))
    for number in range(1, 4):
        phone.wait_for_timeout(900)  # a quicker tap is half of a double one
        press(phone, "There is no play")
        expect(phone.locator(f'[class*="st-key-rush-"][class*="-{number}-none"]')).to_be_visible()
    phone.reload()
    expect(phone.get_by_text(re.compile("solved · [123] missed"))).to_be_visible()

    mode(phone, "Misses")
    expect(phone.get_by_role("button", name=re.compile("Next .* due|Done"))).to_be_visible()
    mode(phone, "Progress")
    expect(phone.get_by_role("heading", name="Weakest themes")).to_be_visible()
    assert phone.evaluate("document.documentElement.scrollWidth <= innerWidth")
