"""Several people at one table."""

import time
from dataclasses import replace

from playwright.sync_api import expect

from analyzer.rooms.room import Clock
from analyzer.rooms.seating import room_for
from analyzer.rooms.updates import Update
from tests.api.client import Script
from tests.browser.driver import PHONE, Board, Server
from tests.game.tables import HUMAN_AND_STRONG, stacked_game

NAME = "<i>Ben</i> *x*"
SPY = """
window.sockets = []; window.notes = [];
window.WebSocket = class extends WebSocket {
    constructor(...a) { super(...a); sockets.push(this); }
};
const {start} = OscillatorNode.prototype;
OscillatorNode.prototype.start = function (...a) {
    notes.push(this.frequency.value);
    start.apply(this, a);
};
window.hide = (hidden) => {
    Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
};"""
TURN_NOTE = 659


def spied(page):
    page.add_init_script(SPY)
    return page


def cut_off(page):
    page.context.set_offline(True)
    page.evaluate("sockets.forEach((socket) => socket.close())")


def join(page, link, name):
    page.goto(link)
    page.get_by_role("textbox", name="Your name").fill(name)
    page.get_by_role("button", name="Join").click()
    expect(page.locator(".chairs li", has_text=name)).to_contain_text("you")
    return page


def with_a_script(server, page, **more):
    """A game of a script and a browser, at the script's turn."""
    ada = Script(server.url).create("human", "human", **more)
    join(page, f"{server.url}/?room={ada.room}", "Ben")
    first, board = ada.command("start").json()["turn"], Board(page)
    if first == 1:
        board.button("Draw").click()
    expect(board.status).to_contain_text("Ada")
    return ada, board.settle()


def take_turn(board):
    """With the solver's help, by touch where there is touch."""
    press = "tap" if board.page.evaluate("navigator.maxTouchPoints") else "click"
    getattr(board.button("Play it for me"), press)()
    if board.skip().root.locator(".acts .primary").is_enabled():
        getattr(board.button("End turn"), press)()
    board.skip()


def test_three_browsers_and_a_computer_finish_a_match_through_every_break(new_page, tmp_path):
    with Server(tmp_path, env={"STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL": "1"}) as server:
        host = spied(new_page())
        host.goto(server.url)
        host.get_by_role("radio", name="Manipulation").click()
        host.get_by_role("radio", name="Friends").click()
        for group, number in (("Other people", "2"), ("Computers", "1")):
            host.get_by_role("radiogroup", name=group).get_by_role("radio", name=number).click()
        expect(host.get_by_role("radiogroup", name="Level")).to_be_visible()
        host.get_by_role("radio", name="Strong").click()
        host.get_by_role("textbox", name="Your name").fill("Ada")
        host.get_by_text("House rules", exact=True).click()
        for field, number in (("Rounds in a match", "3"), ("Dealt to each player", "1")):
            host.get_by_role("spinbutton", name=field).fill(number)
        host.get_by_text("Start with two sets and four runs").click()  # for short rounds
        host.get_by_role("button", name="Make a room").click()
        link = host.get_by_label("Invitation link", exact=True).input_value()
        code = link[-6:]

        phone, third = spied(new_page(**PHONE)), spied(new_page())
        phone.goto(link)
        expect(phone.get_by_text("3 rounds. Hints are allowed.")).to_be_visible()
        join(phone, link, NAME)
        third.goto(server.url)
        third.get_by_role("textbox", name="room code").fill(code.lower())
        third.keyboard.press("Enter")
        third.wait_for_url(link)
        join(third, link, "Cy")
        host.get_by_role("button", name="Start game").click()
        boards = [Board(page) for page in (host, phone, third)]

        def sleep(page):
            """For longer than Streamlit keeps its session."""
            cut_off(page)
            expect(Board(page).status).to_contain_text("Reconnecting")
            time.sleep(2.5)
            page.context.set_offline(False)

        def kill(page):
            server.kill()
            expect(Board(page).status).to_contain_text("Reconnecting")
            server.start()

        breaks = [lambda page: page.reload(), sleep, kill]
        while (room := server.store.load(code)).status != "over":
            if room.status == "round_over":
                boards[room.host].skip().button("Next round").click()
                expect(boards[room.host].root.locator("[data-game-over]")).to_have_count(0)
            elif room.is_computers_turn:
                boards[0].skip()
            else:
                board, other = boards[room.mover], boards[room.mover - 1]
                expect(board.page).to_have_title("● Your turn · Rummy Analyzer")
                if breaks:
                    card = board.skip().hand()[0]
                    board.tap(board.held(card), None)
                    expect(other.root.locator(f'.own[data-card="{card}"]')).to_be_visible()
                    melds = board.settle().melds()
                while breaks:
                    breaks.pop(0)(board.page)
                    expect(board.status).to_contain_text("not a run or a set")
                    assert board.settle().melds() == melds
                take_turn(board)
        assert breaks == []
        for board in boards:
            result = board.skip().root.locator('[data-game-over="match"]')
            expect(result).to_contain_text(NAME)
            expect(result.locator(".rounds span")).to_have_count(12)
            expect(result.get_by_role("link", name="Review round")).to_have_count(2)

        with phone.context.expect_page() as review:
            boards[1].root.get_by_role("link", name="Review", exact=True).tap()
        expect(review.value.get_by_text(", round 3: ")).to_be_visible()
        boards[2].button("Rematch").click()
        boards[0].button("Go to the rematch").click()
        expect(host.get_by_text("Cy starts the game.")).to_be_visible()
    assert "Traceback" not in server.log.read_text()


