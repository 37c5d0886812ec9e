"""How fast the page answers with 80 cards on the table: `python -m benchmarks.page`.

Times are taken in the browser, from the player's event to the frame that shows the answer.
"""

import argparse
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from random import Random
from statistics import median, quantiles

from playwright.sync_api import sync_playwright

from analyzer.game.deal import Deal
from analyzer.game.game import Game
from analyzer.game.rounds import Round
from analyzer.game.seats import Seat
from analyzer.model.cards import cards_in, in_order, without
from analyzer.model.position import Position
from analyzer.model.rules import PRESETS, Rules
from analyzer.players.registry import DEFAULT_PLAYER, PLAYERS
from analyzer.solver.solve import solve
from tests.browser.driver import PATIENCE, WIDE, Board, Server, launch

TABLE_CARDS = 80
TARGET = 500  # milliseconds at p95, for a hint and for the computer's reply

# Resolves `window.timing` at the first frame after the next event at which `test` holds.
_WATCH = """(board, [event, test]) => {
    const holds = new Function("board", `return ${test}`);
    window.timing = new Promise((resolve) => addEventListener(event, ({timeStamp}) => {
        let frames = 0;
        const look = () => holds(board)
            ? resolve({ms: performance.now() - timeStamp, frames})
            : (frames++, requestAnimationFrame(look));
        requestAnimationFrame(look);
    }, {once: true, capture: true}));
}"""
_ON_TABLE = "board.querySelector('.felt .own')"
_JUDGED = "board.querySelector('.illegal')"
_HINTED = "board.querySelector('.status').dataset.tone === 'hint'"
_REPLYING = "board.querySelector('.offers').textContent === 'Skip'"


def crowded_game(preset: str, level: str, seed: int) -> Game:
    """A seeded game with at least 80 cards on the table, and 8 in each hand."""
    # The human hands the turn on by drawing, since with such a table a play tends to go out.
    house = {"hand_size": 8, "opening_points": 0, "draw": "one", "must_play": False}
    rules = Rules.preset(preset, {"starter_table": True, **house})
    random = Random(seed)
    while True:
        cards = in_order(random.sample(rules.deck, TABLE_CARDS + 3))
        table = solve(Position(rules=rules, hand=cards)).table
        if len(cards_in(table)) >= TABLE_CARDS:
            break
    order = list(without(rules.deck, cards_in(table)))
    random.shuffle(order)
    first = Round.dealt(Deal(order=tuple(order), table=table), rules, 2)
    seats = (Seat("You"), Seat("Computer", level))
    return Game(rules=rules, seats=seats, seed=seed, rounds=(first,))


def timed(board: Board, event: str, test: str, act) -> dict[str, float]:
    board.root.evaluate(_WATCH, [event, test])
    act()
    timing = board.page.evaluate("window.timing")
    board.skip()
    return timing


def measure(board: Board) -> dict[str, dict[str, float]]:
    timings = {}
    for name, test in (("drop drawn", _ON_TABLE), ("drop judged", _JUDGED)):
        timings[name] = timed(
            board, "pointerup", test, lambda: board.drag(board.held(board.hand()[0]))
        )
        board.press("Undo")
    timings["hint"] = timed(board, "click", _HINTED, board.button("Hint").click)
    timings["computer's reply"] = timed(board, "click", _REPLYING, board.button("Draw").click)
    return timings


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=45)
    parser.add_argument("--level", choices=PLAYERS, default=DEFAULT_PLAYER)
    args = parser.parse_args()
    presets = list(PRESETS)
    games = [crowded_game(presets[n % len(presets)], args.level, n) for n in range(args.games)]
    timings = defaultdict(list)
    with (
        tempfile.TemporaryDirectory() as home,
        Server(Path(home)) as server,
        sync_playwright() as playwright,
    ):
        page = launch(playwright).new_page(**WIDE)
        page.set_default_timeout(PATIENCE)
        for game in games:
            for name, timing in measure(server.open_game(page, game)).items():
                timings[name].append(timing)

    print(f"{TABLE_CARDS} or more cards on the table, against {args.level}")
    print(f"{'':18}{'count':>6}{'median':>11}{'p95':>11}{'worst':>11}")
    p95 = {}
    for name, taken in timings.items():
        times = [timing["ms"] for timing in taken]
        p95[name] = quantiles(times, n=20, method="inclusive")[-1]
        figures = "".join(f"{ms:8.0f} ms" for ms in (median(times), p95[name], max(times)))
        print(f"{name:18}{len(times):6}{figures}")
    late = sum(timing["frames"] > 0 for timing in timings["drop drawn"])
    print(f"drops not drawn in their own frame: {late}")
    return int(late > 0 or max(p95["hint"], p95["computer's reply"]) > TARGET)


if __name__ == "__main__":
    sys.exit(main())
