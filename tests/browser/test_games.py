"""Whole games, from the first screen to the result."""

import signal
import sqlite3
from collections import Counter
from contextlib import closing
from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect

from analyzer.api.gate import COOKIE
from analyzer.game.game import read_record
from analyzer.game.records import write_record
from analyzer.model.cards import cards_in
from analyzer.rooms.seating import key_of
from analyzer.solver.solve import solve
from analyzer.storage.owner import Owner
from tests.browser.driver import ROOT, Board, Server
from tests.game.tables import stacked_game

NAME = "<b>*A*</b>] :red[x]"


def saved(server, page):
    query = parse_qs(urlsplit(page.url).query)
    return server.store.load((query.get("room") or query["game"])[0])


def visitor(page):
    cookies = page.context.cookies()
    return key_of(next(cookie["value"] for cookie in cookies if cookie["name"] == COOKIE))


def start(server, page, game, seed):
    page.goto(server.url)
    page.get_by_role("radio", name=game, exact=True).click()
    expect(page.get_by_text(f"How to play {game}")).to_be_visible()
    page.get_by_role("radio", name="Strong").click()
    page.get_by_text("Name and deal number").click()
    for label, text in (("Your name", NAME), ("Deal number", str(seed))):
        page.get_by_role("textbox", name=label).fill(text)
        page.keyboard.press("Enter")
    page.get_by_role("button", name="Start game").click()
    return Board(page).settle()


def play_by_hand(board, draft, move):
    """Make the solver's play card by card, with `move`."""

    def card(number):
        return board.root.locator(f'[data-id="{number}"]')

    for meld in draft.frames(solve(draft.position))[-1].layout:
        there = next((old for old in draft.layout if set(old) <= set(meld)), None)
        if not there:
            there = meld[:1]
            move(card(there[0]), None)
        # Outwards from what is there, so that a run never has a gap to split at.
        at = meld.index(there[0])
        for number in (*meld[at:], *reversed(meld[:at])):
            if number not in there:
                board.settle()
                move(card(number), card(there[0]))
        if meld != there:
            board.settle()


def play_round(server, board, move, draw):
    page, refreshed = board.page, False
    while not page.locator("[data-game-over]").count():
        now = saved(server, page)
        state = now.game.state
        assert board.cards() == Counter([*cards_in(state.table), *state.hands[0]])
        if solve(state.position).played:
            play_by_hand(board, now.places[0].draft, move)
            if not refreshed:
                refreshed, melds = True, board.melds()
                page.reload()
                assert board.settle().melds() == melds
            board.button("End turn").click()
        else:
            board.button(draw).click()
        board.skip()
    assert refreshed
    return saved(server, page).game


def test_a_game_of_manipulation_with_the_mouse(server, page):
    board = start(server, page, "Manipulation", 21)
    game = play_round(server, board, board.drag, "Draw until I can play")
    result = page.locator("[data-game-over]")
    expect(result).to_contain_text(NAME)
    expect(result.locator(".face")).to_have_count(sum(game.state.hand_sizes))
    with page.expect_download() as download:
        result.get_by_role("button", name="Export record").click()
    assert read_record(download.value.path().read_bytes()) == game
    games, finished = len(server.store.listings(Owner(visitor(page), False))), page.url
    board.button("Rematch").dblclick()
    page.wait_for_url(lambda url: url != finished)
    assert len(board.settle().hand()) == 3
    assert len(server.store.listings(Owner(visitor(page), False))) == games + 1
    board.button("New game").click()
    expect(page.locator(".st-key-lobby")).to_contain_text("Unfinished games")
    listed = (
        page.locator(".st-key-lobby p", has_text="Manipulation")
        .filter(has_text="in the pool")
        .first
    )
    assert f"{NAME} and Computer" in listed.inner_text().replace("\u2060", "")


def test_a_round_of_rummikub_by_touch(server, phone):
    board = start(server, phone, "Rummikub", 19)
    board.button("Face-down tile 3").tap()
    expect(board.root.get_by_role("dialog")).to_have_count(0)
    game = play_round(server, board.settle(), board.swipe, "Draw")
    expect(phone.locator("[data-game-over]")).to_contain_text(f"+{max(game.totals)}")
    board.press("Next round")
    expect(board.root.get_by_role("dialog", name="Who starts?")).to_be_visible()


def test_a_killed_server_loses_nothing_and_ctrl_c_is_clean(page, tmp_path):
    with Server(tmp_path) as server:
        board = server.open_game(page, stacked_game("7h 8h 2c", "Ks Jd 2d", table="4-6h"))
        board.drag(board.held("7h"), board.laid("6h"))
        board.settle()
        server.kill()
        board.drag(board.held("8h"), board.laid("6h"))
        expect(board.status).to_contain_text("Reconnecting")
        server.start()
        board.settle()
        page.goto(server.url)
        page.get_by_role("button", name="Resume").click()
        assert board.settle().melds() == ["4h 5h 6h 7h 8h"]
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(60) == 130
    assert "Traceback" not in server.log.read_text()


