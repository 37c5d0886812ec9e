import json

from playwright.sync_api import expect

from tests.browser.driver import PHONE, Board


def test_a_smaller_play_is_told_how_many_more_and_progress_is_saved(server, any_page):
    page = any_page
    page.goto(f"{server.url}/puzzles?puzzle=No+second+club")
    board = Board(page).settle()
    page.wait_for_timeout(900)  # a quicker tap is half of a double one
    page.get_by_role("button", name="There is no play").click()
    expect(page.get_by_text("There is a play. Keep looking.")).to_be_visible()
    board.tap(board.held("7s"), board.laid("6s"))
    board.settle().press("Check")
    expect(page.get_by_text("but 1 more card is possible")).to_be_visible()
    board.tap(board.held("10s"), board.laid("10h"))
    board.settle().press("Check")
    expect(page.get_by_text("Right: 2 cards is the most possible.")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    page.reload()
    page.get_by_role("button", name="Choose").click()
    expect(page.get_by_text("Puzzle (1 of")).to_be_visible()
    page.keyboard.press("Escape")
    page.wait_for_timeout(900)
    page.get_by_role("button", name="Next puzzle").click()
    page.wait_for_url(lambda url: "second" not in url)


def test_browse_by_game_and_difficulty_and_take_the_hints(server, page):
    page.goto(f"{server.url}/puzzles")
    choose = page.get_by_role("button", name="Choose")
    choose.click()
    page.get_by_text("Rummikub", exact=True).click()
    page.locator(".face.tile").first.wait_for()
    page.locator(".st-key-puzzle-level").get_by_text("5").click()
    page.locator("strong", has_text="Rummikub level 5 no. 1").wait_for()
    page.keyboard.press("Escape")
    board = Board(page).settle()
    board.press("Hint")
    expect(board.root).to_contain_text("You can play")
    board.press("Play it for me")
    board.press("Check")
    expect(page.get_by_text("Right:")).to_be_visible()
    choose.click()
    solved = "Rummikub level 5 no. 1 · solved with hints"
    expect(page.get_by_role("combobox", name="Puzzle")).to_have_value(solved)


def test_the_hints_of_a_points_puzzle_aim_at_points(server, page):
    page.goto(f"{server.url}/puzzles?puzzle=Points+or+tiles")
    board = Board(page).settle()
    board.press("Play it for me")
    board.press("Check")
    expect(page.get_by_text("Right: 55 points is the most possible.")).to_be_visible()


def test_text_from_an_uploaded_file_stays_text(server, page):
    name = "<b>x</b> ![y](http://127.0.0.1/y) :red[z]"
    puzzle = json.dumps({"name": name, "table": "r1-3", "hand": "k9"}).encode()
    page.goto(f"{server.url}/puzzles")
    page.get_by_text("Upload a puzzle").click()
    page.locator("input[type=file]").set_input_files(
        {"name": "a.json", "mimeType": "application/json", "buffer": puzzle}
    )
    title = page.locator("strong", has_text="[z]")
    assert title.inner_text().replace("\u2060", "") == name
    page.wait_for_timeout(900)
    page.get_by_role("button", name="There is no play").click()
    expect(page.get_by_text("Right: there is no play.")).to_be_visible()


def test_a_phone_shows_the_pages_and_one_back_leaves_puzzles(server, phone):
    phone.goto(f"{server.url}/review")
    for name in ("Play", "Analyze", "Puzzles", "Review"):
        expect(phone.get_by_role("link", name=name)).to_be_in_viewport(ratio=1)
    phone.get_by_role("link", name="Puzzles").tap()
    Board(phone).settle()
    phone.go_back()
    expect(phone.get_by_role("heading", name="Review a game")).to_be_visible()


def upload(page, server, **puzzle):
    page.goto(f"{server.url}/puzzles")
    page.get_by_text("Upload a puzzle").click()
    file = {"name": "a.json", "mimeType": "application/json", "buffer": json.dumps(puzzle).encode()}
    page.locator("input[type=file]").set_input_files(file)
    page.get_by_text("This is your uploaded puzzle").wait_for()
    return Board(page).settle()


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
    board.press("Other end")
    expect(board.status).to_contain_text("This joker stands for red 9")


def test_the_buttons_of_a_large_puzzle_are_in_sight(server, new_page):
    phone = new_page(**PHONE | {"viewport": {"width": 390, "height": 664}})
    phone.goto(f"{server.url}/puzzles?puzzle=Rummikub+level+5+no.+1")
    board = Board(phone).settle()
    for target in (board.button("Check"), board.hand_zone, phone.get_by_text("Next puzzle")):
        expect(target).to_be_in_viewport(ratio=1)
