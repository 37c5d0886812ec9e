"""Cards typed in the other languages, and jokers that are written with their meaning."""

import pytest

from analyzer import Position
from analyzer.language.typed_words import word_lists


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("Herzdame, Pikass, Kreuz acht", "Qh As 8c"),
        ("as de coeur et roi de trefle", "Ah Kc"),
        ("as kh", "As Kh"),
        ("re di picche e sette di fiori", "Ks 7c"),
        ("rojo 3 al 5, comodin espejo", "r3 r4 r5 mirror"),
        ("ג'וקר, שחור שתים עשרה", "j k12"),
        ("파랑3, 더블 조커", "b3 double"),
        ("k7 joker (black 8)", "k7 j"),
    ],
)
def test_more_forms(typed, clean):
    assert Position.parse(hand=typed) == Position.parse(hand=clean)


def test_no_word_means_two_things():
    meanings = {}
    for words in word_lists().values():
        for word, english in words.items():
            assert meanings.setdefault(word, english) == english, word


def test_b_in_both_cases_is_blue_and_a_note_says_so():
    position = Position.parse("B1 B2 B3", "b4")
    assert position.hand == ("b4",) and "both read as blue" in position.notes[0]
    assert not Position.parse("B1 B2 B3", "B4").notes
