import time
from urllib.parse import urlencode

from playwright.sync_api import expect

from tests.browser.driver import PHONE


def press(page, name):
    """A quicker tap in the same place would be half of a double one."""
    page.get_by_role("button", name=name, exact=True).press("Enter")


def pick(page, cards):
    for card in cards.split():
        page.locator(f'[data-pick="{card}"]').click()


def faces(page, selector):
    return page.locator(selector).evaluate_all("all => all.map(face => face.dataset.face)")


def test_a_move_from_analyzes_table_is_checked_and_put_right(server, phone):
    page = phone
    page.goto(f"{server.url}/analyze?{urlencode({'table': 'k9 k10 k11', 'hand': 'b1'})}")
    expect(page.locator(".verdict")).to_contain_text("No play")
    page.get_by_role("link", name="Is the next move legal?").click()
    press(page, "Same as before")
    pick(page, "r12 r13 r1")
    press(page, "Check it")
    expect(page.locator(".not-legal")).to_contain_text("cannot go on from red 13 to red 1")
    assert faces(page, ".at-fault") == ["r13", "r1"]
    press(page, "Put the table right")
    expect(page.locator(".notes")).to_contain_text("have to go back")
    assert sorted(faces(page, ".stepper .next")) == ["r1", "r12", "r13"]
    assert len(faces(page, ".stepper .illegal .face")) == 3
    press(page, "Apply the repair")
    expect(page.locator(".notes")).to_have_text("The table is legal as it lies.")


def test_an_evening_is_scored_corrected_shared_and_timed(server, phone, new_page):
    page = phone
    page.goto(server.url)
    page.get_by_role("radio", name="Help at a real table").click()
    page.get_by_role("link", name="Score pad").click()
    for number, name in enumerate(["Ada", "<b>Ben", "Cy"], 1):
        page.get_by_label(f"Player {number}").fill(name)
    page.get_by_label("Game", exact=True).select_option("rummikub")
    press(page, "Start the evening")
    press(page, "Score round 1")
    press(page, "Ada")
    page.get_by_label("Cy").fill("7")
    page.get_by_role("button", name="Enter tiles").first.click()
    pick(page, "r5 j")
    press(page, "Save")
    expect(page.get_by_label("<b>Ben")).to_have_value("35")
    page.reload()
    press(page, "Save the round")
    expect(page.locator(".total td")).to_have_text(["+42", "-35", "-7"])
    press(page, "Correct round 1")
    page.get_by_label("Cy").fill("17")
    press(page, "Save the round")
    expect(page.locator(".total td")).to_have_text(["+52", "-35", "-17"])

    guest = new_page(**PHONE)
    guest.goto(page.url)
    expect(guest.locator(".total td")).to_have_text(["+52", "-35", "-17"])
    expect(guest.get_by_role("button", name="Correct round 1")).to_have_count(0)

    press(page, "Timer")
    page.clock.set_fixed_time(now := time.time())
    page.locator(".big").press("Enter")
    page.clock.set_fixed_time(now + 45)  # as if the phone had slept
    expect(page.locator(".big")).to_contain_text("Ada0:15")
    page.locator(".big").press("Enter")
    expect(page.locator(".big")).to_contain_text("<b>Ben1:00")
