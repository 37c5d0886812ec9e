"""Everything that a room says is a message, and each socket gets it in its own language."""

import json
import re
from gettext import NullTranslations

import pytest

from analyzer.game.rule_words import describe, summary
from analyzer.language import catalogue, message, translate, translate_all
from analyzer.model.errors import RummyError
from analyzer.model.rules import PRESETS
from analyzer.rooms.attendance import Attendance
from analyzer.rooms.listings import title_of
from analyzer.rooms.live import Listener, LiveRoom
from analyzer.rooms.refusals import Reason, RefusedError, sentence
from analyzer.web.play.tutorial import slides
from tests.game.tables import stacked_game
from tests.rooms.sitters import ADA_AND_BEN, Table, command, shared_room


class Capitals(NullTranslations):
    def gettext(self, key):
        return re.sub(r"\{.*?\}|[a-z]", lambda m: m[0] if m[0][1:] else m[0].upper(), key)

    def ngettext(self, one, many, count):
        return self.gettext(many)


@pytest.fixture(autouse=True)
def german_is_in_capitals(monkeypatch):
    found = {"de": Capitals(), "en": catalogue.translations("en")}
    monkeypatch.setattr(message, "translations", found.get)


def is_translated(text):
    return not re.search(
        "[a-z]{2}", re.sub("Ada|Ben| und |Manipulation", "", translate(text, "de"))
    )


@pytest.fixture
def table():
    return Table(room=shared_room(stacked_game("2c 9d", "Ks Kd", table="4-6h", seats=ADA_AND_BEN)))


def test_two_sockets_of_one_seat_read_different_languages(table):
    live, heard = LiveRoom(table.room, {}, Attendance(0, 0), 0), []
    look = command("look")
    live.listeners = [Listener(["0"], heard.append, print, code, look) for code in ("en", "de")]
    live.trouble = sentence(RefusedError(Reason.NOT_SOLVED))
    live.tell_presence(0)
    english, german = (json.loads(text)["presence"]["trouble"] for text in heard)
    assert german == english.upper() != english


def test_refusals_notices_and_titles(table):
    for kind, seat in (("draw", 1), ("start", 0), ("start", 1), ("rematch", 0)):
        with pytest.raises(RummyError) as refusal:
            table.ask(kind, seat)
        assert is_translated(sentence(refusal.value))
    assert is_translated(table.ask("draw").notice) and is_translated(title_of(table.room))


@pytest.mark.parametrize("name", PRESETS)
def test_the_rules_and_the_tutorial(name):
    rules = PRESETS[name].with_house({"max_play": 6, "turn_seconds": 60, "draw": "one"})
    assert all(map(is_translated, [summary(rules), *describe(rules)]))
    for slide in translate_all(slides(rules), "de"):
        labels = [picture["label"] for picture in slide["pictures"]]
        assert all(map(is_translated, [slide["title"], slide["text"], *labels]))
