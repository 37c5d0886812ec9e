import sqlite3
from pathlib import Path

import pytest

from analyzer import InputError, Rules
from analyzer.game.rule_sets import MOST_SETS, RuleSets
from analyzer.model.rules import HOUSE_KEYS
from analyzer.web.rules.words import GROUPS

OURS = Rules.preset("rummikub-classic", {"opening_points": 50, "max_play": 6})


def test_a_set_lasts_and_belongs_to_its_owner(tmp_path):
    assert RuleSets("ada", tmp_path).save("  Our'); rules ", OURS) == "Our'); rules"
    assert RuleSets("ada", tmp_path).all() == {"Our'); rules": OURS}
    RuleSets("ben", tmp_path).delete("Our'); rules")
    assert RuleSets("ben", tmp_path).all() == {} != RuleSets("ada", tmp_path).all()


def test_the_limits(tmp_path):
    sets = RuleSets("", tmp_path)
    for name in (" ", "x" * 41):
        with pytest.raises(InputError, match="1 to 40 letters"):
            sets.save(name, OURS)
    for number in (*range(MOST_SETS), 0):
        sets.save(str(number), OURS)
    with pytest.raises(InputError, match="up to 50"):
        sets.save("one more", OURS)


def test_version_1_opens_and_a_bad_row_hides_no_other(tmp_path):
    with sqlite3.connect(tmp_path / "rules.sqlite") as database:
        database.executescript((Path(__file__).parent / "samples/rules-1.sql").read_text())
        database.execute("INSERT INTO rule_sets VALUES ('', 'Bad', 'rummikub', '[1]')")
    assert RuleSets("", tmp_path).all() == {"Ours": OURS}


def test_the_form_has_every_rule():
    shown = [key for group in GROUPS.values() for key in group]
    assert sorted([*shown, "turn_seconds"]) == sorted(HOUSE_KEYS)
