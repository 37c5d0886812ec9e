import re
import tomllib

from playwright.sync_api import expect

from analyzer import Rules
from analyzer.game.records import write_record
from analyzer.players.arena import new_game
from analyzer.players.registry import play_out
from analyzer.review.coach import study
from tests.browser.driver import Board
from tests.review.games import played_game

RULES = Rules.preset("machiavelli")


def upload(page, text):
    file = {"name": "game.json", "mimeType": "application/json", "buffer": text.encode()}
    page.locator("input[type=file]").set_input_files(file)


def test_import_a_record_find_the_missed_win_and_retry_it(server, any_page):
    page = any_page
    game = played_game(RULES, ["4-7h", "2-4c 7h"], "", ["4-6h", "4-7h | 2-4c"], ("*Ann*", "Ben"))
    page.goto(f"{server.url}/review")
    upload(page, write_record(game))
    expect(page.get_by_role("button", name="Turn 1: *Ann* missed a win")).to_be_visible()
    expect(page.get_by_text("This let Ben go out")).to_be_visible()
    expect(page.locator(".stVegaLiteChart")).to_have_count(2)
    assert Board(page, "turn").settle().melds() == ["4h 5h 6h"]
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    page.get_by_text("Retry this turn").click()
    board = Board(page, "retry").settle()
    board.tap(*map(board.held, ["4h", "5h", "6h", "7h"]), None)
    board.settle().press("Check")
    expect(page.get_by_text("Right: that empties the hand.")).to_be_visible()
    page.get_by_text("Answer", exact=True).click()
    answer = Board(page, "answer").settle()
    answer.press("Next")
    assert answer.melds() == ["4h 5h 6h 7h"]

    with page.expect_download() as download:
        page.get_by_role("button", name="Save as a puzzle").click()
    assert tomllib.loads(download.value.path().read_text())["expect"]["cards_played"] == 4

    page.get_by_role("button", name="Next turn").click()
    expect(page.get_by_text("then went out")).to_be_visible()
    page.reload()
    expect(page.get_by_text("then went out")).to_be_visible()


def test_retrying_a_turn_that_gave_the_round_away_asks_for_a_safe_one(server, page):
    def retry(game):
        page.goto(f"{server.url}/review?game={server.store.add(game).id}")
        page.get_by_text("Retry this turn").click()
        # Where the turn has a lesson, the lesson sets the task.
        tasks = [lesson.task for lesson in study(game, 1).lessons if lesson.turn == 1]
        expect(page.get_by_text([*tasks, "Keep Ben from going out with 2♣"][0])).to_be_visible()
        return Board(page, "retry").settle()

    hands, moves = ["4-7h Ks", "2-5c 8h"], ["4-7h", "4-8h | 2-5c"]
    board = retry(played_game(Rules.preset("manipulation"), hands, "", moves))
    board.press("Play it for me")
    board.press("Check")
    expect(page.get_by_text("Right:")).to_be_visible()
    retry(played_game(RULES, hands, "", moves))
    page.get_by_role("button", name="Draw", exact=True).click()
    expect(page.get_by_text("Right:")).to_be_visible()


def test_a_round_in_play_stays_secret_and_a_bad_record_is_refused(server, page):
    game = played_game(RULES, ["4-6h Ks", "2-4c 9s"], "", ["4-6h", "draw"])
    page.goto(f"{server.url}/review?game={server.store.add(game).id}")
    expect(page.get_by_text("This game is unfinished")).to_be_visible()
    expect(page.locator("[data-card]")).to_have_count(0)
    page.get_by_text("Review another game").click()
    upload(page, write_record(game).replace("play 4h 5h 6h", "play 4h 5h Ks"))
    expect(page.get_by_text("game.json: round 1: move 1: not legal")).to_be_visible()


def test_a_lesson_to_draw_is_retried_and_the_graph_opens_a_turn(server, phone):
    game = play_out(new_game(Rules.preset("rummikub"), ["strong", "expert"], 1, 0))
    phone.goto(f"{server.url}/review?game={server.store.add(game).id}")
    expect(phone.get_by_text("lost this round mainly by choices")).to_be_visible()
    expect(phone.get_by_text("It was too soon to lay so much down.")).to_be_visible()
    phone.get_by_role("button", name="Retry", exact=True).first.tap()
    expect(phone.get_by_text("Make the turn that gives the best chance")).to_be_in_viewport()
    board = Board(phone, "retry").settle()
    expect(board.button("Play it for me")).to_be_in_viewport(ratio=1)
    phone.get_by_role("button", name="Draw", exact=True).tap()
    expect(phone.get_by_text("Right:")).to_be_visible()
    expect(phone.get_by_text("there is no play")).to_have_count(0)
    phone.get_by_role("img", name="Win chance at each turn").tap(position={"x": 9, "y": 60})
    expect(phone.locator("strong", has_text=re.compile("Turn [1-3]:"))).to_be_in_viewport()
