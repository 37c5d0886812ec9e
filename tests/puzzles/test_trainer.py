"""The trainer, on a clock that the test sets."""

from datetime import UTC, date, datetime
from types import SimpleNamespace

import pytest

from analyzer import InputError, Position, solve
from analyzer.explain.question import Question
from analyzer.explain.verdict import Verdict
from analyzer.model.notation.reading import parse_table
from analyzer.model.rules import PRESETS
from analyzer.puzzles import library
from analyzer.puzzles.attempts import after_answer, after_help
from analyzer.puzzles.lessons import puzzle_of
from analyzer.puzzles.progress import Result
from analyzer.puzzles.solution import aim_of, verdict_on
from analyzer.puzzles.standing import choices
from analyzer.puzzles.trainer import Wish, page_for
from analyzer.puzzles.training import Training
from analyzer.solver.play import Play
from analyzer.storage.owner import Owner

MINUTE, DAY = 60, 86_400
NAMED = "No second club"


class Visitor:
    def __init__(self, folder, owner):
        self.mine = Training(folder, owner)
        self.now = datetime(2027, 1, 5, 12, tzinfo=UTC).timestamp()

    def open(self, **wish):
        self.page = page_for(Wish(**wish), self.mine, self.now)
        self.ticket = self.page.task and self.page.task.ticket
        return self.page

    def hint(self):
        return after_help(self.ticket, self.ticket.puzzle(), self.mine, self.now)

    def answer(self, is_right):
        verdict = Verdict(is_right, "Judged.")
        return after_answer(self.ticket, self.ticket.puzzle(), verdict, self.mine, self.now)


@pytest.fixture
def ada(tmp_path):
    return Visitor(tmp_path, Owner("ada", False))


def test_a_hint_is_a_loss_at_once_and_outlasts_a_reload(ada):
    ada.open(puzzle=NAMED)
    assert "A hint counts as a loss" in ada.hint().text
    rating = ada.mine.rating()
    assert rating < 1200 and not ada.hint().text
    ada.now += MINUTE
    ada.open(puzzle=NAMED)
    assert ada.answer(True).title == f"{NAMED} · solved with hints"
    assert ada.mine.rating() == rating


@pytest.mark.parametrize("game", PRESETS)
def test_a_newcomer_begins_with_two_melds_in_their_own_game_and_the_table_grows(ada, game):
    served = []
    for _ in range(8):
        served.append(ada.open(game=game).task.ticket.puzzle())
        ada.answer(True)
    assert [len(puzzle.position.table) for puzzle in served[:5]] == [2, 3, 4, 5, 6]
    assert all(p.position.rules == PRESETS[game] and p.difficulty == 1 for p in served[:5])
    assert all(len(puzzle.position.table) <= 9 and not puzzle.rival for puzzle in served)


def test_the_analyze_link_waits_until_it_gives_nothing_away(ada):
    ada.open(puzzle=NAMED)
    assert ada.answer(False).analyze is None
    assert ada.answer(True).analyze["hand"]


def test_nothing_tells_that_a_rated_puzzle_has_no_play(ada):
    none = [puzzle for puzzle in library.bundled().values() if "no play" in puzzle.themes]
    assert all(library.title_of(puzzle).split()[-1].isdecimal() for puzzle in none)
    task = ada.open(puzzle=library.id_of(none[0].name)).task
    assert task.ticket.occasion == "rated" and none[0].name not in repr(task)
    assert not task.ticket.keys.keys() & {"themes", "expect"}
    ada.open(puzzle="Rummikub no. 1h")  # an old link still opens
    assert ada.answer(True).is_right and ada.mine.ratings() == []
    served = [ada.open(theme="no play").task.ticket.puzzle() for _ in range(40)]
    assert {"no play" in puzzle.themes for puzzle in served} == {True, False}
    everything = choices(ada.mine, "rummikub", 2, "").puzzles
    assert choices(ada.mine, "rummikub", 2, "no play").puzzles == everything


def test_the_first_puzzle_has_an_address_and_next_gives_another(ada):
    first = ada.open(game="rummikub-classic")
    assert first.game == "rummikub-classic" and ada.open(**first.address).task.id == first.task.id
    assert ada.open(game="rummikub", skipped=[first.task.id]).task.id != first.task.id
    assert "There is no puzzle" in ada.open(puzzle="gone").warning


def test_an_empty_hand_is_no_puzzle(ada):
    with pytest.raises(InputError, match="empty hand"):
        ada.open(own={"table": "r1-3", "hand": ""})


