import re
import tomllib
from contextlib import suppress
from urllib.parse import parse_qsl, urlencode, urlsplit

from playwright.sync_api import TimeoutError as PlaywrightTimeout
from playwright.sync_api import expect

from analyzer import Position, Rules
from tests.browser.driver import PHONE, Server
from tests.review.games import played_game

FORTY = "k1-5 | b3-7 | kbo9 | r10-13 | kbor12 | o2-6 | kbr8 | r1 j r3 | b10-13 | o7 o8 o9 o10"
SMALL_PHONE = PHONE | {"viewport": {"width": 390, "height": 664}}


def open_page(page, server, **query):
    page.goto(f"{server.url}/analyze?{urlencode(query)}")
    settle(page)


def settle(page):
    expect(page.locator(".analysis")).to_have_attribute("aria-busy", "false")


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def press(page, name):
    button(page, name).click()


def pick(page, cards):
    for card in cards:
        page.locator(f'[data-pick="{card}"]').click()


def show_steps(page):
    if page.viewport_size["width"] < 900:
        press(page, "Steps")


def apply(page):
    show_steps(page)
    press(page, "Apply the play")


def open_to_change(page, place):
    page.locator(f"{place} .whole").first.click()
    page.wait_for_timeout(750)  # a quicker tap in the same place is half of a double one


def stepper_melds(page):
    script = "ms => ms.map(m => [...m.children].map(c => c.dataset.card).join(' '))"
    return sorted(page.locator(".stepper [data-meld]").evaluate_all(script))


def expect_link(page, **wanted):
    def holds(url):
        query = dict(parse_qsl(urlsplit(url).query))
        return all(query.get(key) == value for key, value in wanted.items())

    page.wait_for_url(holds)


def heading(page, name):
    return page.get_by_role("heading", name=name)


def test_tap_a_position_see_the_play_apply_it_and_undo(server, any_page):
    page = any_page
    page.goto(f"{server.url}/review")
    page.get_by_role("link", name="Analyze").click()
    pick(page, ["4h", "5h", "6h", "7h", "8h", "8c", "8d", "8s"])
    press(page, "Hand")
    pick(page, ["6h", "Kc"])
    expect(page.locator('[data-pick="6h"]')).to_have_attribute("data-left", "0")
    expect_link(page, table="4h 5h 6h 7h 8h | 8c 8d 8s", hand="6h Kc")
    settle(page)
    expect(heading(page, "Most cards: 1")).to_be_visible()

    show_steps(page)
    expect(page.locator(".caption")).to_have_text("Split 4♥–8♥ to make room for your 6♥.")
    assert stepper_melds(page) == ["4h 5h 6h 7h 8h", "8c 8d 8s"]
    press(page, "Next")
    assert stepper_melds(page) == ["4h 5h 6h", "7h 8h", "8c 8d 8s"]
    press(page, "Next")
    assert stepper_melds(page) == ["4h 5h 6h", "6h 7h 8h", "8c 8d 8s"]

    press(page, "Why: king of clubs")
    expect(page.get_by_text("The K♣ fits nowhere")).to_be_visible()
    expect(page.get_by_text(re.compile(r"\d+ of 94 unseen cards"))).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    with page.expect_download() as download:
        press(page, "Download as a puzzle")
    assert tomllib.loads(download.value.path().read_text())["expect"]["cards_played"] == 1

    press(page, "Apply the play")
    expect_link(page, table="4h 5h 6h | 6h 7h 8h | 8c 8d 8s", hand="Kc")
    expect(heading(page, "No play")).to_be_visible()
    page.reload()
    press(page, "Undo")
    expect_link(page, hand="6h Kc")
    expect(heading(page, "Most cards: 1")).to_be_visible()
    page.go_back()
    expect(heading(page, "Review a game")).to_be_visible()


# A meld is one wide button, and may be lower than a fingertip so that all of them show.
SMALL_TARGETS = """root => [...root.querySelectorAll("button, select, summary")]
    .map((node) => [node, node.getBoundingClientRect()])
    .filter(([node, { width, height }]) =>
        width && (width < 39.9 || height < (node.matches(".whole") ? 24 : 39.9)))
    .map(([node]) => node.ariaLabel ?? node.textContent)"""


