"""Nothing is lost by a slip, and nothing is cut off on a phone."""

from playwright.sync_api import expect

from analyzer.game.seats import Seat
from analyzer.rooms.protocol import NewRoom
from analyzer.rooms.seating import key_of, new_room, with_link
from analyzer.rooms.updates import Update
from tests.api.client import Script
from tests.browser.driver import Board
from tests.browser.test_rooms import cut_off, spied
from tests.game.tables import stacked_game

IS_CUT = "node => node.scrollWidth > node.clientWidth || node.scrollHeight > node.clientHeight + 1"
SHOW_NOTICE = """(root, text) => {
    const {board} = root.getRootNode().view;
    board.notice = {text};
    board.showMarks();
}"""


def test_a_refresh_without_the_server_a_stray_draw_and_a_locked_joker(server, phone):
    names = ("You", "Alexandra", "Alexander", "Alexandre", "Bartholomew", "Cy")
    seats = [Seat(name, "strong" if at else "human") for at, name in enumerate(names)]
    hands = ("r9 k3", "b1 b3", "b5 b7", "o1 o3", "o5 o7", "b9 o9")
    house = {"rules": "rummikub", "joker_moves": "locked", "opening_points": 0}
    game = stacked_game(*hands, table="j r7 r8 | k5 k6 j", seats=seats, **house)
    board = server.open_game(spied(phone), game)
    for part in board.root.locator(".seat:visible small, .name > :nth-child(2)").all():
        assert not part.evaluate(IS_CUT)

    board.swipe(board.laid("k5"))
    expect(board.status).to_contain_text("locked until its joker is replaced with black 7")
    board.settle().press("Undo")
    board.tap(board.laid("j"))
    expect(board.button("Other end")).to_have_count(0)
    phone.keyboard.press("Escape")

    cut_off(phone)
    expect(board.status).to_contain_text("Your moves are kept")
    board.swipe(board.held("r9"), board.laid("r8"))
    address = phone.url
    phone.goto("about:blank")
    phone.context.set_offline(False)
    phone.goto(address)
    assert board.settle().melds() == ["j r7 r8 r9", "k5 k6 j"]
    expect(board.button("Undo")).to_be_enabled()

    board.root.locator(".stock").dblclick()
    expect(board.status).to_contain_text("Drawing takes your play back")
    board.press("Keep it")
    expect(board.status).to_contain_text("A legal play of 1 tile")
    board.root.evaluate(SHOW_NOTICE, long := "A long hint goes on. " * 14)
    expect(board.settle().status).to_have_text(long)
    assert not board.status.locator(".words").evaluate(IS_CUT)
    expect(board.button("End turn")).to_be_in_viewport(ratio=1)
    board.press("Draw")
    board.button("Draw anyway").tap()
    assert len(board.skip().hand()) == 3


def test_a_pasted_private_link_and_the_seats_of_a_waiting_room(server, phone):
    room = new_room(NewRoom(name="Ada", seats=("human",) * 3), ["old device"])
    server.store.save([Update(None, with_link(room, 0, key_of("secret")))])
    phone.goto(server.url)
    code = phone.get_by_role("textbox", name="room code")
    code.fill(f" {server.url}/?room={room.id}#seat=secret ")
    code.press("Enter")
    phone.get_by_role("button", name="Move the seat here").tap()
    Script(server.url).join(room.id)
    seats = phone.locator(".chairs li")
    expect(seats.nth(1)).to_contain_text("Ben")
    seats.nth(2).get_by_role("button", name="Seat a computer").tap()
    seats.nth(2).get_by_role("button", name="Free the seat").tap()
    expect(seats.nth(2)).to_contain_text("Free seat")
    Board(phone).button("Leave my seat").tap()
    expect(phone.get_by_role("button", name="Join")).to_be_visible()
