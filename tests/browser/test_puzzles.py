import json
import re

from playwright.sync_api import expect

from tests.browser.driver import PHONE, Board
from tests.browser.test_analyze import button, press


def mode(page, name):
    page.locator(".st-key-puzzle-mode").get_by_text(name).click()


def test_a_smaller_play_is_told_how_many_more_and_a_lost_answer_counts_once(server, phone):
    phone.goto(f"{server.url}/puzzles?puzzle=No+second+club")
    board = Board(phone).settle()

    def lose_the_reply(route):
        route.fetch()
        route.abort()

    phone.route("**/api/puzzles/answer", lose_the_reply, times=1)
    press(phone, "There is no play")
    expect(phone.get_by_text(re.compile(r"Keep looking. Rating \d+ \(-"))).to_be_visible()
    expect(phone.locator(".attempt > a")).to_be_hidden()
    board.tap(board.held("7s"), board.laid("6s"))
    board.settle().press("Check")
    expect(phone.get_by_text("but 1 more card is possible")).to_be_visible()
    board.tap(board.held("10s"), board.laid("10h"))
    board.settle().press("Check")
    expect(phone.get_by_text("Right: 2 cards is the most possible.")).to_be_in_viewport()
    expect(button(phone, "There is no play")).to_be_disabled()
    expect(phone.locator(".attempt > a")).to_have_attribute("href", re.compile("^/analyze"))
    assert phone.evaluate("document.documentElement.scrollWidth <= innerWidth")

    phone.reload()
    expect(phone.locator(".task strong")).to_have_text("No second club · solved")
    press(phone, "Next puzzle")
    expect(phone.locator(".task strong")).not_to_contain_text("No second club")
    phone.go_back()
    expect(phone.locator(".task strong")).to_contain_text("No second club")


def test_a_reload_keeps_the_first_puzzle_and_choose_and_the_board_take_keys(server, page):
    page.goto(f"{server.url}/puzzles")
    hand = Board(page).settle().hand()
    page.evaluate("sessionStorage.clear()")
    page.reload()
    board = Board(page).settle()
    assert board.hand() == hand
    page.keyboard.press("ArrowRight")
    expect(board.root.locator(".face:focus")).to_have_count(1)
    press(page, "Choose")
    game = page.get_by_role("dialog").get_by_label("Game")
    expect(game).to_be_focused()
    game.select_option("rummikub")
    page.get_by_label("Difficulty").select_option("5")
    press(page, "Rummikub level 5 no. 1")
    expect(page.locator(".task strong")).to_have_text("Rummikub level 5 no. 1")
    board.settle().press("Hint")
    expect(board.root).to_contain_text("You can play")
    expect(page.get_by_text("A hint counts as a loss.")).to_be_visible()
    board.press("Play it for me")
    board.press("Check")
    expect(page.get_by_text("Right:")).to_be_visible()
    press(page, "Choose")
    expect(button(page, "Rummikub level 5 no. 1 · solved with hints")).to_be_visible()


def test_the_daily_puzzle_a_rush_the_misses_and_the_progress(server, phone):
    phone.goto(f"{server.url}/puzzles?mode=daily")
    board = Board(phone).settle()
    board.press("Play it for me")
    board.press("Check")
    expect(phone.get_by_text("does not count for the streak")).to_be_visible()
    expect(phone.get_by_text("Streak: 0 days")).to_be_visible()

    mode(phone, "Rush")
    press(phone, "Start")
    expect(phone.get_by_role("timer")).to_contain_text(re.compile("[23]:"))
    while not phone.get_by_text("1 missed").is_visible():
        phone.wait_for_timeout(750)  # a quicker tap is half of a double one
        standing = phone.locator(".standing").inner_text()
        press(phone, "There is no play")
        expect(phone.locator(".standing")).not_to_have_text(standing)
    expect(phone.get_by_text("Your last answer was wrong.")).to_be_visible()

    mode(phone, "Misses")
    press(phone, "Done")
    expect(phone.get_by_text("You left 1 miss for later.")).to_be_visible()
    mode(phone, "Progress")
    expect(phone.get_by_text("The ? marks a rough rating.")).to_be_visible()
    assert phone.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_the_hints_of_a_points_puzzle_aim_at_points(server, page):
    page.goto(f"{server.url}/puzzles?puzzle=Points+or+tiles")
    board = Board(page).settle()
    board.press("Play it for me")
    board.press("Check")
    expect(page.get_by_text("Right: 55 points is the most possible.")).to_be_visible()