def test_ten_melds_and_a_rack_are_entered_and_followed_on_a_small_phone(server, new_page):
    phone = new_page(**SMALL_PHONE)
    table, rack = Position.parse(FORTY).table, "r2 k6 k7 b1 o1 r4 r5 r7 k13 o13 b8 o11 k10 b4"
    open_page(phone, server, rules="rummikub")
    pick(phone, [card for meld in table for card in meld])
    press(phone, "Hand")
    pick(phone, rack.split())
    expect_link(phone, table=" | ".join(" ".join(meld) for meld in table), hand=rack)
    settle(phone)
    press(phone, "Table")
    tiles = phone.locator(".picker .entered .face").all()
    assert len(tiles) == 54
    for target in [*tiles, phone.locator(".verdict"), phone.locator('[data-pick="r13"]')]:
        expect(target).to_be_in_viewport(ratio=0.99)
    assert phone.locator(".analysis").evaluate(SMALL_TARGETS) == []

    press(phone, "Steps")
    while button(phone, "Next").is_enabled():
        expect(button(phone, "Next")).to_be_in_viewport(ratio=1)
        expect(phone.locator(".caption")).to_be_in_viewport(ratio=1)
        button(phone, "Next").tap()
    press(phone, "Apply the play")
    expect(heading(phone, "You went out")).to_be_visible()


def test_a_double_tap_counts_once_and_a_draw_leads_back_to_the_table(server, phone):
    open_page(phone, server, table="k1-3", hand="r10-12 b1 b2 b5", opened="false")

    def tap_twice(target):
        box = target.bounding_box()
        for _ in range(2):
            phone.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            phone.wait_for_timeout(150)
        settle(phone)

    open_to_change(phone, ".on-rack")
    tap_twice(button(phone, "Remove blue 1"))
    expect_link(phone, hand="r10 r11 r12 b2 b5")
    show_steps(phone)
    tap_twice(button(phone, "Apply the play"))
    expect_link(phone, table="k1 k2 k3 | r10 r11 r12", hand="b2 b5", opened=None)
    press(phone, "I drew")
    phone.wait_for_timeout(500)
    pick(phone, ["o13", "o1"])
    expect(heading(phone, "Finish the meld")).to_be_visible()
    pick(phone, ["o2", "o3"])
    expect_link(phone, table="k1 k2 k3 | r10 r11 r12 | o1 o2 o3", hand="b2 b5 o13")


def test_nothing_is_lost_while_the_server_is_away(page, tmp_path):
    with Server(tmp_path) as server:
        open_page(page, server, rules="rummikub", table="r3-6 | k9 b9 o9")
        press(page, "Hand")
        pick(page, ["r7", "r9", "k1", "k5"])
        expect(heading(page, "Most tiles: 2")).to_be_visible()
        settle(page)
        apply(page)
        expect_link(page, hand="k1 k5")
        server.kill()
        press(page, "Undo")
        expect(page.get_by_text("No connection.")).to_be_visible()
        press(page, "Hand")
        pick(page, ["k13"])
        server.start()
        expect_link(page, hand="r7 r9 k1 k5 k13")
        expect(heading(page, "Most tiles: 2")).to_be_visible()
        expect(page.get_by_test_id("stDialog")).to_be_hidden()

        page.get_by_role("link", name="Puzzles").click()
        expect(button(page, "Next puzzle")).to_be_visible()
        rush = page.get_by_role("radio", name="Rush")
        server.kill()
        expect(rush).to_be_disabled()
        server.start()
        rush.click()
        expect(button(page, "Start")).to_be_visible()


def test_typing_with_and_without_enter_and_mistakes_are_kept(server, page):
    open_page(page, server, table="r4-8", hand="r14 ![x](http://127.0.0.1/x)")
    hand = page.get_by_role("textbox", name="Hand", exact=True)
    expect(hand).to_have_value("r14 ![x](http://127.0.0.1/x)")
    expect(page.locator(".typed .mistake").last).to_contain_text('hand: "!" is not a tile')
    hand.fill("red 9")
    hand.press("Enter")
    expect(heading(page, "Most tiles: 1")).to_be_visible()
    hand.fill("red 9, black 1")
    apply(page)
    expect_link(page, table="r4 r5 r6 r7 r8 r9", hand="k1")

    press(page, "Clear")
    expect_link(page, hand=None)
    table = page.get_by_role("textbox", name="Table", exact=True)
    table.fill("r1-3\nk4 k5 k7")
    table.press("Enter")
    expect(page.locator(".mistake").first).to_contain_text("Black 4, 5 and 7 is not a run or a set")
    table.fill("bk1-3")
    table.blur()
    expect(page.get_by_text('"bk" was read as two tiles').last).to_be_visible()


