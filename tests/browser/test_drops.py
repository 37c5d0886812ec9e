"""What makes a drop's verdict quick: the work that the page does not do on the way."""

import re

import pytest
from playwright.sync_api import expect

from tests.game.tables import stacked_game

SPY = """
window.events = [];
const {send} = WebSocket.prototype;
WebSocket.prototype.send = function (data) {
    if (String(data).includes('"lay"')) {
        events.push("sent");
        const {onmessage} = this;
        this.onmessage = (event) => {
            events.push("answered");
            onmessage(event);
            events.push("read");
            this.onmessage = onmessage;
        };
    }
    send.call(this, data);
};
for (const [owner, name] of [[Element, "clientWidth"], [HTMLElement, "offsetWidth"]]) {
    const {get} = Object.getOwnPropertyDescriptor(owner.prototype, name);
    Object.defineProperty(owner.prototype, name, {
        get() {
            events.push("measured");
            return get.call(this);
        },
    });
}
window.AudioContext = class extends AudioContext {
    constructor() {
        super();
        window.hasAudio = true;
    }
};"""


@pytest.fixture
def board(server, page):
    page.add_init_script(SPY)
    hands = "r1-3 k1 k9 o13 b2", "b1 b3 b5 b7 b9 o2 o4"
    game = stacked_game(*hands, table="k4 j k6", rules="rummikub", joker_moves="locked")
    return server.open_game(page, game)


def aim_at_the_felt(board, card):
    board.page.mouse.move(*board.point(board.held(card)))
    board.page.mouse.down()
    board.page.mouse.move(*board.point(None), steps=3)
    expect(board.root.locator(".felt.aimed")).to_be_visible()


def test_a_drop_is_sent_before_it_is_drawn_and_its_verdict_measures_nothing(board, page):
    aim_at_the_felt(board, "k9")
    page.evaluate("events.length = 0")
    page.mouse.up()
    expect(board.root.locator(".bubble")).to_have_text(
        board.root.locator(".illegal").get_attribute("title")
    )
    expect(board.root.locator(".bubble")).to_be_visible()
    events = page.evaluate("events")
    assert events[:2] == ["sent", "measured"]
    assert events[events.index("answered") + 1] == "read"
    board.press("Undo")
    expect(board.root.locator(".bubble")).to_be_hidden()


def test_a_drop_builds_no_seat_and_no_jokers_tag_again(board):
    kept = board.root.locator(".seat, .locked .meant").element_handles()
    assert len(kept) == 3
    board.drag(board.held("k9"))
    own = board.settle().root.locator(".seat.yours")
    expect(own).to_contain_text("6 tiles")
    expect(own).to_have_attribute("title", re.compile("6 tiles"))
    assert all(node.evaluate("node => node.isConnected") for node in kept)


def test_aiming_leaves_the_felts_own_paint_alone(board, page):
    paint = "felt => ['background', 'boxShadow', 'outline'].map((p) => getComputedStyle(felt)[p])"
    ring = "felt => getComputedStyle(felt, '::after').opacity"
    before = board.felt.evaluate(paint)
    aim_at_the_felt(board, "k9")
    assert (board.felt.evaluate(paint), board.felt.evaluate(ring)) == (before, "1")
    page.mouse.up()
    assert board.felt.evaluate(ring) == "0"


def test_a_drag_leaves_the_focus_with_the_board(board, page):
    board.drag(board.held("k9"))
    expect(board.settle().root).to_be_focused()
    page.keyboard.press("u")
    assert "k9" in board.settle().hand()


def test_the_audio_is_open_before_the_first_drop(board, page):
    assert page.wait_for_function("window.hasAudio").json_value() is True
