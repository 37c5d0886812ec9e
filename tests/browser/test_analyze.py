import re
import tomllib
from urllib.parse import parse_qsl, urlencode, urlsplit

from playwright.sync_api import expect

from analyzer import Position, Rules
from tests.browser.driver import Board
from tests.review.games import played_game

FORTY = "k1-5 | b3-7 | kbo9 | r10-13 | kbor12 | o2-6 | kbr8 | r1 j r3 | b10-13 | o7 o8 o9 o10"


def open_page(page, server, **query):
    page.goto(f"{server.url}/analyze?{urlencode(query)}")
    page.locator(".picker").wait_for()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def pick(page, cards):
    for card in cards:
        page.locator(f'[data-pick="{card}"]').click()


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

    after = Board(page, "after").settle()
    assert after.melds() == ["4h 5h 6h", "6h 7h 8h", "8c 8d 8s"]
    after.press("Back")
    assert after.melds() == ["4h 5h 6h", "7h 8h", "8c 8d 8s"]
    after.press("Next")
    assert after.hand() == ["Kc"]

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
    press(page, "Undo")
    expect_link(page, hand="6h Kc")
    page.reload()
    expect(heading(page, "Best play: 1 card")).to_be_visible()


def test_a_table_of_forty_takes_forty_taps(server, phone):
    table = Position.parse(FORTY).table
    open_page(phone, server, rules="rummikub")
    pick(phone, cards := [card for meld in table for card in meld])
    assert len(cards) == 40
    expect_link(phone, table=" | ".join(" ".join(meld) for meld in table))
    expect(phone.locator(".picker .illegal")).to_have_count(0)
    phone.get_by_role("button", name="Remove black 3").click()
    expect(phone.locator(".picker .illegal")).to_contain_text("gap at black 3")


def test_take_back_undoes_taps_and_a_stray_card_does_not_spoil_the_next_meld(server, page):
    open_page(page, server, table="4-8h", hand="2c")
    take_back = page.get_by_role("button", name="Take back", exact=True)
    expect(take_back).to_be_disabled()
    pick(page, ["9h", "Kd", "Jd", "Qd", "10d"])
    expect(page.locator(".picker")).to_have_attribute("aria-busy", "false")
    take_back.click()
    take_back.click()
    expect_link(page, table="4h 5h 6h 7h 8h | 9h | Jd Kd")
    press(page, "Clear")
    expect(take_back).to_be_disabled()


def test_a_bad_setting_in_a_link_can_be_reset_and_pages_keep_their_place(server, page):
    open_page(page, server, table="4-8h", hand="9h", opened="maybe", house="jokers=2")
    press(page, "Reset opened")
    expect(heading(page, "Best play: 1 card")).to_be_visible()
    page.get_by_text("Machiavelli").click()
    expect_link(page, rules="machiavelli", house="jokers=2")
    page.get_by_role("link", name="Puzzles").click()
    press(page, "Choose")
    page.locator(".st-key-puzzle-game").get_by_text("Rummikub").click()
    page.locator(".face.tile").first.wait_for()
    page.get_by_role("link", name="Analyze").first.click()
    expect(heading(page, "Best play: 1 card")).to_be_visible()
    page.get_by_role("link", name="Puzzles").click()
    page.locator(".face.tile").first.wait_for()


def test_mistakes_are_shown_and_what_was_typed_is_kept(server, page):
    open_page(page, server, table="r4-8", hand="r14 ![x](http://127.0.0.1/x)")
    page.get_by_role("tab", name="Type").click()
    hand = page.get_by_role("textbox", name="Hand", exact=True)
    expect(hand).to_have_value("r14 ![x](http://127.0.0.1/x)")
    alert = page.get_by_role("alert").filter(visible=True)
    expect(alert).to_contain_text('hand: "r14" is not a tile; numbers run from 1 to 13')

    page.get_by_role("tab", name="Upload").click()
    bad = {"name": "a.toml", "mimeType": "text/plain", "buffer": b'hnad = "r1"'}
    page.locator("input[type=file]").set_input_files(bad)
    expect(alert).to_contain_text('a.toml: unknown key "hnad"; did you mean "hand"?')

    page.get_by_role("tab", name="Type").click()
    hand.fill("red 6, j")
    hand.press("Enter")
    expect(heading(page, "Best play: 2 tiles")).to_be_visible()
    expect_link(page, table="r4-8", hand="red 6, j")


def test_options_pins_and_the_expert(server, page):
    open_page(page, server, table="r1-3", hand="r4 k1 k2 k4 r12 r13 j", others="14")
    expect(heading(page, "Best play: 5 tiles")).to_be_visible()
    expect(page.get_by_text("keeps the jokers")).to_be_visible()
    expect(page.get_by_text("Expert:")).to_be_visible()
    page.get_by_text("Most points").click()
    expect(heading(page, "Best play: 4 tiles, 59 points")).to_be_visible()
    page.get_by_text("Pin tiles").click()
    page.locator(".st-key-analyze-keep").get_by_text("red 4").click()
    expect(heading(page, "Best play: 3 tiles")).to_be_visible()
    page.get_by_text("I have opened").click()
    expect_link(page, keep="r4", objective="points", opened="false")
    page.get_by_text("House rules").click()
    points = page.get_by_label("Points to open")
    points.fill("37")
    points.press("Enter")
    expect(heading(page, "No play")).to_be_visible()
    expect_link(page, house="opening_points=37")


def test_a_position_from_a_file_or_from_a_game(server, page):
    game = played_game(Rules.preset("machiavelli"), ["4-7h", "2-4c 9s"], "", [], ("Zoe", "Yan"))
    server.store.add(game)
    open_page(page, server)
    page.get_by_role("tab", name="Upload").click()
    good = {"name": "a.txt", "mimeType": "text/plain", "buffer": "hand: r1-3".encode("utf-16")}
    page.locator("input[type=file]").set_input_files(good)
    press(page, "Use this position")
    expect_link(page, hand="r1 r2 r3")
    page.get_by_role("tab", name="From a game").click()
    page.get_by_role("combobox", name="Saved game").fill("Zoe")
    page.get_by_role("option", name="Zoe and Yan").click()
    press(page, "Use this turn")
    expect_link(page, rules="machiavelli", hand="4h 5h 6h 7h", others="4")
