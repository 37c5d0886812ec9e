from playwright.sync_api import expect

from tests.browser.test_analyze import expect_link, heading, open_page, pick, press
from tests.photo.drawn import drawn, drawn_cards, saved
from tests.photo.test_reading import heic


def send(page, field, data, name="photo.jpg"):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": data}
    page.locator(f'input[data-field="{field}"]').set_input_files(file)


def name(page, tile):
    page.locator(f'.checking [data-pick="{tile}"]').click()


def test_two_photos_give_the_best_play_and_a_tile_is_put_right_in_two_taps(server, phone):
    open_page(phone, server, rules="manipulation")
    press(phone, "Photo")
    send(phone, "table", saved(drawn_cards("4h 5h 6h | joker")))
    expect_link(phone, table="4h 5h 6h")
    expect(phone.get_by_text("the game has too few: joker")).to_be_visible()
    send(phone, "hand", saved(drawn("r1 b5")))
    press(phone, "Switch to Rummikub")
    expect_link(phone, rules="rummikub", table=None, hand="r1 b5")
    send(phone, "table", b"no picture")
    expect(phone.get_by_text("This is not a JPEG")).to_be_visible()
    send(phone, "table", saved(drawn("")))
    expect(phone.get_by_text("No tiles were found")).to_be_visible()
    slow = []
    phone.route("**/api/photos?*", lambda route: slow.append(route), times=1)
    with phone.expect_request("**/api/photos?*"):
        send(phone, "table", saved(drawn("r4-6 | kbo9").resize((4000, 3000))))
    send(phone, "hand", heic(drawn("r7 k1 b2")), "rack.heic")
    expect_link(phone, table=None, hand="r7 k1 b2")
    slow[0].continue_()
    expect_link(phone, table="r4 r5 r6 | k9 b9 o9")
    expect(heading(phone, "Most tiles: 1")).to_be_visible()

    press(phone, "Check the photo of the rack")
    phone.locator(".marks polygon").nth(1).tap(force=True)
    name(phone, "r8")
    phone.get_by_role("button", name="Change blue 2").tap()
    press(phone, "Remove")
    phone.locator(".frame").tap(position={"x": 20, "y": 20})
    name(phone, "r9")
    expect_link(phone, hand="r7 r8 r9")

    send(phone, "table", saved(drawn("b1-3")))
    expect_link(phone, table="b1 b2 b3", hand="r7 r8 r9")
    press(phone, "Tap")
    pick(phone.locator(".picker"), ["k1"])
    press(phone, "Photo")
    phone.get_by_role("button", name="Change blue 3").tap()
    name(phone, "j")
    expect_link(phone, table="b1 b2 j | k1")


COPY = """async (bytes) => {
    const picture = new Blob([new Uint8Array(bytes)], {type: "image/png"});
    await navigator.clipboard.write([new ClipboardItem({"image/png": picture})]);
}"""


def test_a_pasted_photo_is_read_once_the_player_says_what_it_shows(server, page):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    open_page(page, server, rules="rummikub")
    page.evaluate(COPY, list(saved(drawn("r7 k1 b2").crop((300, 200, 650, 500)), "PNG")))
    page.keyboard.press("ControlOrMeta+v")
    expect(page.get_by_text("Is the pasted photo of the table")).to_be_visible()
    press(page, "Photo of the rack")
    expect_link(page, hand="r7 k1 b2")
