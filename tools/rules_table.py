"""The manual's tables of rules, made from their declarations."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from analyzer.model.declaring import Rule
from analyzer.model.rules import HOUSE_RULES, PRESETS, Rules

PAGE = Path(__file__).parent.parent / "docs/rules.md"
_GAMES = ("manipulation", "rummikub", "machiavelli")
_MADE = re.compile(r"(?<=such line\. -->\n).*?(?=<!-- end -->)", re.DOTALL)


def _row(*cells: object) -> str:
    return f"| {' | '.join(map(str, cells))} |"


def _table(heads: Iterable[str], rows: Iterable[str]) -> list[str]:
    names = list(heads)
    return ["", _row(*names), "|---" * len(names) + "|", *rows]


def _value(value: object) -> str:
    return f"`{value}`" if isinstance(value, str) else str(value).lower().replace("none", "off")


def _range(rule: Rule) -> str:
    if isinstance(rule.values, Mapping):
        return ", ".join(map(_value, rule.values))
    if not isinstance(rule.values, range):
        return "true or false"
    span = f"{rule.values[0]}–{rule.values[-1]}"
    return "off, or " * (rule.default is None) + span + ", tiles only" * rule.of_tiles


def _differences(rules: Rules) -> str:
    def changed(game: str) -> list[str]:
        return [key for key in HOUSE_RULES if getattr(rules, key) != getattr(PRESETS[game], key)]

    game = next(game for game in _GAMES if PRESETS[game].first_player == rules.first_player)
    keys = (f"`{key} = {str(getattr(rules, key)).lower()}`" for key in changed(game))
    return f"`{game}` with {', '.join(keys)}"


def rules_page() -> str:
    games, declared = [PRESETS[game] for game in _GAMES], HOUSE_RULES.items()
    rows = [
        _row(f"`{key}`", rule.label, *(_value(getattr(game, key)) for game in games), _range(rule))
        for key, rule in declared
    ]
    conflicts: dict[tuple[str, str], list[str]] = {}
    for key, rule in declared:
        for conflict in rule.conflicts:
            conflicts.setdefault((conflict.other, conflict.why), []).append(f"`{key}`")
    lines = [
        *_table(
            ["key", "in the form", *(f"`{game}`" for game in _GAMES), "house range"],
            [_row("", "played with", *(game.pieces for game in games), ""), *rows],
        ),
        *_table(
            ["preset", "is"],
            [_row(f"`{n}`", _differences(each)) for n, each in PRESETS.items() if n not in _GAMES],
        ),
        "",
        "Some combinations are refused, with an error that names both keys:",
        *_table(
            ["rule", "conflicts with", "because"],
            [_row(", ".join(keys), f"`{other}`", why) for (other, why), keys in conflicts.items()],
        ),
    ]
    return _MADE.sub(lambda _: "\n".join(lines) + "\n\n", PAGE.read_text(encoding="utf-8"))
