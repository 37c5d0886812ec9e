"""A game through Caddy with TLS, set up as docs/hosting.md says."""

import os
import re
import shutil
import ssl
import subprocess
import time
from contextlib import suppress

import pytest
import requests

from tests.api.client import Script, heard, play_round
from tests.browser.driver import ROOT, Server, unused_port

# A certificate of its own, trusted by nothing else, and no port but one on loopback.
ON_LOOPBACK = """{
    admin off
    local_certs
    skip_install_trust
    auto_https disable_redirects
    default_bind 127.0.0.1
}
"""


@pytest.fixture
def site(tmp_path):
    if not shutil.which("caddy"):
        stop = pytest.fail if os.environ.get("REQUIRE_BROWSER") == "1" else pytest.skip
        stop("this test needs caddy on PATH")
    url = f"https://localhost:{unused_port()}"
    with Server(tmp_path / "home", command=("serve", f"--public-url={url}")) as server:
        manual = (ROOT / "docs/hosting.md").read_text("utf-8")
        (text,) = re.findall(r"```caddyfile\n(.*?)```", manual, re.S)
        text = text.replace("rummy.example.org", url).replace("8501", str(server.port))
        (tmp_path / "Caddyfile").write_text(ON_LOOPBACK + text)
        folders = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(tmp_path))
        caddy = subprocess.Popen(["caddy", "run"], cwd=tmp_path, env=os.environ | folders)
        try:
            root = str(tmp_path / "caddy/pki/authorities/local/root.crt")
            for _ in range(300):
                with suppress(OSError, requests.RequestException):
                    if Script(url, root).send("GET", "health").ok:
                        break
                time.sleep(0.1)
            yield url, root
        finally:
            caddy.kill()
            caddy.wait()


def test_a_game_through_caddy(site):
    url, root = site
    ada = Script(*site).create("human", "human", "easy", rules="manipulation")
    ben = Script(*site).join(ada.room)
    with ben.socket(
        ssl=ssl.create_default_context(cafile=root), origin=url, max_queue=None
    ) as socket:
        assert heard(socket)["view"]["status"] == "waiting"
        ada.command("start")
        last = play_round(ada, ben)
        while (view := heard(socket)["view"])["version"] < last["version"]:
            assert view["status"] == "playing"
    assert view["status"] == "over"
    assert ben.send("POST", "rooms/ROOM/link").json()["link"].startswith(f"{url}/?room=")
    page = ada.http.get(url, headers={"Accept": "text/html"}, verify=root)
    assert "; Secure" in page.headers["set-cookie"]
