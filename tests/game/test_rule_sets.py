import sqlite3
from pathlib import Path
from random import Random

import pytest

from analyzer import InputError, Rules
from analyzer.game.deal import deal
from analyzer.game.rule_sets import MOST_SETS, NameTakenError, RuleSets
from analyzer.model.rules import HOUSE_RULES, PRESETS
from analyzer.storage.owner import Owner
from analyzer.web.rules.faults import fault_in

OURS = Rules.preset("rummikub-classic", {"opening_points": 50, "max_play": 6})


def test_a_set_lasts_and_belongs_to_its_owner(tmp_path):
    assert RuleSets(Owner("ada", False), tmp_path).save("  Our'); rules ", OURS) == "Our'); rules"
    assert RuleSets(Owner("ada", False), tmp_path).all() == {"Our'); rules": OURS}
    RuleSets(Owner("ben", False), tmp_path).delete("Our'); rules")
    assert (
        RuleSets(Owner("ben", False), tmp_path).all()
        == {}
        != RuleSets(Owner("ada", False), tmp_path).all()
    )


def test_the_limits(tmp_path):
    sets = RuleSets(Owner(), tmp_path)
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
    assert RuleSets(Owner(), tmp_path).all() == {"Ours": OURS}


def test_the_form_has_every_rule():
    assert [key for key, rule in HOUSE_RULES.items() if not rule.group] == ["turn_seconds"]


def test_a_name_in_use_is_replaced_only_on_request(tmp_path):
    sets, theirs = RuleSets(Owner("ada"), tmp_path), Rules.preset("rummikub", {"jokers": 4})
    sets.save("Ours", OURS)
    with pytest.raises(NameTakenError):
        sets.save(" Ours ", theirs)
    assert sets.all() == {"Ours": OURS}
    sets.save("Ours", theirs, replace=True)
    assert sets.all() == {"Ours": theirs}


def test_the_machines_sets_are_for_browsers_at_the_machine(tmp_path):
    RuleSets(Owner("cy"), tmp_path).save("Ours", OURS)
    assert RuleSets(Owner("ada"), tmp_path).all() == {"Ours": OURS}
    for stranger in (Owner("ben", False), Owner(None, False), Owner("", False)):
        RuleSets(stranger, tmp_path).delete("Ours")
        assert RuleSets(stranger, tmp_path).all() == {}
    with pytest.raises(InputError, match="cookie"):
        RuleSets(Owner(None, False), tmp_path).save("Mine", OURS)
    assert RuleSets(Owner(), tmp_path).all() == {"Ours": OURS}


@pytest.mark.parametrize("seed", range(10))
def test_the_form_refuses_what_the_rules_do_in_its_own_words(seed):
    random = Random(seed)
    for _ in range(40):
        preset, seats = PRESETS["rummikub-classic"], random.randint(2, 6)
        house = {key: random.random() < 0.4 for key in ("starter_table", "replace_both_suits")}
        for key in random.sample([k for k, r in HOUSE_RULES.items() if type(r.values) is range], 3):
            low, high = HOUSE_RULES[key].values[0], HOUSE_RULES[key].values[-1]
            house[key] = random.randint(max(low - 1, 1), min(high + 1, low + 30))
        try:
            deal(preset.with_house(house), seats, 0)
        except InputError:
            fault = fault_in(preset, house, seats)
            assert any(rule.label in fault for rule in HOUSE_RULES.values())
        else:
            assert fault_in(preset, house, seats) is None
