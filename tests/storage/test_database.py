import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from threading import Thread

import pytest

from analyzer.cli import main
from analyzer.game.rule_sets import RuleSets
from analyzer.model.errors import RummyError
from analyzer.rooms.store import Store
from analyzer.storage import schema
from analyzer.storage.backup import back_up, restore
from analyzer.storage.claim import claim_folder
from analyzer.storage.database import FILE, Database, data_folder
from analyzer.storage.errors import StoreError, explained
from analyzer.storage.owner import Owner

TESTS = Path(__file__).parents[1]
SAMPLE = TESTS / "storage/samples/rummy-1.sql"
RELEASED = {
    "games.sqlite": "rooms/samples/games-2.sql",
    "puzzles.sqlite": "puzzles/frozen/progress-3.sql",
    "rules.sqlite": "game/samples/rules-1.sql",
}


def run(file, script):
    with closing(sqlite3.connect(file)) as database:
        database.executescript(script)


def rows(file):
    with closing(sqlite3.connect(file)) as database:
        tables = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        found = {name: database.execute(f"SELECT * FROM {name}").fetchall() for (name,) in tables}
    return {name: some for name, some in found.items() if some and name != "about"}


def opened(folder):
    with Database(folder).transaction():
        return rows(folder / FILE)


@pytest.fixture
def released(tmp_path):
    (folder := tmp_path / "old ?#% home").mkdir()
    for name, sample in RELEASED.items():
        run(folder / name, (TESTS / sample).read_text("utf-8"))
    return folder


@pytest.fixture
def whole(tmp_path):
    """What the released samples hold, in today's tables."""
    (folder := tmp_path / "sample").mkdir()
    run(folder / FILE, SAMPLE.read_text("utf-8"))
    return opened(folder)


def test_the_frozen_sample_opens(tmp_path):
    run(tmp_path / FILE, SAMPLE.read_text("utf-8"))
    assert Store(tmp_path).load("K7QF2M").chairs[1].name == "Ben"
    assert list(RuleSets(Owner(), tmp_path).all()) == ["Ours"]


def test_every_row_comes_over_once_and_the_old_files_stay(released, whole, monkeypatch):
    before = {name: (released / name).read_bytes() for name in RELEASED}
    assert opened(released) == whole
    Store(released).delete("K7QF2M")
    assert Store(released).listings(Owner("0")) == []
    assert {name: (released / name).read_bytes() for name in RELEASED} == before
    (released / FILE).unlink()
    monkeypatch.setattr(schema, "VERSIONS", schema.VERSIONS[:1])
    assert opened(released) == {t: r for name in RELEASED for t, r in rows(released / name).items()}


def test_moves_that_are_still_in_an_old_log_come_over(released, tmp_path):
    with closing(sqlite3.connect(released / "games.sqlite", isolation_level=None)) as server:
        server.execute("PRAGMA journal_mode = WAL")
        server.execute("INSERT INTO moves VALUES ('K7QF2M', 0, 1, 'draw')")
        crashed = shutil.copytree(released, tmp_path / "crashed")
    assert len(opened(crashed)["moves"]) == 2


def test_an_upgrade_that_is_killed_starts_again(released, whole):
    dies_after_the_games = (
        "import os, sys, pathlib; from analyzer.storage import database, upgrade\n"
        "copy = upgrade._copy_in\n"
        "upgrade._copy_in = lambda *given: (copy(*given), os._exit(9))\n"
        "database.Database(pathlib.Path(sys.argv[1])).check(every_page=False)"
    )
    assert subprocess.run([sys.executable, "-c", dies_after_the_games, released]).returncode == 9
    assert opened(released) == whole


def test_a_damaged_old_file_is_named_and_nothing_is_half_done(released, whole):
    good = (released / "rules.sqlite").read_bytes()
    (released / "rules.sqlite").write_text("a shopping list\n" * 20)
    with pytest.raises(StoreError) as caught:
        opened(released)
    assert "rules.sqlite is damaged" in caught.value.details
    (released / "rules.sqlite").write_bytes(good)
    assert opened(released) == whole


def test_a_database_is_upgraded_but_never_downgraded(released, monkeypatch):
    opened(released)
    with monkeypatch.context() as patch:
        patch.setattr(schema, "VERSIONS", (*schema.VERSIONS, "ALTER TABLE deals ADD b DEFAULT 2"))
        with pytest.raises(KeyError), Database(released).transaction(write=True) as database:
            database.execute("DELETE FROM deals")
            raise KeyError
        run(released / FILE, "PRAGMA user_version = 0")  # as a dump leaves it
        assert opened(released)["deals"][0][-1] == 2
    with pytest.raises(StoreError, match="newer version"):
        opened(released)


