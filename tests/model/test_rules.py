import pytest

from analyzer import InputError, Position, Rules
from analyzer.game.deal import deal


def test_a_card_cannot_be_changed():
    (card,) = Position.parse("", "r5").hand
    with pytest.raises(AttributeError):
        card.rank = 9
    with pytest.raises(AttributeError):
        del card.rank
    assert card.rank == 5


def test_the_presets_that_vary_rummikub():
    classic = {"joker_moves": "locked", "replace_from": "hand"}
    assert Rules.preset("Rummikub Classic") == Rules.preset("rummikub", classic)
    assert Rules.preset("rummikub-xp") == Rules.preset("rummikub", {"copies": 3, "jokers": 4})
    assert Rules.preset("rummikub-xp", {"max_play": "off", "court_value": 0}).house == {}


def test_titles():
    titles = [Rules.preset(name).title for name in ("rummikub", "rummikub-classic", "rummikub-xp")]
    assert titles == ["Rummikub", "Rummikub Classic", "Rummikub XP"]


def test_hand_values():
    hand = Position.parse("", "r1 r10 r11 r13 r14 j", house={"ranks": 14}).hand
    rules = Rules.preset("rummikub", {"joker_value": 0, "ace_value": 15, "court_value": 10})
    assert [rules.value_of(card) for card in hand] == [15, 10, 10, 10, 14, 0]
    assert Rules.preset("rummikub").hand_value(hand) == 79


@pytest.mark.parametrize(
    ("house", "keys"),
    [
        ({"max_play": 3, "min_meld": 4}, "max_play and min_meld"),
        ({"replace_both_suits": True, "suits": 5}, "replace_both_suits and suits"),
    ],
)
def test_a_conflict_names_its_keys(house, keys):
    with pytest.raises(InputError, match=f"{keys} conflict"):
        Rules.preset("rummikub-classic", house)


def test_six_seats_if_the_deck_can_deal_them():
    rules = Rules.preset("rummikub-xp")
    assert deal(rules, 6, 0).start(rules, 6).hand_sizes == (14,) * 6
    tiny = {"suits": 2, "ranks": 2, "copies": 1, "hand_size": 1}
    assert len(deal(Rules.preset("rummikub", tiny), 6, 0).order) == 6
    with pytest.raises(InputError, match="6 hands of 20 need 120 tiles"):
        deal(Rules.preset("rummikub", {"hand_size": 20}), 6, 0)
