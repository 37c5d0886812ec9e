import asyncio
import os
import re
import socket
import subprocess
import sys
import tomllib
from argparse import Namespace
from contextlib import nullcontext
from pathlib import Path
from unittest.mock import MagicMock

import pytest

from analyzer.api import site
from analyzer.api.gate import Gate
from analyzer.api.limits import Limits
from analyzer.cli import main, play
from analyzer.model.errors import InputError
from analyzer.storage.claim import claim_folder
from analyzer.web import server
from analyzer.web.assets import STATIC

CONFIG = ".streamlit/config.toml"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("RUMMY_ANALYZER_HOME", str(tmp_path))


def test_both_ways_to_start_have_the_same_safe_settings():
    text = (Path(__file__).parents[2] / CONFIG).read_text()
    assert text == (server.ENTRY.parent / CONFIG).read_text()
    config = tomllib.loads(text)
    assert config["server"]["address"] == "127.0.0.1"
    assert config["browser"]["gatherUsageStats"] is False
    assert config["client"]["showErrorDetails"] == "none"


@pytest.fixture
def started(monkeypatch):
    """Runs the command without its server, and gives the address that it would have used."""

    def start(host, port, lan=False):
        calls = []

        def serve(site, port, announce):
            calls.append((site.host, port))
            announce()

        monkeypatch.setattr(server, "serve", serve)
        assert play.run(Namespace(host=host, port=port, lan=lan, no_browser=True)) == 0
        return calls[0]

    return start


def test_a_busy_port_gives_way_to_the_next(started, capsys):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        assert started("127.0.0.1", port)[1] > port
    message = capsys.readouterr().err
    assert f"Port {port} is not free" in message
    assert "login" not in message


def test_another_host_gets_a_warning(started, monkeypatch, capsys):
    monkeypatch.setattr(server, "free_port", lambda host, port: port)
    assert started("0.0.0.0", 9000) == ("0.0.0.0", 9000)
    assert "There is no login" in capsys.readouterr().err


def test_lan_prints_the_address_and_a_qr_code(started, monkeypatch, capsys):
    monkeypatch.setattr(server, "free_port", lambda host, port: port)
    monkeypatch.setattr(site, "lan_address", lambda: "192.168.1.20")
    assert started(None, 9000, lan=True) == ("0.0.0.0", 9000)
    said = capsys.readouterr().out
    assert "On this network it is at http://192.168.1.20:9000" in said
    assert sum("█" in line for line in said.splitlines()) > 12


def test_a_bad_streamlit_variable_is_named(monkeypatch, capsys):
    monkeypatch.setenv("STREAMLIT_SERVER_MAX_UPLOAD_SIZE", "lots")
    assert main(["play", "--no-browser"]) == 2
    assert "STREAMLIT_SERVER_MAX_UPLOAD_SIZE" in capsys.readouterr().err


@pytest.mark.parametrize(
    "url", ["rummy.example.org", "https://", "https://a.test/rummy", "http://["]
)
def test_a_bad_public_url(url, capsys):
    assert main(["serve", "--public-url", url]) == 2
    assert "is not an address like" in capsys.readouterr().err


def test_an_empty_host_is_not_every_host(started):
    with pytest.raises(InputError, match="give an address"):
        started("", 9000)


def test_streamlit_sees_no_origin_that_would_make_it_look_up_an_address():
    async def streamlit(scope, receive, send):
        seen.append(dict(scope["headers"]))

    headers = [(b"host", b"127.0.0.1:8501"), (b"origin", b"https://a.test")]
    scope = {"type": "websocket", "scheme": "ws", "path": "/_stcore/stream", "headers": headers}
    seen, gate = [], Gate(streamlit, site.Site(public_url="https://a.test"), Limits())
    asyncio.run(gate(scope, None, None))
    assert b"host" in seen[0] and b"origin" not in seen[0]


def test_our_settings_win_over_the_users(tmp_path):
    (tmp_path / ".streamlit").mkdir()
    (tmp_path / CONFIG).write_text("server.baseUrlPath = 'x'\nclient.showErrorDetails = 'full'")
    script = (
        "from analyzer.web import server; server.configure_streamlit('127.0.0.1', 9)\n"
        "import streamlit as st; st.App(server.ENTRY, **server.parts(server.Site()))\n"
        "names = 'server.baseUrlPath client.showErrorDetails '\n"
        "names += 'browser.gatherUsageStats server.port'\n"
        "print([st.get_option(name) for name in names.split()])"
    )
    env = os.environ | {"STREAMLIT_BROWSER_GATHER_USAGE_STATS": "true"}
    said = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, env=env, text=True)
    assert said.strip() == "['', 'none', False, 9]"


def test_a_port_is_busy_even_where_the_system_would_share_it(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        monkeypatch.setattr(socket, "create_server", lambda *_, **__: nullcontext())  # as macOS may
        with pytest.raises(InputError, match="is not free"):
            server.free_port("0.0.0.0", busy.getsockname()[1], tries=1)


def test_the_lan_address_is_the_default_routes(monkeypatch):
    virtual, made = MagicMock(ips=[MagicMock(ip="192.168.56.1")]), MagicMock()
    monkeypatch.setattr(site.ifaddr, "get_adapters", lambda: [virtual])
    monkeypatch.setattr(socket, "socket", made)
    probe = made.return_value.__enter__.return_value
    made.return_value.__exit__.return_value = False
    probe.getsockname.return_value = ("10.0.0.7", 1)
    assert site.lan_address() == "10.0.0.7"
    probe.connect.side_effect = OSError  # a network with no way out
    assert site.lan_address() == "192.168.56.1"


@pytest.mark.parametrize("command", ["play", "serve"])
def test_a_second_server_says_where_the_first_is(command, tmp_path, capsys):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with claim_folder(tmp_path, "http://127.0.0.1:1234"):
        assert main([command, f"--port={port}"]) == 2
    assert "already running at http://127.0.0.1:1234" in capsys.readouterr().err


def test_streamlit_run_can_be_told_its_public_url(monkeypatch):
    monkeypatch.setenv("RUMMY_ANALYZER_PUBLIC_URL", "https://a.test/")
    monkeypatch.setattr(server, "start_log", lambda: None)
    monkeypatch.setattr(server, "parts", lambda site: site)
    with server._until_exit:
        hosted = server.parts_for_streamlit_run()
    assert hosted.knows("a.test") and hosted.for_strangers and not hosted.knows("b.test")


def test_no_script_writes_html():
    assert [path.name for path in STATIC.rglob("*.js") if "nnerHTML" in path.read_text()] == []


def test_no_module_awaits_at_its_top_level_which_safari_before_27_may_fail_on():
    awaiting = re.compile(r"^(?:(?:export )?(?:const|let) [^=]+= )?await ", re.MULTILINE)
    assert [path.name for path in STATIC.rglob("*.js") if awaiting.search(path.read_text())] == []
