from importlib import import_module
from unittest.mock import patch

from analyzer import Position
from analyzer.explain.question import Question
from analyzer.solver.program import Clock
from analyzer.web.analyze.findings import Findings

QUESTION = Question(Position.parse("4-8h | 8cds", "3h 9h 8h Kc"))


def test_the_other_plays_go_on_from_the_best_without_solving_it_again():
    findings = Findings(QUESTION, QUESTION.best(Clock(60)))
    solver = import_module("analyzer.solver.solve")
    with patch.object(solver, "search", wraps=solver.search) as search:
        plays, proved = findings.plays(Clock(60))
    assert proved
    assert plays[0] is findings.best
    assert len({play.played for play in plays}) == 5
    assert all(findings.best.played in call.args[0].other_than for call in search.call_args_list)


def test_with_no_time_left_the_best_play_stands_alone():
    findings = Findings(QUESTION, QUESTION.best(Clock(60)))
    assert findings.plays(Clock(0)) == ((findings.best,), False)