def test_an_uploads_text_stays_text_and_a_bad_file_leaves_it_on_the_board(server, phone):
    name = "<b>x</b> ![y](http://127.0.0.1/y) :red[z]"
    upload(phone, server, name=name, table="r1-3", hand="k9")
    phone.get_by_test_id("stFileUploader").scroll_into_view_if_needed()
    send_file(phone, table="r1-3", hand="")
    expect(phone.get_by_text("has an empty hand")).to_be_in_viewport()
    expect(phone.locator(".task strong")).to_have_text(name)
    phone.reload()
    press(phone, "There is no play")
    expect(phone.get_by_text("Right: there is no play.")).to_be_visible()


def test_a_phone_shows_the_pages_and_one_back_leaves_puzzles(server, phone):
    phone.goto(f"{server.url}/review")
    for name in ("Play", "Analyze", "Puzzles", "Review"):
        expect(phone.get_by_role("link", name=name)).to_be_in_viewport(ratio=1)
    phone.get_by_role("link", name="Puzzles").tap()
    Board(phone).settle()
    phone.go_back()
    expect(phone.get_by_role("heading", name="Review a game")).to_be_visible()


def send_file(page, **puzzle):
    file = {"name": "a.json", "mimeType": "application/json", "buffer": json.dumps(puzzle).encode()}
    page.locator("input[type=file]").set_input_files(file)


def upload(page, server, **puzzle):
    page.goto(f"{server.url}/puzzles")
    page.get_by_text("Upload a puzzle").click()
    send_file(page, **puzzle)
    page.wait_for_url(re.compile("puzzle=own"))
    return Board(page).settle()


def test_a_file_that_is_quicker_than_the_board_is_opened(server, phone):
    held = []
    phone.route("**/puzzles/trainer.js", lambda route: held.append(route))
    phone.goto(f"{server.url}/puzzles")
    phone.get_by_text("Upload a puzzle").click()
    lines = [json.dumps({"table": "r7 r8 r9", "hand": hand}) for hand in ("r10 k1", "r6 k2")]
    file = {"name": "two.jsonl", "mimeType": "text/plain", "buffer": "\n".join(lines).encode()}
    phone.locator("input[type=file]").set_input_files(file)
    phone.get_by_text("Puzzle in the file").wait_for()
    expect(phone.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")
    while not held:
        phone.wait_for_timeout(20)
    held[0].continue_()
    expect(Board(phone).settle().hand_zone.locator("[data-card]")).to_have_count(2)
    assert "puzzle=own" in phone.url


def test_a_bound_joker_says_what_it_is_and_can_change_ends(server, phone):
    board = upload(phone, server, rules="rummikub-classic", table="r7 r8 j", hand="k4 k5 j k9")
    expect(board.felt.locator(".locked")).to_have_count(1)
    expect(board.laid("j")).to_have_attribute(
        "aria-label", "joker, stands for red 9, locks its meld"
    )
    board.tap(*map(board.held, ["k4", "k5", "j"]), None)
    own = board.settle().felt.locator(".meld:not(.locked) [data-card=j]")
    expect(own).to_have_attribute("aria-label", "joker, stands for black 6")
    board.tap(own)
    board.press("Other end")
    expect(own).to_have_attribute("aria-label", "joker, stands for black 3")
    board.tap(board.felt.locator(".locked [data-card=j]"))
    expect(board.status).to_contain_text("1 chosen")
    expect(board.button("Other end")).to_have_count(0)


def test_the_buttons_of_a_large_puzzle_are_in_sight(server, new_page):
    phone = new_page(**PHONE | {"viewport": {"width": 390, "height": 664}})
    phone.goto(f"{server.url}/puzzles?puzzle=Rummikub+level+5+no.+1")
    board = Board(phone).settle()
    check = board.root.locator(".acts .primary")  # it has its place before a tile is moved
    for target in (check, board.hand_zone, phone.get_by_text("Next puzzle")):
        expect(target).to_be_in_viewport(ratio=1)
