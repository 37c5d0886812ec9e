"""The public API for games and bots, and the examples in docs/bots.md."""

import json
import shlex
import subprocess
import sys

import pytest

from analyzer import (
    BotError,
    Game,
    IllegalPlayError,
    InputError,
    Move,
    Position,
    alternatives,
    arena,
    outs,
    play_game,
    why_stuck,
)
from analyzer.cli import main
from tests.api.client import Script, best_move
from tests.browser.driver import Server
from tests.game.tables import stacked_game
from tests.test_manual import ROOT, blocks

BOT, TOURNAMENT, ENVIRONMENT, NETWORK = blocks("docs/bots.md", "python")
FAULTY = """
from analyzer import Move
class Cheat:
    def __init__(self, seed): pass
    def choose(self, view):
        print("thinking")
        return Move.play([view.hand[:2]])
class Crash(Cheat):
    def choose(self, view): return 1 / 0
class Silent(Cheat):
    def choose(self, view): pass
class Quitter(Cheat):
    def choose(self, view): raise SystemExit
class Seedless:
    def choose(self, view): pass
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (tmp_path / "mybot.py").write_text(BOT)
    (tmp_path / "faulty.py").write_text(FAULTY)
    (tmp_path / "broken.py").write_text("import no_such_library")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path, str(ROOT)])
    yield tmp_path
    for name in ("mybot", "faulty"):
        sys.modules.pop(name, None)


def test_the_manuals_tournaments(folder, capsys):
    for line in blocks("docs/bots.md", "sh")[0].splitlines():
        assert main(shlex.split(line)[1:]) == 0
        assert "mybot:Bot" in capsys.readouterr().out
    exec(TOURNAMENT, {"__name__": "__main__"})
    assert capsys.readouterr().out.startswith("(")


def test_the_manuals_environment(capsys):
    exec(ENVIRONMENT, {})
    assert sorted(line.split()[1] for line in capsys.readouterr().out.splitlines()) == [
        "-1.0",
        "1.0",
    ]


def test_the_manuals_bot_plays_in_a_room(folder):
    with Server(folder) as server:
        ada = Script(server.url).create("human", "human", rules="manipulation")
        socket = ada.socket()
        bot = subprocess.Popen([sys.executable, "-c", NETWORK, server.url, ada.room])
        try:
            while (view := ada.view())["status"] != "over":
                if view["status"] == "playing" and view["turn"] == ada.seat:
                    ada.command(**best_move(view))
                elif view["status"] != "waiting" or ada.command("start").status_code != 200:
                    socket.recv(60)
            assert bot.wait(60) == 0
        finally:
            bot.kill()
            socket.close()


@pytest.mark.parametrize(
    ("bot", "jobs", "message"),
    [
        ("Cheat", 2, 'faulty:Cheat, at move 1, chose "play '),
        ("Crash", 1, "raised ZeroDivisionError: division by zero (faulty.py, line 9)"),
        ("Silent", 1, 'chose "None", but a move must be a Move'),
        ("Quitter", 1, "raised SystemExit"),
        ("Seedless", 1, "raised TypeError"),
    ],
)
def test_a_faulty_bot_is_named_and_its_game_is_saved(folder, capsys, bot, jobs, message):
    players = f"faulty:{bot},strong"
    assert main(["arena", "--rules", "manipulation", "--players", players, f"--jobs={jobs}"]) == 2
    printed, (record,) = capsys.readouterr(), folder.glob("*.json")
    assert not printed.out and message in printed.err and record.name in printed.err
    assert Game.load(record).seats[0].player == f"faulty:{bot}"


@pytest.mark.parametrize(
    ("bot", "message"),
    [
        ("nobot:Bot", 'no module "nobot"'),
        ("mybot:Robot", 'the module has no "Robot"'),
        ("broken:Bot", "importing it raised ModuleNotFoundError"),
        ("bots/my.py:Bot", "write a bot as module:Class"),
        ("mybot:View", "a bot is a class with"),
    ],
)
def test_a_bot_that_cannot_be_loaded(folder, capsys, bot, message):
    assert main(["arena", "--players", f"{bot},strong"]) == 2
    assert message in capsys.readouterr().err


def test_only_the_command_line_loads_code(folder):
    Game.start(seed=1).save("game.json")
    record = json.loads((folder / "game.json").read_text())
    record["seats"][0]["player"] = "mybot:Bot"
    (folder / "game.json").write_text(json.dumps(record))
    sys.path.insert(0, str(folder))
    with pytest.raises(InputError, match="unknown player"):
        play_game(game := Game.load("game.json"), [game.seats[0].player, "easy"])
    assert "mybot" not in sys.modules


def test_a_bot_is_made_once_a_game_and_its_error_keeps_its_cause():
    class Tired:
        def __init__(self, seed):
            self.left = [1, 2]

        def choose(self, view):
            return self.left.pop() and view.draw_or_pass

    with pytest.raises(BotError, match="Tired") as caught:
        arena([Tired, "easy"])
    assert isinstance(caught.value.__cause__, IndexError)
    assert len(caught.value.game.view().hand) == 16
    with pytest.raises(InputError, match="top level of a module"):
        arena([Tired, "easy"], jobs=2)


@pytest.mark.parametrize("table", ["4h 5h 6h", ["4-6h"], [["4h", "5h", "6h"]]])
def test_a_play_may_be_written_in_the_notation(table, tmp_path):
    game = stacked_game("4h 5h 6h Kc", "2c 3d 9s Js").after(Move.play(table))
    assert game.view(0).hand == ("Kc",) and game.turn == 1
    game.save(tmp_path / "game.json")
    assert Game.load(tmp_path / "game.json") == game


POSITION = Position.parse("r4 r5 r6", "r7 k1")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Game.start(9), "seats: "),
        (lambda: Game.start(rules="rumikub"), 'did you mean "rummikub"'),
        (lambda: Game.start().view(2), "seat: "),
        (lambda: Game.start().after(Move("drwa")), 'did you mean "draw"'),
        (lambda: Game.start().after(Move("pass")), "only once there is nothing left to draw"),
        (lambda: Game.load("no such file"), "cannot be read"),
        (lambda: arena("easy,strong"), "give a list"),
        (lambda: arena(["easy", "strong"], games=0), "games: "),
        (lambda: alternatives(POSITION, 0), "count: "),
        (lambda: outs(POSITION, time_limit=0), "time limit: "),
        (lambda: why_stuck(POSITION, "k2"), "the hand has no k2"),
    ],
)
def test_bad_arguments(call, message):
    with pytest.raises((InputError, IllegalPlayError), match=message):
        call()
