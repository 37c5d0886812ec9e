import pickle

import pytest

from analyzer import InputError, Position
from analyzer.language import catalogue, listed, say, say_n, translate, translate_all
from analyzer.model.notation.speech import say_cards, say_piece

POLISH = r"""
msgid ""
msgstr ""
"Content-Type: text/plain; charset=utf-8\n"
"Plural-Forms: nplurals=3; "
"plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);\n"

msgid "{count} point"
msgid_plural "{count} points"
msgstr[0] "{count} punkt"
msgstr[1] "{count} punkty"
msgstr[2] "{count} punktów"

msgid "red"
msgstr "czerwona"

msgctxt "accusative"
msgid "red"
msgstr "czerwoną"

msgid "Take the {card}."
msgstr "Weź {card:accusative}."

msgid "tile"
msgstr "kamień"

msgid "card"
msgstr "karta"

msgid "one {piece}"
msgstr "jeden {piece}"

msgctxt "card"
msgid "one {piece}"
msgstr "jedna {piece}"

msgid "{place}: {problem}"
msgstr "{problem} ({place})"
"""


@pytest.fixture(autouse=True)
def polish(tmp_path, monkeypatch):
    (tmp_path / "pl.po").write_text(POLISH, encoding="utf-8")
    monkeypatch.setattr(catalogue, "FOLDER", tmp_path)
    yield
    catalogue.translations.cache_clear()
    catalogue.for_browser.cache_clear()


def points(count):
    return say_n("{count} point", "{count} points", count)


def test_a_message_reads_as_english_and_a_new_file_is_a_new_language():
    assert catalogue.languages() == ["pl"]
    both = listed(map(points, (1, 3, 5)))
    assert both == "1 point, 3 points and 5 points"
    assert translate(both, "pl") == "1 punkt, 3 punkty i 5 punktów"


def test_a_translation_may_ask_for_a_form_and_agree_with_a_noun():
    run = say_cards(Position.parse("r4-6").table[0])
    assert translate(say("Take the {card}.", card=run), "pl") == "Weź czerwoną 4–6."
    ones = [say("one {piece}", piece=say_piece(pieces)) for pieces in ("tiles", "cards")]
    assert translate_all({"ones": ones, "n": 2}, "pl") == {
        "ones": ["jeden kamień", "jedna karta"],
        "n": 2,
    }


def test_a_users_text_stays_as_it_is():
    assert translate(say("Take the {card}.", card="red {0} %s"), "en") == "Take the red {0} %s."
    assert translate("red", "pl") == "red"
    assert translate(say("Take the {card}.", card="red"), "pl") == "Weź red."


def test_an_error_keeps_its_key_on_the_way_from_a_worker():
    with pytest.raises(InputError) as caught:
        Position.parse("r4-6", "zz")
    error = pickle.loads(pickle.dumps(caught.value))
    assert translate(str(error), "pl").endswith("(hand)") and error.place == "hand"


def test_the_browser_gets_plurals_under_the_names_of_intl():
    forms = catalogue.for_browser("pl")["words"]["{count} point"]
    assert forms == {"one": "{count} punkt", "few": "{count} punkty", "many": "{count} punktów"}
