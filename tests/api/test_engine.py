"""The routes that need no token, on a real server."""

import json
import re
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from jsonschema import Draft202012Validator

from analyzer.api.engine import Options, SolveBody
from analyzer.cli import main
from analyzer.puzzles.puzzle import KEYS
from tests.api.client import Script
from tests.browser.driver import ROOT, Server

POSITION = {"table": "r4-8 | kbo9", "hand": "r6 j b2"}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("home")) as running:
        yield running
    assert "Traceback" not in running.log.read_text()


@pytest.fixture(scope="module")
def post(server):
    """It checks each answer against the server's own description."""
    script = Script(server.url)
    described = script.send("GET", "openapi.json").json()

    def send(path, **body):
        answer = script.send("POST", path, body)
        responses = described["paths"][f"/api/{path}"]["post"]["responses"]
        content = responses.get(str(answer.status_code), responses["default"])["content"]
        schema = content["application/json"]["schema"] | {"components": described["components"]}
        Draft202012Validator(schema).validate(answer.json())
        return answer.json()

    return send


def test_solve_answers_as_the_command_does(post, capsys):
    position = {"table": "4-8h | 8cds", "hand": "6h Kc"}
    flags = [f"--{key}={value}" for key, value in position.items()]
    assert main(["solve", "--json", "--alternatives=3", "--why=Kc", "--outs", *flags]) == 0
    answer = post("solve", **position, alternatives=3, why="Kc", outs=True, name="typed position")
    assert answer == json.loads(capsys.readouterr().out)


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ({"hand": "r14"}, 'hand: "r14" is not a tile'),
        ({"hnad": "r1"}, 'did you mean "hand"'),
        (POSITION | {"alternatives": 51}, "alternatives"),
        (POSITION | {"why": "k1"}, "why: the hand has no"),
        (POSITION | {"others": [0]}, "others"),
        (POSITION | {"lang": "xx"}, 'unknown language "xx"'),
        ({"table": "r1 r2", "hand": "k5"}, "not a run or a set"),
    ],
)
def test_a_refusal_has_the_rooms_form(post, body, words):
    error = post("solve", **body)["error"]
    assert error["code"] == "malformed" and words.lower() in error["text"].lower()


def test_the_description_has_every_route_and_only_real_keys(server):
    paths = Script(server.url).send("GET", "openapi.json").json()["paths"]
    manual = "".join((ROOT / "docs" / page).read_text("utf-8") for page in ("http.md", "rooms.md"))
    assert [path for path in paths if path.replace("{room}", "ROOM") not in manual] == []
    assert {"/api/solve", "/api/picture.svg", "/api/rooms/{room}/commands"} <= paths.keys()
    assert set(SolveBody.__struct_fields__) <= {*KEYS, *Options.__struct_fields__}


@pytest.mark.parametrize(
    ("command", "body", "status", "expected"),
    [
        ("check", {"table": "r4-8", "after": "r4-6 | r6-8"}, 0, {"played": ["r6"], "reason": None}),
        ("check", {"table": "", "after": "r12 r13 r1"}, 1, {"reason": "loops"}),
        ("check", {"table": "", "after": "r12 r13 r1", "house": "ace=wrap"}, 0, {"legal": True}),
        ("check", {"table": "r4-6", "after": "r4-7", "hand": "k1"}, 1, {"reason": "not_in_hand"}),
        ("check", {"table": "r4-6", "after": "r4 r5 r6 double"}, 0, {"played": ["double"]}),
        ("repair", {"table": "r3 r4 | r5 k5 b5 o5"}, 0, {"moved": 1, "removed": [], "parts": [1]}),
        ("repair", {"table": "r3 r4 | kbo5"}, 0, {"removed": ["r3", "r4"]}),
        ("repair", {"table": "r3 r4 | r5 k5 b5", "hand": "r2 k1"}, 0, {"added": ["r2"]}),
    ],
)
def test_check_and_repair_answer_as_their_commands_do(
    post, capsys, command, body, status, expected
):
    flags = [f"--{key}={value}" for key, value in body.items()]
    assert main([command, "--json", *flags]) == status
    answer = post(command, **body)
    assert answer == json.loads(capsys.readouterr().out) == answer | expected
    assert main([command, *flags]) == status
    assert capsys.readouterr().out.startswith(answer["text"])


def test_the_page_finishes_a_move_and_applies_it(post):
    position = {"table": "k1 k2", "hand": "k3 k5 j r1 o1"}
    assert "hand can mend it" in post("solve", **position)["error"]["text"]
    assert len(post("repair", **position)["added"]) == 1
    board = post("repair", **position, most=True, boards=True)["board"]
    assert (board["start"]["broken"], board["steps"][-1]["broken"], board["left"]) == ([0], [], [])
    applied = post("edit", position=position, edit={"do": "apply", "table": board["table"]})
    assert applied["entered"]["hand"] == [] and not applied["broken_meld"]
    assert "hnad" in post("repair", table="k1", hnad="k2")["error"]["text"]


