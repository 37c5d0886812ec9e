"""The routes and the socket of a real server."""

import json
import re
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from websockets.exceptions import InvalidStatus

from analyzer.game.game import read_record
from tests.api.client import Script, best_move, heard, play_round
from tests.browser.driver import ROOT, Server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("home"), command=("serve",)) as running:
        yield running
    assert "Traceback" not in running.log.read_text()


def started(server, *computers, **more):
    """The seat to move, and the other person."""
    ada = Script(server.url).create("human", "human", *computers, **more)
    ben = Script(server.url).join(ada.room)
    return (ada, ben) if ada.command("start").json()["turn"] == 0 else (ben, ada)


def refusal(answer):
    assert answer.json()["error"]["text"]
    return answer.status_code, answer.json()["error"]["code"]


def test_two_scripts_and_a_computer_play_a_game_and_a_rematch(server):
    ada = Script(server.url).create("human", "human", "strong", rules="manipulation")
    assert (ada.view()["status"], refusal(ada.command("start"))) == ("waiting", (409, "not_now"))
    ben = Script(server.url).join(ada.room.lower())
    assert refusal(ben.command("start")) == (403, "not_host")
    late = Script(server.url).send("POST", f"rooms/{ada.room}/join", {"name": "Ada"})
    assert refusal(late) == (409, "full")
    ada.command("start")
    assert refusal(ada.send("GET", "rooms/ROOM/record")) == (409, "not_now")
    view = play_round(ada, ben)
    assert list(read_record(ben.send("GET", "rooms/ROOM/record").text).totals) == view["totals"]
    (ben.room,) = {script.command("rematch").json()["rematch"] for script in (ada, ben, ada)}
    assert (ben.view()["seat"], len(ben.send("GET", "rooms").json())) == (1, 2)


def test_a_socket_hears_every_change_and_a_watcher_sees_no_hand(server):
    mover, other = started(server)
    watcher = Script(server.url)
    watcher.room = mover.room
    with mover.socket() as own, other.socket() as theirs, watcher.socket() as watching:
        sockets = (own, theirs, watching)
        first = [heard(socket)["view"] for socket in sockets]
        theirs.send(json.dumps({"id": "1", "kind": "draw"}))
        assert heard(theirs)["error"]["code"] == "not_your_turn"
        own.send("[")
        assert heard(own)["error"]["code"] == "malformed"
        own.send(" " * 100_000)
        assert heard(own)["error"]["code"] == "too_large"
        own.send(json.dumps({"id": "1", "kind": "draw"}))
        second = [heard(socket)["view"] for socket in sockets]
    assert [len(view["hand"]) for view in second] == [16, 15, 0]
    assert {view["version"] for view in second} == {first[0]["version"] + 1}
    assert refusal(watcher.command("draw")) == (401, "no_such_token")


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"data": b"{"}, (400, "malformed")),
        ({"data": b'{"id": "\xff", "kind": "draw"}'}, (400, "malformed")),
        ({"data": b'{"id": "1", "kind": "draw", "x": ' + b"[" * 60_000}, (400, "malformed")),
        ({"body": {"kind": "draw"}}, (400, "malformed")),
        ({"body": {"id": "1", "kind": "cheat"}}, (400, "malformed")),
        ({"body": {"id": "1", "kind": "play", "table": [[7]]}}, (400, "malformed")),
        ({"body": {"id": "1", "kind": "play", "table": []}}, (409, "illegal")),
        ({"body": {"id": "1", "kind": "hint"}}, (403, "no_hints")),
        ({"data": b" " * 100_000}, (413, "too_large")),
        ({"headers": {"Authorization": "Bearer wrong"}}, (401, "no_such_token")),
        ({"headers": {"Origin": "https://elsewhere.test"}}, (403, "foreign_origin")),
        ({"headers": {"Origin": "null"}}, (403, "foreign_origin")),
        ({"headers": {"Host": "elsewhere.test"}}, (403, "foreign_origin")),
    ],
)
def test_a_refusal_changes_nothing(server, options, expected):
    mover, _ = started(server, hints=False)
    before = mover.view()
    assert refusal(mover.send("POST", "rooms/ROOM/commands", **options)) == expected
    assert mover.view() == before


def test_a_socket_from_another_site_or_with_a_wrong_token(server):
    ada, _ = started(server)
    with pytest.raises(InvalidStatus, match="403"):
        ada.socket(origin="https://elsewhere.test")
    ada.token = "wrong"
    with ada.socket() as socket:
        assert heard(socket)["error"]["code"] == "no_such_token"


