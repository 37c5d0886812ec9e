import re
from dataclasses import replace

import pytest

from analyzer import Position, solve, steps_of
from analyzer.language import translate
from analyzer.language.catalogue import ENGLISH, FOLDER, languages, read_catalogue
from analyzer.puzzles.library import bundled, note_of, title_of
from tools.catalogue import english_catalogue

TRANSLATED = [code for code in languages() if code != ENGLISH]


def gaps(sentence):
    return set(re.findall(r"\{(\w+)", sentence))


def entries(language):
    return {(entry.context, entry.id): entry for entry in read_catalogue(language) if entry.id}


def first_step(language, table, hand):
    return translate(steps_of(solve(Position.parse(table, hand)))[0].text, language)


def test_the_english_catalogue_has_every_sentence_and_no_other():
    written = (FOLDER / "en.po").read_text(encoding="utf-8")
    assert written == english_catalogue(), "run make catalogue"


def test_there_are_eight_languages():
    assert languages() == ["de", "en", "es", "fr", "he", "it", "ko", "nl"]


@pytest.mark.parametrize("language", TRANSLATED)
def test_a_language_has_every_sentence_and_no_unused_one(language):
    english, theirs = entries(ENGLISH), entries(language)
    assert english.keys() - theirs.keys() == set()
    # Its other entries are variants of a sentence, for a grammatical form or for a value.
    assert {(None, key) for _, key in theirs.keys() - english.keys()} <= english.keys()


@pytest.mark.parametrize("language", TRANSLATED)
def test_each_translation_has_the_values_of_its_english_sentence(language):
    for entry in entries(language).values():
        wanted = gaps(entry.id[-1] if entry.pluralizable else entry.id)
        *singular, general = entry.string if entry.pluralizable else [entry.string]
        assert general and gaps(general) == wanted, entry.id
        # Hebrew spells out "one".
        assert all(form and gaps(form) | {"count"} == wanted | {"count"} for form in singular), (
            entry.id
        )
        assert general.count("\u2066") == general.count("\u2069"), entry.id


@pytest.mark.parametrize("language", TRANSLATED)
@pytest.mark.parametrize(("table", "hand"), [("kbor9", "r7 r8"), ("Qh Qs Qd Qc", "Jh Kh")])
def test_a_step_has_no_english_word_left(language, table, hand):
    words = set(re.findall(r"[a-z]{3,}", first_step(ENGLISH, table, hand).lower()))
    assert words and not words & set(first_step(language, table, hand).lower().split())


def test_words_agree_with_what_they_name():
    assert "de las reinas" in first_step("es", "Qh Qs Qd Qc", "Jh Kh")
    assert "de los reyes" in first_step("es", "Kh Ks Kd Kc", "Jh Qh")
    assert "aus den Königen" in first_step("de", "Kh Ks Kd Kc", "Jh Qh")


def test_a_run_keeps_its_order_in_hebrew():
    assert "\u20664–6\u2069" in first_step("he", "r4-6", "r7")


def test_a_bundled_puzzle_has_its_name_and_note_translated_and_a_visitors_own_has_not():
    puzzle = bundled()["Both aces"]
    assert translate(title_of(puzzle), "nl") == "Beide azen"
    assert "dertien kaarten" in translate(note_of(puzzle), "nl")
    own = replace(puzzle, name="Draw", note="{mine}")
    assert (translate(title_of(own), "nl"), translate(note_of(own), "nl")) == ("Draw", "{mine}")