def test_the_special_jokers_have_keys_and_labels(post):
    position = {"rules": "rummikub-twist", "table": "r4 r5"}
    shown = post("edit", position=position, edit={"do": "tap", "card": "double", "to": "table"})
    assert set(shown["deck"]["special_jokers"]) == {"double", "change", "mirror"}
    assert shown["entered"]["table"][0]["stands_for"] == {"2": ["r6", "r7"]}
    plain = post("edit", position=shown["position"], edit={"do": "game", "rules": "rummikub"})
    assert plain["mistake"]["text"].startswith("This game has no double joker.")


def test_the_simplest_play_is_as_large_and_moves_less(post):
    table = "k7-9 | r5-7 | kor10 | b7 j b9 b10 b11 | bor2 | kbr3 | kbor4 | kbo5 | bor6 | o7-9"
    position = {"table": table, "hand": "b12 b13 o5 r2"}
    best, simplest = post("solve", **position), post("solve", **position, simplest=True)
    assert simplest["cards_played"] == best["cards_played"] == 3
    assert simplest["cards_moved"] == 11 <= best["cards_moved"]
    assert len(simplest["parts"]) > 1 and sum(simplest["parts"]) == len(simplest["steps"])


def test_a_score_pad_is_exported_as_a_file(server, post):
    start = {"do": "start", "names": ["Zoë", "=1+1"], "rules": "rummikub"}
    post("score-pad", evening="e", change=start)
    round = {"do": "score", "round": "r", "went_out": 0, "racks": ["", "j r5"]}
    assert post("score-pad", evening="e", change=round)["sheet"]["totals"] == [35, -35]
    answer = Script(server.url).send("GET", "score-pad.csv?evening=e")
    assert answer.content.decode() == "\ufeffRound,Zoë,'=1+1\r\n1,35,-35\r\nTotal,35,-35\r\n"
    assert Script(server.url).send("GET", "score-pad.csv?evening=f").status_code == 400


def test_the_picture_shows_every_card(server):
    answer = Script(server.url).send("GET", "picture.svg", params=POSITION | {"keep": "k1"})
    assert answer.headers["content-type"].startswith("image/svg+xml")
    cards = [node.get("data-card") for node in ElementTree.fromstring(answer.text).iter()]
    assert " ".join(filter(None, cards)) == "r4 r5 r6 r7 r8 k9 b9 o9 b2 r6 j"
    assert Script(server.url).send("GET", "picture.svg?hand=<b>").status_code == 400


def test_the_manuals_example_runs(server):
    manual = (ROOT / "docs/http.md").read_text("utf-8")
    code, output = re.search(r"```python\n(.*?)```.*?```text\n(.*?)```", manual, re.S).groups()
    command = [sys.executable, "-c", code.replace("http://127.0.0.1:8501", server.url)]
    assert subprocess.run(command, capture_output=True, text=True).stdout == output


def test_the_page_edits_a_position_and_gets_its_boards(post):
    shown = post("edit", position=POSITION, edit={"do": "tap", "card": "r9", "to": "hand"})
    assert shown["position"]["hand"] == "r6 j b2 r9"
    advised = post("solve", **shown["asked"]["keys"], others=[7, 12], boards=True)
    assert advised["boards"]["advice"]["played"] == advised["advice"]["played"]
    boards = post("solve", **shown["asked"]["keys"], boards=True)["boards"]
    assert boards["plays"][0]["played"] == ["r6", "r9", "j"]
    regrouped = post("solve", table="r1 r2 | r3 r4", hand="r5", boards=True)["boards"]
    assert regrouped["notes"][0].startswith("Red 1") and "r1" not in "".join(regrouped["notes"])


def test_an_answer_that_is_sent_again_gets_the_same_outcome(post):
    ticket = post("puzzles/open", puzzle="Split the hearts")["task"]["ticket"]
    home = post("puzzles/board", ticket=ticket)["board"]["home"]
    assert post("puzzles/answer", id="a", ticket=ticket, layout=home)["error"]["code"] == "illegal"
    first = post("puzzles/answer", id="b", ticket=ticket)
    assert re.fullmatch(r"There is a play\. Keep looking\. Rating \d+ \(-\d+\)\.", first["text"])
    assert post("puzzles/answer", id="b", ticket=ticket) == first
    assert post("puzzles/list", game="manipulation", level=1)["solved"] == 0
