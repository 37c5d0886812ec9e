import csv
import io
import random
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from analyzer import Game, InputError
from analyzer.puzzles.links import format_house
from analyzer.score_pad.changes import Delete, RemoveRound, Rename, Score, SetRules, Start
from analyzer.score_pad.evening import NameRecord
from analyzer.score_pad.shown import pad_of
from analyzer.score_pad.store import Evenings
from analyzer.storage.database import FILE, Database
from analyzer.storage.owner import Owner

START = Start(["Ada", "Ben", "Cy"], "rummikub")
FIRST, BLOCKED = Score("first", 0, ["", "red 5 j", 7]), Score("blocked", None, [12, 3, 20])


@pytest.fixture
def own(tmp_path):
    evenings = Evenings(Owner("ada", is_local=False), tmp_path)
    for change in (START, FIRST, BLOCKED):
        evenings.change("monday", change, 100)
    return evenings


def totals(evenings):
    return pad_of(evenings, "monday").sheet.totals


@pytest.mark.parametrize("seed", range(30))
def test_the_pad_scores_as_a_game_does(seed):
    rng = random.Random(seed)
    house = {"joker_value": rng.choice([0, 30, 50]), "ace_value": rng.choice([1, 15]), "jokers": 2}
    house |= {"court_value": rng.choice([None, 10])}
    state = Game.start(
        3, rules=rng.choice(["rummikub", "machiavelli"]), house=house, seed=seed
    ).state
    out = rng.choice([None, None, 0, 1, 2])
    hands = [rng.sample(hand, 2) * (seat != out) for seat, hand in enumerate(state.hands)]
    state = replace(state, hands=tuple(map(tuple, hands)), passes=3 * (out is None))
    start = Start(START.names, state.rules.name, format_house(state.rules.house))
    racks = [rng.choice([" ".join(hand), state.rules.hand_value(hand)]) for hand in hands]
    assert Score("a", out, racks).on(start.evening("id", 0)).totals == state.scores


def test_a_change_that_is_sent_twice_counts_once_and_slips_are_corrected(own):
    for change in (START, FIRST, BLOCKED):
        own.change("monday", change, 200)
    assert totals(own) == (33, -9, -24)
    own.change("monday", SetRules("rummikub", "joker_value=50"), 0)
    assert totals(own) == (53, -29, -24)
    own.change("monday", Score("first", 2, [1, 2, ""]), 0)
    assert [each.scores for each in pad_of(own).sheet.scored] == [(-1, -2, 3), (-9, 26, -17)]
    own.change("monday", Score("blocked", None, [3, 3, 20]), 0)  # a tie for lowest
    assert totals(own) == (-1, -2, 3)
    own.change("monday", RemoveRound("first"), 0)
    assert totals(own) == (0, 0, 0) and pad_of(own).sheet.leader is None


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (Score("a", 0, ["", "r14", 1]), 'Ben: "r14" is not a tile'),
        (Score("a", 0, ["", "", 1]), "Ben: enter what is left"),
        (Score("a", 0, ["", -1, 1]), "Ben: .* out of range"),
        (Score("a", 0, ["", "r5 r5", "r5"]), "3 copies of red 5"),
        (Score("a", 3, [1, 1, 1]), "one rack for each player"),
        (Rename(["Ada", "ada", "Cy"]), "two players are called"),
        (Rename(["Ada", "Ben"]), "every player needs a name"),
        (SetRules("machiavelli"), "round 1: Ben"),
    ],
)
def test_a_refused_change_loses_nothing(own, change, words):
    before = pad_of(own)
    with pytest.raises(InputError, match=words):
        own.change("monday", change, 0)
    assert pad_of(own) == before


def test_records_span_evenings_and_a_link_shows_only_its_own_names(own, tmp_path):
    own.change("friday", Start(["ADA", "Di"], "manipulation"), 500)
    own.change("friday", Score("a", 1, ["Kh", ""]), 0)
    assert pad_of(own).sheet.evening.id == "friday"
    assert pad_of(own).records[0] == NameRecord("ADA", 2, 1, 3, 1, 20)
    guest = Evenings(Owner("guest", is_local=False), tmp_path)
    seen = pad_of(guest, "friday")
    assert (seen.is_own, seen.evenings) == (False, [])
    assert [record.name for record in seen.records] == ["ADA", "Di"]
    assert pad_of(guest).sheet is None
    for change in (FIRST, Delete(), START):
        with pytest.raises(InputError, match="only whoever keeps"):
            guest.change("monday", change, 0)
    own.change("friday", Delete(), 0)
    with pytest.raises(InputError, match="no such score pad"):
        pad_of(guest, "friday")


def test_no_name_becomes_a_formula():
    names = ["=1+1", "+A1", "-2", "@SUM(A1)", "a;=1", 'Mary-Ann, "Jr"']
    text = Start(names, "rummikub").evening("id", 0).to_csv("en")
    safe = ["'=1+1", "'+A1", "'-2", "'@SUM(A1)", "a;'=1", 'Mary-Ann, "Jr"']
    assert next(csv.reader(io.StringIO(text))) == ["Round", *safe]


def test_the_frozen_sample_opens_beside_a_damaged_row(tmp_path):
    sample = Path(__file__).parents[1] / "storage/samples/rummy-3.sql"
    with closing(sqlite3.connect(tmp_path / FILE)) as database:
        database.executescript(sample.read_text("utf-8"))
    with Database(tmp_path).transaction(write=True) as database:
        database.execute("INSERT INTO evenings VALUES ('bad', 'ada', '{')")
    pad = pad_of(Evenings(Owner("ada"), tmp_path))
    assert (pad.sheet.evening.names, pad.sheet.totals) == (("Ada", "Ben", "Cy"), (33, -9, -24))
