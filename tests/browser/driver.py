"""A real server and a real browser, for the tests and the benchmark."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

from playwright.sync_api import Browser, Locator, Page, Playwright, expect

from analyzer.game.game import Game
from analyzer.rooms.store import Store

ROOT = Path(__file__).parents[2]
WIDE = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
PATIENCE = int(
    os.environ.get("PATIENCE_MS", 60_000)
)  # milliseconds; generous, since the machine may be busy
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
_SERVE_SCRIPT = """
import sys
from analyzer.web.server import Path, Site, serve
serve(Site(), int(sys.argv[1]), print, Path(sys.argv[2]))
"""

expect.set_options(timeout=PATIENCE)


def find_chromium() -> str | None:
    # The shell has no windows of its own to draw, and takes half the time.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


def launch(playwright: Playwright) -> Browser:
    return playwright.chromium.launch(executable_path=find_chromium(), args=_QUIET)


def unused_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Server:
    """`rummy-analyzer play` on loopback, or another command or script, saving in `home`."""

    def __init__(
        self,
        home: Path,
        script: Path | None = None,
        folder: Path = ROOT,
        command: tuple[str, ...] = ("play", "--no-browser"),
        env: dict[str, str] | None = None,
    ) -> None:
        self.command, self.env = command, env or {}
        self.folder = folder  # to run in
        self.home, self.script, self.port = home, script, unused_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.store = Store(home, patience=30)
        self.log = home / "server.log"

    def __enter__(self) -> "Server":
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()

    def start(self) -> None:
        command = ["-m", "analyzer", *self.command, f"--port={self.port}"]
        if self.script == ROOT / "app.py":
            command = ["-m", "streamlit", "run", str(self.script), f"--server.port={self.port}"]
            command.append("--server.headless=true")
        elif self.script:
            command = ["-c", _SERVE_SCRIPT, str(self.port), str(self.script)]
        self.home.mkdir(parents=True, exist_ok=True)
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [sys.executable, *command],
                cwd=self.folder,
                env=os.environ | {"RUMMY_ANALYZER_HOME": str(self.home)} | self.env,
                stdout=log,
                stderr=log,
                # A background job inherits a Ctrl-C that is ignored.
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            )
        deadline = time.monotonic() + PATIENCE / 1000
        while self.process.poll() is None and time.monotonic() < deadline:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", self.port)) == 0:
                    return
            time.sleep(0.1)
        self.kill()
        raise RuntimeError(f"the server did not start:\n{self.log.read_text()}")

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def open_game(self, page: Page, game: Game) -> "Board":
        """Save a game and sit down at it."""
        page.goto(f"{self.url}/?game={self.store.add(game).id}")
        return Board(page).settle()


class Board:
    """One board of a page, worked as a player works it. Cards go by their notation."""

    def __init__(self, page: Page, key: str | None = None) -> None:
        self.page = page
        self.root = (page.locator(f".st-key-{key}") if key else page).locator(".board").first
        self.hand_zone = self.root.locator('[data-zone="hand"]')
        self.felt = self.root.locator('[data-zone="table"]')
        self.status = self.root.locator(".status")

    def settle(self) -> "Board":
        """Wait until Python has answered, the computer has played and the cards lie still."""
        self.root.wait_for()
        self.root.evaluate(
            """async (board, patience) => {
                const moving = () => board.getRootNode().getAnimations().length;
                const end = performance.now() + patience;
                while (board.ariaBusy !== "false" || moving()) {
                    if (performance.now() > end) throw new Error("the board did not settle");
                    await new Promise((resolve) => setTimeout(resolve, 15));
                }
            }""",
            PATIENCE,
        )
        return self

    def skip(self) -> "Board":
        """`settle`, without watching the computer's move to its end."""
        self.root.evaluate(
            """board => {
                const timer = setInterval(() => {
                    if (board.ariaBusy === "false") clearInterval(timer);
                    else board.dispatchEvent(new KeyboardEvent("keydown", {key: "Escape"}));
                }, 30);
            }"""
        )
        return self.settle()

    def button(self, name: str) -> Locator:
        return self.root.get_by_role("button", name=name, exact=True)

    def press(self, name: str) -> None:
        self.button(name).click()
        self.settle()

    def held(self, card: str) -> Locator:
        return self.hand_zone.locator(f'[data-card="{card}"]').first

    def laid(self, card: str) -> Locator:
        return self.felt.locator(f'[data-card="{card}"]').first

    def hand(self) -> list[str]:
        return self.marked("[data-zone=hand] [data-card]")

    def melds(self) -> list[str]:
        """Sorted, each as its notation."""
        script = "ms => ms.map(m => [...m.children].map(c => c.dataset.card).join(' '))"
        return sorted(self.root.locator("[data-meld]").evaluate_all(script))

    def marked(self, selector: str) -> list[str]:
        return self.root.locator(selector).evaluate_all("cs => cs.map(c => c.dataset.card)")

    def cards(self) -> Counter[str]:
        return Counter(self.marked("[data-card]"))

    def open_felt(self) -> tuple[float, float]:
        """The point of the felt that is furthest from any meld."""
        return self.felt.evaluate(
            """felt => {
                const box = felt.getBoundingClientRect();
                const melds = [...felt.querySelectorAll("[data-meld]")]
                    .map((meld) => meld.getBoundingClientRect());
                let best = [-1];
                for (let y = box.top + 20; y < box.bottom - 20; y += 10)
                    for (let x = box.left + 20; x < box.right - 20; x += 10) {
                        const far = Math.min(120, ...melds.map((m) => Math.hypot(
                            Math.max(m.left - x, x - m.right, 0),
                            Math.max(m.top - y, y - m.bottom, 0))));
                        if (far > best[0]) best = [far, x, y];
                    }
                return best.slice(1);
            }"""
        )

    def point(self, place: Locator | None) -> tuple[float, float]:
        """The middle of a card or a zone; None is the open felt."""
        if place is None:
            return self.open_felt()
        box = place.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def drag(self, card: Locator, place: Locator | None = None) -> None:
        """With the mouse. It does not wait for Python."""
        self.root.scroll_into_view_if_needed()
        start, end = self.point(card), self.point(place)
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=3)
        self.page.mouse.up()

    def swipe(self, card: Locator, place: Locator | None = None) -> None:
        """Drag with a finger."""
        self.root.scroll_into_view_if_needed()
        (x0, y0), (x1, y1) = self.point(card), self.point(place)
        touch = self.page.context.new_cdp_session(self.page)
        for kind, part in (("touchStart", 0), ("touchMove", 0.5), ("touchMove", 1)):
            points = [{"x": x0 + (x1 - x0) * part, "y": y0 + (y1 - y0) * part}]
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        touch.detach()

    def tap(self, *places: Locator | None) -> None:
        """With a finger where the page has touch, and otherwise with the mouse."""
        self.root.scroll_into_view_if_needed()
        touch = self.page.evaluate("navigator.maxTouchPoints > 0")
        for place in places:
            (self.page.touchscreen.tap if touch else self.page.mouse.click)(*self.point(place))