def test_streamlit_run_with_a_folder_that_cannot_be_written(page, tmp_path):
    (tmp_path / "rummy.sqlite").mkdir()
    with Server(tmp_path, ROOT / "app.py") as server:
        page.goto(server.url)
        page.get_by_role("button", name="Start game").click()
        expect(page.get_by_text("cannot save in")).to_have_count(2)
        (tmp_path / "rummy.sqlite").rmdir()
        page.get_by_role("button", name="Start game").click()
        assert len(Board(page).settle().hand()) == 14


def test_two_tabs_and_a_locked_database(server, new_page):
    first = server.open_game(new_page(), stacked_game("7h 3h 2c", "Ks Jd 2d", table="4-6h"))
    second = Board(new_page())
    second.page.goto(first.page.url)
    second.settle()
    first.drag(first.held("7h"), first.laid("6h"))
    first.settle()
    expect(second.laid("7h")).to_be_visible()
    assert second.settle().melds() == ["4h 5h 6h 7h"]

    with closing(sqlite3.connect(server.home / "rummy.sqlite")) as other:
        other.execute("BEGIN EXCLUSIVE")
        second.drag(second.held("3h"), second.laid("6h"))
        expect(second.status).to_contain_text("locked by another program")
    second.settle()
    assert saved(server, second.page).places[0].draft.table == (("3h", "4h", "5h", "6h", "7h"),)


def test_the_first_screen(server, page):
    page.goto(f"{server.url}/?game=**nothing**")
    expect(page.get_by_role("alert")).to_contain_text('no saved game or room "**nothing**"')
    page.get_by_role("button", name="Next slide").click()
    expect(page.get_by_role("heading", name="Runs and sets")).to_be_visible()

    def upload(name, text):
        file = {"name": name, "mimeType": "application/json", "buffer": text.encode()}
        page.locator("input[type=file]").set_input_files(file)

    page.get_by_text("Import a game").click()
    record = write_record(stacked_game("7h 2c", "Ks Jd", table="4-6h"))
    upload("bad.json", record.replace('"moves": []', '"moves": ["pass"]'))
    expect(page.get_by_text("bad.json: round 1: move 1: not legal")).to_be_visible()
    upload("good.json", record)
    board = Board(page).settle()
    assert board.hand() == ["2c", "7h"]

    id = saved(server, page).id
    board.button("New game").click()
    page.locator(f".st-key-more-{id} button:visible").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Export record").click()
    assert download.value.path().read_text() == record
    expect(page.get_by_text("It leaves out a half-made turn")).to_be_visible()

    page.get_by_role("button", name="Delete for good").click()
    page.get_by_role("button", name="Keep it").click()
    page.locator(f".st-key-more-{id} button:visible").click()
    page.get_by_role("button", name="Delete for good").click()
    assert server.store.load(id)
    page.get_by_role("button", name="Delete", exact=True).click()
    expect(page.get_by_text("Delete this game?")).to_have_count(0)
    assert server.store.listings(Owner(visitor(page), False)) == []

    page.get_by_role("radio", name="Manipulation").click()
    expect(page.get_by_text("3 cards each")).to_be_visible()
    page.get_by_role("radio", name="3", exact=True).click()
    page.get_by_text("House rules", exact=True).click()
    dealt = page.get_by_role("spinbutton", name="Dealt to each player")
    dealt.fill("30")
    dealt.press("Enter")
    page.get_by_role("button", name="Start game").click()
    expect(page.get_by_text("4 hands of 30 need 120 cards")).to_be_visible()
    dealt.fill("7")
    dealt.press("Enter")
    page.get_by_role("button", name="Start game").click()
    board.settle()
    assert saved(server, page).game.state.hand_sizes == (7, 7, 7, 7)


def test_the_lobby_tells_the_truth_and_remembers(server, page):
    def number(name):
        return page.get_by_role("spinbutton", name=name, exact=True)

    page.goto(server.url)
    page.get_by_role("radio", name="Rummikub", exact=True).click()
    expect(page.get_by_text("14 tiles each, 2 jokers, open with 30 points")).to_be_visible()
    page.get_by_text("House rules", exact=True).click()
    for name, value in (("Dealt to each player", 20), ("Jokers", 0), ("Points to open", 50)):
        number(name).fill(str(value))
        number(name).press("Enter")
    expect(page.get_by_text("20 tiles each, open with 50 points")).to_be_visible()
    expect(page.get_by_text("You start with 20 tiles")).to_be_visible()
    expect(page.locator(".tutorial h3", has_text="Open with 50 points")).to_have_count(1)
    expect(page.locator(".tutorial h3", has_text="Jokers")).to_have_count(0)

    page.get_by_text("Turn timer").click()
    number("Seconds a turn").fill("10")
    page.get_by_role("button", name="Start game").click()
    expect(page.get_by_role("alert")).to_contain_text("out of range; use 15 to 600")
    number("Seconds a turn").fill("90")
    page.get_by_role("radio", name="Machiavelli").click()
    expect(page.get_by_text("15 cards each")).to_be_visible()
    page.get_by_role("radio", name="Rummikub", exact=True).click()
    chosen = page.get_by_text("20 tiles each, open with 50 points, play or draw one, 90 seconds")
    expect(chosen).to_be_visible()
    page.get_by_role("button", name="Start game").click()
    board = Board(page).settle()
    assert len(board.hand()) == 20
    board.button("New game").click()
    expect(chosen).to_be_visible()
