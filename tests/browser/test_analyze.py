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
    page.wait_for_timeout(750)  # the page takes a quicker tap for the second half of a double one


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
    open_page(page, server)
    pick(page, ["4h", "5h", "6h", "7h", "8h", "8c", "8d", "8s"])
    press(page, "Hand")
    pick(page, ["6h", "Kc"])
    expect(page.locator('[data-pick="6h"]')).to_have_attribute("data-left", "0")
    expect_link(page, table="4h 5h 6h 7h 8h | 8c 8d 8s", hand="6h Kc")
    expect(heading(page, "Best play: 1 card")).to_be_visible()

    show_steps(page)
    expect(page.locator(".caption")).to_have_text("Split 4♥–8♥ to make room for your 6♥.")
    assert stepper_melds(page) == ["4h 5h 6h 7h 8h", "8c 8d 8s"]
    press(page, "Next")
    assert stepper_melds(page) == ["4h 5h 6h", "7h 8h", "8c 8d 8s"]
    press(page, "Next")
    assert stepper_melds(page) == ["4h 5h 6h", "6h 7h 8h", "8c 8d 8s"]

    page.get_by_text("K♣", exact=True).last.click()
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
    expect(heading(page, "Best play: 1 card")).to_be_visible()


SMALL_TARGETS = """root => [...root.querySelectorAll("button, select, summary")]
    .map((node) => [node.ariaLabel ?? node.textContent, node.getBoundingClientRect()])
    .filter(([, box]) => box.width && Math.min(box.width, box.height) < 39.9)
    .map(([name]) => name)"""


def test_ten_melds_and_a_rack_are_entered_and_followed_on_a_small_phone(server, new_page):
    phone = new_page(**PHONE | {"viewport": {"width": 390, "height": 664}})
    table, rack = Position.parse(FORTY).table, "r2 k6 k7 b1 o1 r4 r5 r7 k13 o13 b8 o11 k10 b4"
    open_page(phone, server, rules="rummikub")
    pick(phone, [card for meld in table for card in meld])
    press(phone, "Hand")
    pick(phone, rack.split())
    expect_link(phone, table=" | ".join(" ".join(meld) for meld in table), hand=rack)
    in_sight = [".verdict h2", ".verdict button", '[data-entered="hand"]', '[data-pick="r13"]']
    for selector in in_sight:
        expect(phone.locator(selector)).to_be_in_viewport(ratio=1)
    assert phone.locator(".analysis").evaluate(SMALL_TARGETS) == []

    press(phone, "Steps")
    while button(phone, "Next").is_enabled():
        expect(button(phone, "Next")).to_be_in_viewport(ratio=1)
        expect(phone.locator(".caption")).to_be_in_viewport(ratio=1)
        button(phone, "Next").tap()
    press(phone, "Apply the play")
    expect(heading(phone, "You went out")).to_be_visible()


def test_a_double_tap_counts_once(server, any_page):
    page = any_page
    open_page(page, server, table="k1-3", hand="r10-12 k4 b1 b2 b5", opened="false")

    def tap_twice(target):
        box = target.bounding_box()
        for _ in range(2):
            page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            page.wait_for_timeout(200)
        settle(page)

    tap_twice(button(page, "Remove blue 1"))
    expect_link(page, hand="r10 r11 r12 k4 b2 b5")
    show_steps(page)
    tap_twice(button(page, "Apply the play"))
    expect_link(page, table="k1 k2 k3 | r10 r11 r12", hand="k4 b2 b5", opened=None)
    expect(page.locator(".picker")).to_have_attribute("data-target", "table")


def test_a_play_stays_applied_when_the_session_is_lost(page, tmp_path):
    with Server(tmp_path) as server:
        open_page(page, server, rules="rummikub", table="r3-6 | k9 b9 o9")
        press(page, "Hand")
        pick(page, ["r7", "r9", "k1", "k5"])
        expect(heading(page, "Best play: 2 tiles")).to_be_visible()
        apply(page)
        expect_link(page, hand="k1 k5")
        server.kill()
        server.start()
        for name in ("black 1", "black 5"):
            page.get_by_text(name, exact=True).click()
            expect(page.get_by_text(f"The {name} ")).to_be_visible()
        expect_link(page, hand="k1 k5")
        press(page, "Undo")
        expect_link(page, hand="r7 r9 k1 k5")


def test_a_tile_typed_without_enter_counts_and_mistakes_are_kept(server, page):
    open_page(page, server, table="r4-8", hand="r14 ![x](http://127.0.0.1/x)")
    hand = page.get_by_role("textbox", name="Hand", exact=True)
    expect(hand).to_have_value("r14 ![x](http://127.0.0.1/x)")
    expect(page.locator(".typed .mistake").last).to_contain_text('hand: "!" is not a tile')
    hand.fill("red 9")
    hand.press("Enter")
    expect(heading(page, "Best play: 1 tile")).to_be_visible()
    hand.fill("red 9, black 1")
    apply(page)
    expect_link(page, table="r4 r5 r6 r7 r8 r9", hand="k1")

    press(page, "Clear")
    table = page.get_by_role("textbox", name="Table", exact=True)
    table.fill("r1-3\nk4 k5 k7")
    table.blur()
    expect(page.locator(".mistake").first).to_contain_text("k4 k5 k7")
    table.fill("bk1-3")
    table.blur()
    expect(page.get_by_text('"bk" was read as two tiles').last).to_be_visible()


def test_a_bad_setting_can_be_reset_and_pages_keep_their_place_and_game(server, page):
    open_page(page, server, table="4-8h", hand="9h", opened="maybe", house="jokers=2")
    press(page, "Reset opened")
    expect(heading(page, "Best play: 1 card")).to_be_visible()
    page.get_by_role("combobox", name="Game").select_option("machiavelli")
    expect_link(page, rules="machiavelli", house="jokers=2")
    page.get_by_role("link", name="Puzzles").click()
    press(page, "Choose")
    games = page.locator(".st-key-puzzle-game")
    expect(games.get_by_role("radio", name="Machiavelli")).to_be_checked()
    games.get_by_text("Rummikub").click()
    page.locator(".face.tile").first.wait_for()
    page.keyboard.press("Escape")
    page.get_by_role("link", name="Analyze").first.click()
    expect(heading(page, "Best play: 1 card")).to_be_visible()
    page.get_by_role("link", name="Puzzles").click()
    page.locator(".face.tile").first.wait_for()


def test_options_pins_and_the_expert(server, page):
    open_page(page, server, table="r1-3", hand="r4 k1 k2 k4 r12 r13 j", others="14")
    expect(heading(page, "Best play: 5 tiles")).to_be_visible()
    expect(page.get_by_text("Keeps the jokers")).to_be_visible()
    expect(page.get_by_text("Expert:")).to_be_visible()
    press(page, "Most points")
    expect(heading(page, "Best play: 4 tiles, 59 points")).to_be_visible()
    page.get_by_text("Pin tiles").click()
    press(page, "Pin red 4: free")
    press(page, "Leave alone r1 r2 r3")
    expect(heading(page, "Best play: 3 tiles")).to_be_visible()
    press(page, "I have opened")
    expect_link(page, keep="r4", leave="r1 r2 r3", objective="points", opened="false")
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
    expect(button(page, "Download as a puzzle")).to_be_visible()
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
    expect(words).to_contain_text("left over")
    assert words.evaluate("node => node.scrollHeight - node.clientHeight") <= 1