def test_a_miss_comes_back_over_a_month_and_an_old_hint_spoils_nothing(ada):
    ada.open(puzzle=NAMED)
    ada.hint()
    for wait in (10 * MINUTE, DAY, 3 * DAY, 7 * DAY, 21 * DAY):
        ada.now += wait - 1
        assert ada.open(mode="misses").lines[0].startswith("Nothing is due")
        ada.now += 1
        assert ada.open(mode="misses").task.id == library.id_of(NAMED)
        assert ada.answer(True).title == f"{NAMED} · solved"
    assert ada.open(mode="misses").lines[0] == "There is nothing here yet."


def test_a_wrong_answer_starts_a_miss_over_and_done_leaves_it_for_later(ada):
    ada.open(puzzle=NAMED)
    ada.answer(False)
    for wait, is_right in ((DAY, True), (DAY, False)):
        ada.now += wait
        id = ada.open(mode="misses").task.id
        assert ada.open(mode="misses", skipped=[id]).lines[0] == "You left 1 miss for later."
        ada.open(mode="misses")
        ada.answer(is_right)
    assert ada.open(mode="misses").lines[0] == "Nothing is due. The next comes in 10 minutes."


def test_the_daily_puzzle_is_the_visitors_own_and_counts_after_midnight(ada):
    ada.now = datetime(2027, 1, 5, 23, 58, tzinfo=UTC).timestamp()
    ada.open(mode="daily", today=date(2027, 1, 5))
    ada.now += 5 * MINUTE
    assert ada.answer(True).standing == "Streak: 1 day"
    ada.now += 20 * 3600
    ada.open(mode="daily", today=date(2027, 1, 7))  # in New Zealand
    assert ada.ticket.puzzle() is library.daily(date(2027, 1, 7))
    ada.open(mode="daily", today=date(2027, 3, 1))
    assert ada.ticket.day == date(2027, 1, 6)


def test_help_earns_no_streak_even_an_hour_later(ada):
    ada.open(mode="daily")
    ada.hint()
    ada.now += 60 * MINUTE
    ada.open(mode="daily")
    outcome = ada.answer(True)
    assert "does not count" in outcome.text and outcome.standing == "Streak: 0 days"


def test_a_rush_tells_each_answer_and_counts_as_tried(ada):
    ada.open(mode="rush", start=True)
    assert "was wrong" in ada.answer(False).text
    ada.answer(False)  # sent again
    assert ada.open(mode="rush").standing == "0 solved · 1 missed"
    assert "was right" in ada.answer(True).text
    assert sorted(ada.mine.results().values()) == [Result.TRIED, Result.SOLVED]
    ada.open(mode="rush")
    ada.now += 181
    assert "time was up" in ada.answer(True).text
    assert "1 solved and 1 missed" in ada.open(mode="rush").lines[1]
    assert ada.mine.ratings() == [] and ada.open(mode="misses").task


def test_only_missed_themes_are_weak(ada):
    ada.open(puzzle="Split the hearts")
    ada.answer(True)
    assert ada.mine.ratings() and ada.mine.themes() == []


def test_without_a_cookie_an_answer_is_judged_and_says_that_it_was_not_saved(tmp_path):
    stranger = Visitor(tmp_path, Owner(None, False))
    stranger.open(puzzle=NAMED)
    assert stranger.answer(True).text.startswith("Judged. Saving needs a cookie")


POSITION = Position.parse("r4-6", "r7 r8 k1 j")


def lesson(better, **pins):
    return SimpleNamespace(question=Question(POSITION, **pins), better=better, text="Why.")


def judged(puzzle, table):
    return verdict_on(puzzle, table and parse_table(table, POSITION.rules), aim_of(puzzle))


def test_a_lesson_to_draw_reaches_my_misses_and_drawing_is_its_answer(ada):
    draw = Play(position=POSITION, old_melds=POSITION.table, table=POSITION.table)
    ada.mine.add_miss(puzzle_of(lesson(draw, keep=POSITION.hand), "Your game"), ada.now)
    task = ada.open(mode="misses").task
    assert (task.no_play, task.text) == ("Draw", "Find your best turn: a play, or none.")
    puzzle = task.ticket.puzzle()
    assert judged(puzzle, None) == (True, "Right: it is better to play nothing here.")
    assert not judged(puzzle, "r4-8").is_best


def test_a_lesson_to_play_takes_any_play_as_large_that_keeps_to_its_pins():
    joker = (POSITION.rules.joker,)
    puzzle = puzzle_of(lesson(solve(POSITION, keep="j r8"), keep=joker), "Your game")
    tables = ("r4-7", "r4-8", "r4-7 j", None)
    assert [judged(puzzle, table).is_best for table in tables] == [True, True, False, False]
