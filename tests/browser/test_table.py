"""Moving cards in a game."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from analyzer.game.game import Game
from analyzer.game.seats import Seat
from analyzer.model.rules import Rules
from analyzer.players.registry import play_out
from tests.browser.driver import PHONE
from tests.game.tables import stacked_game

OTHER = "Ks Jd 2d 4c"


def test_dragging(server, page):
    board = server.open_game(page, stacked_game("6h 3h 2c Qd", OTHER, table="4-8h | 9cds"))
    end = board.button("End turn")
    expect(end).to_be_disabled()

    board.drag(board.held("2c"), board.laid("9d"))
    expect(board.status).to_contain_text("a run needs one suit")
    assert board.marked(".illegal .own") == ["2c"]
    expect(end).to_be_disabled()
    board.settle().drag(board.laid("2c"), board.hand_zone)
    board.settle().drag(board.laid("9d"), board.hand_zone)
    expect(board.status).to_contain_text("Only a card put down this turn")

    board.settle().drag(board.held("6h"), board.laid("8h"))
    board.settle().drag(board.held("3h"), board.laid("5h"))
    assert board.settle().melds() == ["3h 4h 5h 6h", "6h 7h 8h", "9c 9d 9s"]
    expect(end).to_be_enabled()
    board.press("Undo")
    assert board.melds() == ["4h 5h 6h", "6h 7h 8h", "9c 9d 9s"]
    board.press("Restore turn")
    assert board.melds() == ["4h 5h 6h 7h 8h", "9c 9d 9s"]
    assert board.hand() == ["2c", "Qd", "3h", "6h"]


def test_tapping_and_swiping_several(server, phone):
    game = stacked_game("r10-12 r13 k1", "b1 b3 b5 b7 b9", table="k4-6", rules="rummikub")
    board = server.open_game(phone, game)
    expect(board.status).to_contain_text("0 / 30 points")
    board.tap(board.held("r12"), board.held("r10"), None)
    board.settle().tap(board.held("r11"), board.laid("r10"))
    expect(board.status).to_contain_text("33 / 30 points")
    board.settle().tap(board.held("k1"), board.held("r13"))
    board.swipe(board.held("r13"), board.laid("r12"))
    assert board.settle().hand() == []
    board.tap(board.laid("k1"), board.hand_zone)
    assert board.settle().melds() == ["k4 k5 k6", "r10 r11 r12 r13"]


def test_the_keyboard(server, page):
    board = server.open_game(page, stacked_game("2c 2d 2s 7h", OTHER, table="4-6h"))
    for key in ("ArrowRight", "Space", "ArrowRight", "Space", "ArrowRight", "ArrowRight", "Space"):
        page.keyboard.press(key)
    page.keyboard.press("n")
    assert board.settle().melds() == ["2c 2d 2s", "4h 5h 6h"]
    page.keyboard.press("Backspace")
    assert board.settle().hand() == ["7h", "2s"]
    page.keyboard.press("Control+z")
    board.settle().held("7h").press("Space")
    page.keyboard.press("ArrowUp")
    board.laid("5h").press("Enter")
    assert board.settle().melds() == ["2c 2d 2s", "4h 5h 6h 7h"]
    page.keyboard.press("e")
    expect(page.locator("[data-game-over]")).to_contain_text("You win")


def test_ten_quick_drops_lose_none(server, new_page):
    page = new_page(reduced_motion="no-preference")
    other = "k1 k3 k5 k7 k9 k11 k13 o1 o3 o5 o7"
    game = stacked_game("r4-13 b1", other, table="kbo2 | r1-3", rules="rummikub", opening_points=0)
    board = server.open_game(page, game)
    before = board.held("b1").bounding_box()
    starts, end = (
        [board.point(board.held(f"r{n}")) for n in range(4, 14)],
        board.point(board.laid("r3")),
    )
    for start in starts:
        page.mouse.move(*start)
        page.mouse.down()
        page.mouse.move(*end)
        page.mouse.up()
    assert board.settle().hand() == ["b1"]
    assert board.held("b1").bounding_box() == before
    page.reload()
    assert board.settle().melds() == ["k2 b2 o2", " ".join(f"r{n}" for n in range(1, 14))]


def test_a_drop_leaves_the_other_cards_where_they_are(server, any_page):
    board = server.open_game(
        any_page, stacked_game("3h 9h 2c Qd", OTHER, table="4-6h | 9cds | J-Kc")
    )
    others = [board.laid(card) for card in ("4h", "6h", "Jc")] + [board.held("Qd")]
    before = [card.bounding_box() for card in others]
    for card, place in (("3h", board.laid("6h")), ("9h", board.laid("9s")), ("2c", None)):
        board.drag(board.held(card), place)
        board.settle()
    assert board.hand() == ["Qd"]
    assert [card.bounding_box() for card in others] == before


def test_sorting_the_hand_is_saved(server, page):
    board = server.open_game(page, stacked_game("9c 2d Kd 3s", OTHER))
    board.press("Sort by sets")
    assert board.hand() == ["2d", "3s", "9c", "Kd"]
    board.drag(board.held("2d"), board.held("Kd"))
    order = board.settle().hand()
    assert order[:2] == ["3s", "9c"]
    page.reload()
    assert board.settle().hand() == order
    board.press("Sort by runs")
    assert board.hand() == ["9c", "2d", "Kd", "3s"]


def test_hints_come_a_little_at_a_time(server, page):
    board = server.open_game(page, stacked_game("6h 9h 2c Qd", OTHER, table="4-8h"))
    board.press("Draw")
    expect(board.status).to_contain_text("You can play, so you may not draw")
    board.press("Show a hint")
    expect(board.status).to_contain_text("You can play 2 cards")
    assert board.marked(".hinted") == []
    board.press("Which?")
    assert board.marked(".hinted") == ["6h", "9h"]
    board.press("Show the steps")
    while board.button("Next").is_enabled():
        board.press("Next")
    expect(board.button("End turn")).to_be_enabled()
    board.press("Undo")
    assert board.melds() == ["4h 5h 6h 7h 8h"]

    board.drag(board.held("6h"))
    board.settle().press("Finish my move")
    assert board.melds() == ["4h 5h 6h", "6h 7h 8h 9h"]
    board.press("Undo")
    assert board.melds() == ["4h 5h 6h 7h 8h", "6h"]


def test_a_hint_gives_one_move_for_the_goal_that_is_chosen(server, page):
    hand, other = "r7 k1 k5 b2 b9 o4 o12 r13", "k2 k9 b4 b6 o1 o7 r1 r10"
    game = stacked_game(hand, other, table="r4-6", rules="rummikub", opening_points=0)
    board = server.open_game(page, game)
    board.press("Hint")
    expect(board.status).to_contain_text("You can play 1 tile.")
    expect(board.status).not_to_contain_text("Draw")
    board.press("Help me win instead")
    expect(board.status).to_contain_text("Draw, and keep red 7")
    expect(board.status).not_to_contain_text("You can play")


def test_the_computers_move_is_shown_step_by_step_and_stays_marked(server, new_page):
    page = new_page(reduced_motion="no-preference")
    game = stacked_game("2c 9d Js", "6h Kd 2s", table="4-8h", stock="Qc", rules="machiavelli")
    board = server.open_game(page, game)
    board.status.evaluate(
        """status => new MutationObserver(() => (window.said ??= []).push(status.innerText))
            .observe(status, {subtree: true, childList: true})"""
    )
    board.press("Draw")
    steps = dict.fromkeys(text.split("\n")[0] for text in page.evaluate("said") if "♥" in text)
    assert [text.split()[:2] for text in steps] == [["Computer", "splits"], ["Computer", "puts"]]
    assert (board.marked(".played"), board.marked(".drawn")) == (["6h"], ["Qc"])
    assert board.marked(".moved")


def test_reduced_motion_and_muting(server, page):
    page.add_init_script(
        """window.flights = window.notes = 0;
        const {animate} = Element.prototype, {start} = OscillatorNode.prototype;
        Element.prototype.animate = function (...a) { flights++; return animate.apply(this, a); };
        OscillatorNode.prototype.start = function (...a) { notes++; start.apply(this, a); };"""
    )
    board = server.open_game(page, stacked_game("2c 9d Js", "Kd 2s 5c", rules="machiavelli"))
    board.press("Sound: on")
    page.reload()
    board.settle().press("Draw")
    assert page.evaluate("[flights, notes]") == [0, 0]
    board.press("Sound: off")
    board.drag(board.held("2c"))
    page.wait_for_function("notes > 0")


def test_esc_closes_a_sheet_and_an_export_says_what_it_leaves_out(server, page):
    board = server.open_game(page, stacked_game("2c 9d", "Ks Jd", table="4-6h"))
    board.press("Keys")
    page.keyboard.press("Escape")
    expect(board.root.get_by_role("dialog")).to_have_count(0)
    board.drag(board.held("2c"))
    with page.expect_download():
        board.settle().press("Export record")
    expect(board.root.get_by_role("dialog")).to_contain_text("without your half-made turn")


@pytest.mark.parametrize("size", [(390, 664), (844, 390)])
def test_end_turn_stays_in_sight_at_a_full_table(server, new_page, size):
    table = " | ".join(f"{suit}{n}-{n + 2}" for suit in "kbor" for n in (1, 4, 7) * 2)
    hand, other = "k10-13 b10-13 o10-13 r10-13 k10-13 b10-13 o10-12", "k14-26 b14-26 o14"
    game = stacked_game(hand, other, table=table, rules="rummikub", ranks=26)
    page = new_page(**PHONE | {"viewport": {"width": size[0], "height": size[1]}})
    board = server.open_game(page, game)
    assert board.cards().total() == 72 + 27
    board.tap(board.held("k10"), board.laid("k9"))
    for part in (board.button("End turn"), board.hand_zone):
        expect(part).to_be_in_viewport(ratio=1)
    board.laid("r9").scroll_into_view_if_needed()
    expect(board.button("End turn")).to_be_in_viewport(ratio=1)


def test_the_score_of_ten_rounds_is_readable(server, phone):
    seats = [Seat(name, "strong") for name in ("Ada", "West", "Maximiliana Fairweather", "East")]
    game = play_out(Game.new(Rules.preset("manipulation", {"rounds": 10, "copies": 1}), seats, 3))
    board = server.open_game(phone, replace(game, seats=(Seat("Ada"), *seats[1:])))
    score = board.root.locator(".sheet .scores")
    expect(score.locator(".rounds span")).to_have_count(40)
    assert score.evaluate("node => node.scrollWidth <= node.clientWidth")
    for name in score.locator("th div:first-child").all():
        assert name.bounding_box()["height"] < 25


def test_eighty_tiles_fit_a_phone(server, new_page):
    table = "k1-13 | r1-13 | b1-3 | b4-6 | b7-9 | b10-13 | o1-3 | o4-6 | o7-9 | o10-13 | "
    table += " | ".join(f"kbo{rank}" for rank in range(1, 11))
    game = stacked_game("r1-7 k11", "r8-13 b11 o11", table=table, rules="rummikub")
    page = new_page(**PHONE, color_scheme="dark")
    board = server.open_game(page, game)
    boxes = board.root.locator("[data-card], .bar button:visible").evaluate_all(
        "nodes => nodes.map(node => node.getBoundingClientRect().toJSON())"
    )
    assert board.cards().total() == 82 + 8
    for at, box in enumerate(boxes):
        assert 0 <= box["left"] < box["right"] - 20 <= 390 - 20
        assert box["bottom"] <= 844
        for other in boxes[:at]:
            apart_x = box["left"] >= other["right"] or other["left"] >= box["right"]
            assert apart_x or box["top"] >= other["bottom"] or other["top"] >= box["bottom"]


def test_a_joker_in_a_set_shows_its_rank_once_and_each_suit_by_its_shape(server, page):
    house = {"rules": "rummikub", "joker_moves": "replace"}
    board = server.open_game(page, stacked_game("k5", "b5", table="k1 o1 j", **house))
    expect(board.root.locator(".meant")).to_have_text("1")
    masks = "inks => inks.map((ink) => getComputedStyle(ink, '::after').maskImage)"
    shapes = board.root.locator(".meant .ink").evaluate_all(masks)
    assert len(set(shapes) - {"none"}) == 2