def test_sorting_in_anothers_turn_and_the_sound_in_a_hidden_tab(server, page):
    ada, board = with_a_script(server, spied(page))
    dealt = board.hand()
    board.drag(board.held(dealt[0]), board.hand_zone.locator("[data-card]").last)
    order = board.settle().hand()
    assert order[:5] == dealt[1:6]
    page.reload()
    assert board.settle().hand() == order
    board.press("Sound: on")
    board.press("Sound: off")
    page.evaluate("hide(true)")
    assert page.title() == "Rummy Analyzer" and page.evaluate("notes") == []
    ada.command("draw")
    expect(page).to_have_title("● Your turn · Rummy Analyzer")
    assert TURN_NOTE in page.evaluate("notes")


def test_a_watcher_a_stand_in_and_a_private_link(server, page, new_page):
    ada, board = with_a_script(server, spied(page), hints=False)
    expect(board.button("Hint")).to_be_hidden()
    watcher = Board(new_page())
    watcher.page.goto(page.url)
    expect(watcher.status).to_contain_text("You are watching")
    assert watcher.hand() == []

    page.evaluate("hide(true)")
    expect(watcher.root.locator('[data-seat="1"]')).to_contain_text("away")
    assert ada.command("hand_over", seat=1).status_code == 200
    page.evaluate("hide(false)")
    board.press("Take my seat back")
    hand = board.hand()

    board.press("Change device")
    link = page.get_by_label("Private link", exact=True).input_value()
    watcher.page.goto("about:blank")
    watcher.page.goto(link)
    watcher.page.get_by_role("button", name="Move the seat here").click()
    assert watcher.settle().hand() == hand and "#" not in watcher.page.url
    expect(board.status).to_contain_text("Your seat is now on another device. You are watching")
    expect(page.locator(".qr")).to_have_count(0)


def test_pass_and_play(server, phone):
    phone.goto(server.url)
    phone.get_by_role("radio", name="Machiavelli").tap()
    expect(phone.get_by_text("15 cards each")).to_be_visible()
    phone.get_by_role("radio", name="Pass and play").tap()
    phone.get_by_role("textbox", name="Name 2").fill("Ben")
    phone.get_by_role("button", name="Start game").tap()
    board, covers = Board(phone), set()
    for _ in range(2):
        covers.add(board.root.locator(".sheet h2").inner_text())
        phone.keyboard.press("Enter")  # the second of two
        assert board.settle().hand() == []
        board.root.get_by_role("button", name="show my hand").tap()
        assert len(board.settle().hand()) == 15
        board.press("Draw")
    assert covers == {"Pass the device to Player 1", "Pass the device to Ben"}


def test_a_hidden_tab_stops_a_solo_clock_and_a_timeout_is_told_until_the_next_turn(server, page):
    hands, seats = ("2c 9d", "Ks Jd", "Qs 8d"), (*HUMAN_AND_STRONG, HUMAN_AND_STRONG[1])
    game = stacked_game(*hands, table="4-6h", rules="machiavelli", seats=seats, turn_seconds=15)
    room = replace(room_for(game, None), clock=Clock(11.0))
    server.store.save([Update(None, room)])
    spied(page).goto(f"{server.url}/?game={room.id}")
    board = Board(page).settle()
    board.tap(board.held("2c"), None)
    page.evaluate("hide(true)")
    time.sleep(4.5)
    assert server.store.load(room.id).game.state.history == ()
    page.evaluate("hide(false)")
    expect(board.status).to_contain_text("Time was up: you drew 3 cards.")
    expect(board.status).to_contain_text("Your turn")
    expect(board.status).to_contain_text("Time was up: you drew 3 cards.")
    board.tap(board.held("2c"), None)
    expect(board.status).not_to_contain_text("Time was up")


def test_a_stopped_server_leaves_the_table_in_sight(page, tmp_path):
    with Server(tmp_path) as server:
        board = server.open_game(page, stacked_game("7h 8h 2c", "Ks Jd 2d", table="4-6h"))
        page.evaluate(
            """new MutationObserver((changes) => {
                const added = changes.flatMap((change) => [...change.addedNodes]);
                window.warned ||= added.some((node) => node.matches?.(".stDialog"));
            }).observe(document.body, {childList: true})"""
        )
    page.wait_for_function("window.warned")
    expect(page.get_by_text("Connection error")).to_have_count(0)
    expect(board.status).to_contain_text("Reconnecting")
    board.drag(board.held("7h"), board.laid("6h"))
    assert board.melds() == ["4h 5h 6h 7h"]