def test_a_bad_setting_can_be_reset_and_pages_keep_their_place_and_game(server, page):
    open_page(page, server, table="4-8h", hand="9h", opened="maybe", house="jokers=2")
    press(page, "Reset this setting")
    expect(heading(page, "Most cards: 1")).to_be_visible()
    page.get_by_role("combobox", name="Game").select_option("machiavelli")
    expect_link(page, rules="machiavelli", house="jokers=2")
    page.get_by_role("link", name="Puzzles").click()
    title = page.locator(".task strong").inner_text()
    press(page, "Choose")
    expect(page.get_by_role("dialog").get_by_label("Game")).to_have_value("machiavelli")
    page.keyboard.press("Escape")
    page.get_by_role("link", name="Analyze").first.click()
    expect_link(page, rules="machiavelli", hand="9h", opened=None)
    page.get_by_role("link", name="Puzzles").click()
    expect(page.locator(".task strong")).to_have_text(title)


def test_options_pins_and_sharing(server, page):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    open_page(page, server, table="r1-3", hand="r4 k1 k2 k4 r12 r13 j")
    expect(heading(page, "Most tiles: 5")).to_be_visible()
    page.get_by_text("Other plays").click()
    expect(page.get_by_text("Keeps the jokers")).to_be_visible()
    press(page, "Most points")
    expect(heading(page, "Most points: 59")).to_be_visible()
    page.get_by_text("Conditions: tiles").click()
    press(page, "Condition for red 4: free")
    press(page, "Leave alone red 1, red 2 and red 3")
    expect(page.locator(".verdict")).to_contain_text("3 tiles")
    open_to_change(page, ".on-table")
    press(page, "Remove red 3")
    pick(page, ["r3"])
    press(page, "I have opened")
    expect_link(page, keep="r4", leave="r1 r2 r3", objective="points", opened="false")
    press(page, "Share")
    expect(page.get_by_text("The link is copied.")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == page.url
    page.get_by_text("House rules", exact=True).click()
    points = page.get_by_label("Points to open")
    points.fill("37")
    points.press("Enter")
    expect(heading(page, "No play")).to_be_visible()
    expect_link(page, house="opening_points=37")


def test_a_position_from_a_file_or_from_a_game(server, page):
    game = played_game(Rules.preset("machiavelli"), ["4-7h", "2-4c 9s"], "", [], ("Zoe", "Yan"))
    older = played_game(Rules.preset("machiavelli"), ["4-7s", "2-4c 9s"], "", [], ("Zoe", "Yan"))
    server.store.add(older)
    server.store.add(game)
    open_page(page, server)
    page.get_by_text("Upload", exact=True).first.click()
    good = {"name": "a.txt", "mimeType": "text/plain", "buffer": "hand: r1-3".encode("utf-16")}
    page.get_by_test_id("stFileUploaderDropzoneInput").set_input_files(good)
    press(page, "Use this position")
    expect_link(page, hand="r1 r2 r3")
    page.get_by_text("From a game").click()
    # The list closes if the page scrolls under it, as it may while the section opens.
    for _ in range(10):
        with suppress(PlaywrightTimeout):
            page.get_by_role("combobox", name="Saved game").click()
            page.get_by_role("option", name="Zoe and Yan").first.click(timeout=3000)
            break
    press(page, "Use this turn")
    expect_link(page, rules="machiavelli", hand="4h 5h 6h 7h", others="4")


def test_a_long_mistake_is_shown_whole_on_a_wide_screen(server, page):
    open_page(page, server, rules="rummikub", table="k6-9 | o7 r7", hand="b1")
    words = page.locator(".mistaken .verdict > div")
    expect(words).to_contain_text("Orange and red 7 is not a run or a set")
    assert words.evaluate("node => node.scrollHeight - node.clientHeight") <= 1


def test_winning_shows_one_move_with_its_reason_and_is_remembered(server, phone):
    open_page(phone, server, table="r1-3", hand="r4 k1 k2 k4 r12 r13 j")
    press(phone, "Winning")
    expect(heading(phone, "To win: what do the others hold?")).to_be_visible()
    sizes = phone.get_by_label("Tiles that each other player holds")
    sizes.fill("200")
    sizes.press("Enter")
    expect(phone.locator(".mistaken .verdict")).to_contain_text("200")
    sizes.fill("14")
    sizes.press("Enter")
    expect(phone.locator(".verdict")).to_contain_text(re.compile(r"To win: .*Win chance: \d+%"))
    phone.locator(".verdict .turn").tap()
    expect(phone.locator(".notes p")).to_have_count(1)
    expect(phone.get_by_text("Other plays")).to_be_hidden()
    assert phone.evaluate("localStorage['rummy help for']") == '"winning"'
    phone.reload()
    expect(heading(phone, "To win:")).to_be_visible()
    press(phone, "Most tiles")
    expect(heading(phone, "Most tiles: 5")).to_be_visible()
    expect(phone.get_by_text("Win chance")).to_have_count(0)
