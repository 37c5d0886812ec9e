"""The Analyze page. It runs in the browser, and Python adds the forms below it."""

from analyzer.model.rules import Rules
from analyzer.web.analyze.shell import Shell
from analyzer.web.analyze.sources import show_house_rules, show_sources
from analyzer.web.choices import last_game

_SHELL = Shell("analysis", "analyze/page.js")


def show() -> None:
    show_house_rules(
        _SHELL.show() or Rules.preset(last_game("manipulation")), _SHELL.order, "analyze"
    )
    show_sources(_SHELL.order)
