"""The first screen's form and list."""

from datetime import datetime, timedelta, timezone

from playwright.sync_api import expect

from tests.browser.driver import PHONE, Board

NEPAL = timezone(timedelta(hours=5, minutes=45))


def test_rules_from_a_link_are_edited_saved_and_played(server, new_page):
    phone = new_page(**PHONE, timezone_id="Asia/Kathmandu")

    def press(name):
        phone.get_by_role("button", name=name, exact=True).tap()

    def enter(label, value):
        phone.get_by_label(label, exact=True).fill(value)
        phone.keyboard.press("Enter")

    def follow(points):
        phone.goto(f"{server.url}/?rules=rummikub&house=opening_points={points}&name=Club")
        expect(phone.get_by_text(f"open with {points} points").first).to_be_visible()
        press("Save")

    follow(41)
    expect(phone.get_by_text("Saved as “Club”")).to_be_visible()
    follow(42)
    expect(phone.get_by_text("You already have other rules called “Club”")).to_be_visible()
    press("Keep it")
    enter("Most played in a turn", "2")
    fault = phone.get_by_text("“Most played in a turn” and “Smallest meld” conflict")
    expect(fault).to_be_in_viewport()
    phone.reload()
    expect(fault).to_be_visible()
    press("Club")
    expect(phone.get_by_text("open with 41 points").first).to_be_visible()

    phone.get_by_text("Name and deal number").tap()
    enter("Deal number", "7")
    expect(phone.get_by_text("This is deal number 7.")).to_be_visible()
    press("Start game")
    Board(phone).root.wait_for()
    phone.goto(server.url)
    row = phone.get_by_text("Club · You and Computer")
    hours = [f" {datetime.now(NEPAL) - timedelta(minutes=ago):%H}:" for ago in (0, 5)]
    assert any(hour in row.inner_text().replace("\u2060", "") for hour in hours)
    expect(phone.get_by_text("This is deal number")).to_have_count(0)

    phone.get_by_text("House rules", exact=True).tap()
    press("Delete this rule set")
    press("Delete")
    expect(phone.get_by_role("button", name="Club", exact=True)).to_have_count(0)
    phone.get_by_role("radio", name="Friends").tap()
    phone.get_by_role("radiogroup", name="Other people").get_by_role("radio", name="4").tap()
    expect(phone.get_by_role("radiogroup", name="Computers").get_by_role("radio")).to_have_count(2)
