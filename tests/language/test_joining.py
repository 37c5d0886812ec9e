import pytest

from analyzer import Position, solve, steps_of
from analyzer.language import listed, translate
from analyzer.language.joining import joined


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("타일을(를) 카드을(를)", "타일을 카드를"),
        ("연속이(가) 조커이(가)", "연속이 조커가"),
        ("그룹은(는) 세트은(는)", "그룹은 세트는"),
        ("검정과(와) 하트과(와)", "검정과 하트와"),
        ("그룹(으)로 타일(으)로 조커(으)로", "그룹으로 타일로 조커로"),
        ("4–8을(를) 9을(를) 10을(를) 12을(를)", "4–8을 9를 10을 12를"),
        ("3(으)로 7(으)로 5(으)로", "3으로 7로 5로"),
        ("Q♥을(를) 3♠이(가)", "Q♥를 3♠가"),
        ("Ada이(가) 시간(초)", "Ada이(가) 시간(초)"),
    ],
)
def test_a_korean_particle_follows_the_sound_before_it(written, read):
    assert joined(written, "ko") == read


def test_a_korean_step_has_one_form_of_its_particle():
    step = steps_of(solve(Position.parse("r4-6", "r7")))[0]
    assert "빨강 7을 " in translate(step.text, "ko")


@pytest.mark.parametrize(
    ("last", "read"), [("5", "ו־5"), ("Ada", "ו־Ada"), ("\u20664", "ו־\u20664"), ("ורד", "וורד")]
)
def test_the_hebrew_and_takes_a_hyphen_before_all_but_hebrew(last, read):
    assert translate(listed(["1", last]), "he") == f"1 {read}"


def test_a_name_is_left_as_it_was_typed():
    assert translate("ו5", "he") == "ו5"
