from playwright.sync_api import expect

from tests.browser.driver import Board, Server
from tests.browser.test_analyze import expect_link, press, settle


def test_a_rule_set_is_named_once_shared_and_used_on_every_page(new_page, phone, tmp_path):
    with Server(tmp_path) as server:
        phone.goto(server.url)
        phone.get_by_text("Rummikub Classic", exact=True).tap()
        expect(phone.get_by_text("a joker locks its run or set").first).to_be_visible()
        expect(phone.get_by_label("Points to open")).to_have_count(1)
        phone.get_by_text("House rules", exact=True).tap()
        points = phone.get_by_label("Points to open")
        expect(points).to_have_value("30")
        points.fill("41")
        points.press("Enter")
        expect(phone.get_by_text("open with 41 points").first).to_be_visible()
        phone.get_by_role("textbox", name="Name these rules").fill("*Ours*")
        press(phone, "Save")
        expect(phone.locator("code")).to_contain_text("opening_points")
        link = phone.locator("code").text_content().strip()
        assert phone.evaluate("document.documentElement.scrollWidth <= innerWidth")
        server.kill()
        server.start()

        page = new_page()
        page.goto(link)
        expect(
            page.get_by_text("a joker locks its run or set, open with 41 points")
        ).to_be_visible()
        page.goto(f"{server.url}/analyze")
        settle(page)
        page.get_by_role("combobox", name="Game").select_option(label="*Ours*")
        expect_link(page, rules="rummikub-classic", house="opening_points=41")
        page.get_by_role("link", name="Puzzles").click()
        press(page, "Choose")
        press(page, "*Ours*")
        expect_link(page, rules="rummikub-classic", house="opening_points=41")
        expect(page.get_by_text("Points to open: 41")).to_be_visible()
        board = Board(page).settle()
        board.press("Play it for me")
        board.press("Check")
        expect(page.get_by_text("Right:")).to_be_visible()
        press(page, "Next puzzle")
        expect_link(page, number="2")