def test_commits_are_durable_and_never_overlap(tmp_path):
    def write():
        with Database(tmp_path, 30).transaction(write=True):
            order.append("other")

    order = []
    with Database(tmp_path).transaction(write=True) as database:
        settings = ("journal_mode", "synchronous", "fullfsync")
        assert [database.execute(f"PRAGMA {s}").fetchone()[0] for s in settings] == ["wal", 2, 1]
        database.execute("COMMIT")  # SQLite's own lock is gone by the time of a checkpoint
        (other := Thread(target=write)).start()
        other.join(0.2)
        order.append("checkpoint")
        database.execute("BEGIN")
    other.join()
    assert order == ["checkpoint", "other"]


def test_faults_name_their_cause_to_all_and_the_path_to_the_owner(tmp_path, monkeypatch):
    def fault(folder, script=""):
        with pytest.raises(StoreError) as caught, Database(folder).transaction() as database:
            database.executescript(script)
        assert str(tmp_path) in caught.value.details and str(tmp_path) not in str(caught.value)
        return str(caught.value)

    fill = "PRAGMA max_page_count = 2; INSERT INTO deals VALUES (1, 1, zeroblob(100000))"
    assert "disk is full" in fault(tmp_path / "small", fill)
    (tmp_path / FILE).write_text("a shopping list\n" * 20)
    assert "damaged" in fault(tmp_path)
    assert (tmp_path / FILE).read_text() == "a shopping list\n" * 20
    assert "cannot write" in fault(tmp_path / FILE / "below a file")
    monkeypatch.setattr(shutil, "disk_usage", lambda _: shutil._ntuple_diskusage(9, 9, 0))
    with pytest.raises(StoreError, match="disk is full"), explained(tmp_path / FILE):
        sqlite3.connect(tmp_path)  # "unable to open", which is all that SQLite may say


def test_a_backup_is_whole_before_an_upgrade_and_while_a_server_writes(released, whole, tmp_path):
    back_up(released, file := tmp_path / "copy")
    assert rows(file) == whole and not (released / FILE).exists()
    server = Database(released, stays_open=True)
    with claim_folder(released, "http://127.0.0.1:8501"):
        with server.transaction(write=True) as database:
            database.execute("INSERT INTO moves VALUES ('K7QF2M', 0, 1, 'draw')")
        with server.transaction(write=True) as database:
            database.execute("DELETE FROM moves")
            back_up(released, file)
        with pytest.raises(RummyError, match=r"already running at http://127\.0\.0\.1:8501"):
            restore(released, file, force=True)
        crashed = shutil.copytree(released, tmp_path / "crashed")
    server.close()
    restore(crashed, file, force=True)
    assert len(opened(crashed)["moves"]) == 2


def test_the_commands_overwrite_nothing_unasked(released, whole, tmp_path, monkeypatch, capsys):
    def command(home, *words):
        monkeypatch.setenv("RUMMY_ANALYZER_HOME", str(home))
        assert data_folder() == home
        return main(list(map(str, words))), capsys.readouterr().err

    file, letter, new = tmp_path / "copy", tmp_path / "letter", tmp_path / "new"
    letter.write_text("Dear Ada")
    assert command(released, "backup", file) == (0, "")
    (cut := tmp_path / "cut").write_bytes(file.read_bytes()[:-5000])
    for home, words, why in (
        (new, ("backup", file), "nothing has been saved"),
        (released, ("backup", letter), "is not a backup"),
        (released, ("backup", released / FILE), "the database itself"),
        (released, ("backup", new / "copy"), "no such folder"),
        (released, ("restore", file), "--force"),
        (new, ("restore", letter), "not a whole backup"),
        (new, ("restore", cut), "not a whole backup"),
        (new, ("restore", released / "games.sqlite"), "not a whole backup"),
    ):
        status, said = command(home, *words)
        assert status == 2 and why in said
    opened(new)  # an empty database is nothing to lose
    assert command(new, "restore", file) == (0, "") and opened(new) == whole
    (new / FILE).write_text("damaged " * 100)
    assert command(new, "backup", file)[0] == command(new, "restore", file)[0] == 2
    assert command(new, "restore", file, "--force")[0] == 0 and opened(new) == whole
    assert letter.read_text() == "Dear Ada" and not list(tmp_path.rglob("*.part"))


@pytest.mark.skipif(
    not hasattr(os, "geteuid") or os.geteuid(), reason="only root can give files away"
)
def test_what_root_restores_belongs_to_the_service(released, tmp_path):
    back_up(released, file := tmp_path / "copy")
    (service := tmp_path / "service").mkdir()
    os.chown(service, 61234, 61234)
    restore(service, file)
    back_up(service, file)
    assert {made.stat().st_uid for made in service.iterdir()} == {61234}
    assert file.stat().st_mode & 0o077 == 0