def test_a_solo_game_is_its_owners_alone(server):
    ada, stranger = Script(server.url).create("human", "easy"), Script(server.url)
    ada.command("start")
    stranger.room = ada.room
    for method, path in (("GET", ""), ("GET", "/record"), ("DELETE", ""), ("POST", "/link")):
        assert stranger.send(method, f"rooms/ROOM{path}").status_code == 401
    assert stranger.send("GET", "rooms").json() == []
    assert read_record(ada.send("GET", "rooms/ROOM/record").text).seats[0].name == "Ada"
    assert ada.send("DELETE", "rooms/ROOM").status_code == 204
    assert refusal(ada.send("GET", "rooms/ROOM")) == (404, "no_such_room")


def test_a_private_link_moves_a_seat_once(server):
    old, _ = started(server)
    hand, key = (
        old.view()["hand"],
        old.send("POST", "rooms/ROOM/link").json()["link"].split("=")[-1],
    )
    new, claim = Script(server.url), (f"rooms/{old.room}/claim", {"key": key})
    assert new._sit(new.send("POST", *claim), 200).view()["hand"] == hand
    assert old.send("GET", "rooms/ROOM").status_code == 401
    assert Script(server.url).send("POST", *claim).status_code == 401


def test_an_acknowledged_command_survives_a_kill_and_no_token_is_kept(server):
    mover, other = started(server)
    with closing(sqlite3.connect(server.home / "rummy.sqlite")) as database:
        database.execute("BEGIN EXCLUSIVE")
        assert refusal(mover.command("draw", id="once")) == (503, "not_saved")
    mover.command("draw", id="once")
    other.command("draw")
    before = mover.view()
    server.kill()
    kept = b"".join(path.read_bytes() for path in server.home.iterdir())
    assert mover.room.encode() in kept and mover.token.encode() not in kept
    server.start()
    assert mover.command("draw", id="once").json() == before


def test_a_club_may_share_an_address_but_not_guess_codes(server):
    club = [Script(server.url).create("human", "human") for _ in range(60)]
    guesser, behind_proxy = Script(server.url), {"X-Forwarded-For": "192.0.2.7"}
    statuses = [guesser.send("GET", "rooms/AAAAAA", headers=behind_proxy).status_code for _ in club]
    assert (statuses[:30], statuses[-1]) == ([404] * 30, 429)
    assert club[0].send("GET", "rooms/ROOM", headers=behind_proxy).status_code == 200
    assert guesser.send("GET", f"rooms/{club[0].room}").status_code == 200


def test_a_phone_can_keep_the_page(server):
    http = Script(server.url).http
    page = http.get(server.url, headers={"Accept": "text/html"})
    assert 'rel="manifest"' in page.text and "HttpOnly" in page.headers["set-cookie"]
    icons = http.get(f"{server.url}/manifest.webmanifest").json()["icons"]
    assert [http.get(server.url + icon["src"]).content[1:4] for icon in icons] == [b"PNG"] * 2


@pytest.mark.parametrize("script", [None, ROOT / "app.py"], ids=["play", "streamlit run"])
def test_the_users_own_streamlit_settings_do_not_leak(tmp_path, script):
    (tmp_path / ".streamlit").mkdir()
    (tmp_path / ".streamlit/config.toml").write_text(
        '[server]\nbaseUrlPath = "mine"\nenableCORS = false\nenableXsrfProtection = false'
    )
    with Server(tmp_path, script, env={"HOME": str(tmp_path)}) as server:
        ada = Script(server.url).create("human", "easy")
        health = ada.http.get(f"{server.url}/_stcore/health")
    assert (health.text, "_streamlit_xsrf" in health.cookies) == ("ok", True)
    assert health.headers.get("access-control-allow-origin") != "*"


def test_the_manuals_bot_plays_a_game(server):
    (bot,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs/rooms.md").read_text("utf-8"), re.S)
    ada = Script(server.url).create("human", "human", rules="manipulation")
    command = [sys.executable, "-c", bot.replace("8501", str(server.port)), ada.room]
    with ada.socket() as socket, subprocess.Popen(command, cwd=ROOT) as process:
        try:
            while heard(socket)["view"]["seats"][1]["name"] != "Bot":
                pass
            ada.command("start")
            while (view := heard(socket)["view"])["status"] == "playing":
                if view["turn"] == 0:
                    ada.command(**best_move(view))
            assert process.wait(60) == 0
        finally:
            process.kill()
