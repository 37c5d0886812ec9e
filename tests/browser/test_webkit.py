"""A short game in WebKit, the engine of every browser on an iPhone."""

import os
import shutil
import signal
import subprocess
import time
from contextlib import suppress

import pytest
import requests

from tests.browser.driver import PATIENCE, unused_port
from tests.game.tables import stacked_game

FIND = """const roots = [...document.querySelectorAll("*")].map((node) => node.shadowRoot);
const find = (selector) => roots.map((root) => root?.querySelector(selector)).find(Boolean);"""


class WebKit:
    """Debian's WebKitGTK, through the few commands of WebDriver that the test needs."""

    def __init__(self, port):
        self.url, self.http = f"http://127.0.0.1:{port}/session", requests.Session()
        self.http.trust_env = False

    def send(self, path, **body):
        answer = self.http.post(self.url + path, json=body, timeout=PATIENCE / 1000)
        assert answer.ok, answer.text
        return answer.json()["value"]

    def start(self):
        with suppress(requests.ConnectionError):
            self.url += "/" + self.send("", capabilities={})["sessionId"]
            return True
        return False

    def read(self, expression):
        return self.send("/execute/sync", script=f"{FIND} return {expression}", args=[])

    def wait_for(self, expression):
        return until(lambda: self.read(expression), lambda: self.read("document.body.innerText"))

    def press(self, *selectors):
        """Down on the first, and up on the last."""
        moves = []
        for selector in selectors:
            box = self.wait_for(f"find('{selector}')?.getBoundingClientRect().toJSON()")
            x, y = int(box["x"] + box["width"] / 2), int(box["y"] + box["height"] / 2)
            moves.append({"type": "pointerMove", "x": x, "y": y, "duration": 50})
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        steps = [moves[0], down, *moves[1:], up]
        self.send("/actions", actions=[{"type": "pointer", "id": "mouse", "actions": steps}])


def until(attempt, explain=str):
    deadline = time.monotonic() + PATIENCE / 1000
    while not (found := attempt()):
        assert time.monotonic() < deadline, explain()
        time.sleep(0.1)
    return found


@pytest.fixture
def webkit(tmp_path):
    if not (shutil.which("WebKitWebDriver") and shutil.which("xvfb-run")):
        missing = pytest.fail if os.environ.get("REQUIRE_BROWSER") == "1" else pytest.skip
        missing("the WebKit test needs Debian's webkit2gtk-driver, xvfb and xauth")
    port = unused_port()
    driver = subprocess.Popen(
        ["xvfb-run", "-a", "-s", "-screen 0 1280x1024x24", "WebKitWebDriver", f"--port={port}"],
        env=os.environ | {"HOME": str(tmp_path), "WEBKIT_DISABLE_COMPOSITING_MODE": "1"},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
    try:
        until((browser := WebKit(port)).start)
        yield browser
    finally:
        os.killpg(driver.pid, signal.SIGTERM)
        driver.wait()


def test_the_first_screen_a_turn_and_the_analyze_page(server, webkit):
    webkit.send("/url", url=server.url)
    webkit.wait_for("Boolean(find('.slides'))")
    room = server.store.add(stacked_game("7h 2c 9d", "Ks Kd 3c", table="4-6h"))
    webkit.send("/url", url=f"{server.url}/?game={room.id}")
    assert "gradient" in webkit.wait_for(
        "find('.live .felt') && getComputedStyle(find('.felt')).backgroundImage"
    )
    webkit.press('[data-card="7h"]', '[data-card="6h"]')
    webkit.press(".acts .primary:enabled")
    until(lambda: server.store.load(room.id).game.rounds[0].moves)
    assert server.store.load(room.id).log[0].played == ("7h",)
    webkit.send("/url", url=f"{server.url}/analyze?table=4h+5h+6h&hand=7h")
    webkit.wait_for("Boolean(find('[data-face=\"7h\"]'))")
    assert "Error" not in webkit.read("document.body.innerText")
