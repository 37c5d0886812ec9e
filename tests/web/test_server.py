import socket
import tomllib
from argparse import Namespace
from pathlib import Path

import pytest
from streamlit import net_util
from streamlit.web.server import server_util

from analyzer.api import site
from analyzer.cli import main, play
from analyzer.model.errors import InputError
from analyzer.web import server
from analyzer.web.assets import STATIC

CONFIG = ".streamlit/config.toml"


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


def test_a_foreign_page_causes_no_address_lookup(monkeypatch):
    for lookup in ("get_external_ip", "get_internal_ip"):
        monkeypatch.setattr(net_util, lookup, lambda: pytest.fail("looked up"))
    server.forbid_address_lookups()
    assert not server_util.is_url_from_allowed_origins("http://elsewhere.test")


def test_no_script_writes_html():
    assert [path.name for path in STATIC.rglob("*.js") if "nnerHTML" in path.read_text()] == []
