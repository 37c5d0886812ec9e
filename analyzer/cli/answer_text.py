"""An answer as text. Colour only repeats what the words and brackets say."""

import sys
from collections.abc import Iterable, Sequence

from rich.console import Console
from rich.text import Text

from analyzer.explain.alternatives import keeps_jokers, say_size
from analyzer.explain.idea import idea_of
from analyzer.explain.outs import Outs
from analyzer.explain.step import Step
from analyzer.explain.steps import steps_of
from analyzer.model.cards import COLOUR_LETTERS, COLOUR_NAMES, Card, Meld, cards_in
from analyzer.model.errors import printable
from analyzer.model.notation.speech import say_card, say_count
from analyzer.model.position import Position
from analyzer.puzzles.answers import Answer
from analyzer.solver.play import Play

# Black keeps the terminal's own colour, which shows on dark and light alike.
_STYLES = {
    "cards": ("", "red", "red", ""),
    "tiles": ("", "dodger_blue1", "dark_orange", "red", "green", "magenta", "grey66", "cyan"),
}
_LABEL_WIDTH = 13


class AnswerPrinter:
    def __init__(self) -> None:
        self._console = Console(file=sys.stdout, highlight=False)
        if self._console.no_color:
            self._console = Console(file=sys.stdout, highlight=False, color_system=None)
        self._width = self._console.width if self._console.is_terminal else 100
        self._first = True

    def show(self, answer: Answer) -> None:
        lines = [
            *self._position(answer),
            *(line for note in answer.notes for line in self._sentence("Note", note)),
            *self._play(answer.play, answer.steps, answer.puzzle.objective),
        ]
        if answer.alternatives is not None:
            lines += self._alternatives(answer.alternatives.plays, answer.puzzle.objective)
        if answer.why:
            lines += self._sentence("Why", answer.why.text)
        if answer.outs:
            lines += self._outs(answer.outs)
        # Through `print`, so that a progress bar on the same terminal can make way.
        with self._console.capture() as captured:
            self._console.print(Text("\n").join(lines), soft_wrap=True)
        print("" if self._first else "\n", captured.get(), sep="", end="", flush=True)
        self._first = False

    def _row(self, label: str, parts: Iterable[Text], joint: str = " ") -> list[Text]:
        """A label and its parts, which go on to further lines between parts."""
        lines = [Text.assemble((f"  {label}".ljust(_LABEL_WIDTH), "dim"))]
        for number, part in enumerate(parts):
            if number and len(lines[-1]) + len(joint) + len(part) >= self._width:
                lines.append(Text(" " * _LABEL_WIDTH))
            elif number:
                lines[-1].append(joint, "dim")
            lines[-1].append(part)
        return lines

    def _sentence(self, label: str, text: str) -> list[Text]:
        if not self._console.is_terminal:
            return self._row(label, [Text(text)])  # whole, for grep
        return self._row(label, map(Text, text.split(" ")))

    def _cards(self, label: str, cards: Sequence[Card]) -> list[Text]:
        return self._row(label, [_card(card) for card in cards] or [Text("(empty)")])

    def _melds(self, label: str, melds: Sequence[Meld]) -> list[Text]:
        return self._row(label, [_meld(meld) for meld in melds] or [Text("(empty)")], "  |  ")

    def _position(self, answer: Answer) -> list[Text]:
        position = answer.puzzle.position
        return [
            Text(printable(answer.puzzle.name), "bold"),
            *self._sentence("Game", _game(position)),
            *self._melds("Table", position.entries),
            *self._cards("Hand", position.hand),
        ]

    def _play(self, play: Play, steps: Sequence[Step], objective: str) -> list[Text]:
        lines = [Text(), Text("  ") + _headline(play, objective)]
        if idea := idea_of(play):
            lines += self._sentence("Idea", idea)
        for number, step in enumerate(steps, 1):
            lines += self._sentence(f"{number:>9}.", step.text)
        if not steps:
            return lines
        on_table = len(cards_in(play.position.entries))
        changed, untouched = [], []
        touched = {slot for step in steps for move in step.moves for slot in move[1:]}
        for slot, (meld, numbers) in enumerate(zip(steps[-1].table, steps[-1].layout, strict=True)):
            if meld and slot in touched:
                changed.append(_meld(meld, [number >= on_table for number in numbers]))
            elif meld:
                untouched.append(meld)
        lines += self._row("New melds", changed, "  |  ")
        if untouched:
            lines += self._melds("Untouched", untouched)
        return lines + self._cards("Hand left", play.hand)

    def _alternatives(self, plays: Sequence[Play], objective: str) -> list[Text]:
        lines = [Text(), Text(f"  {say_count(len(plays), 'different play')}", "bold")]
        for number, play in enumerate(plays, 1):
            about = f"({say_size(play, objective)}{'; keeps the jokers' * keeps_jokers(play)})"
            lines += self._row(f"Play {number}", [*map(_card, play.played), Text(about)])
            for step in steps_of(play) if number > 1 else ():
                lines += self._sentence("", f"- {step.text}")
        return [*lines, Text()]

    def _outs(self, outs: Outs) -> list[Text]:
        lines = self._sentence("Outs", outs.text)
        for goal, group in outs.by_goal().items():
            parts = [_card(out.card) + (f" (x{out.copies})" * (out.copies > 1)) for out in group]
            lines += self._row(goal, parts, ", ")
        return lines


def _card(card: Card, played: bool = False) -> Text:
    name = say_card(card) if card.pieces == "cards" else str(card)
    style = "bold" if card.is_joker else _STYLES[card.pieces][card.suit]
    return Text.assemble((f"[{name}]", f"bold {style}") if played else (name, style))


def _meld(meld: Meld, played: Sequence[bool] = ()) -> Text:
    return Text(" ").join(map(_card, meld, played or [False] * len(meld)))


def _game(position: Position) -> str:
    rules = position.rules
    parts = [rules.name, *(f"{key}={str(value).lower()}" for key, value in rules.house.items())]
    if position.must_open:
        parts.append("not opened")
    if rules.pieces == "cards":
        return ", ".join(parts)
    colours = zip(COLOUR_LETTERS[: rules.suits], COLOUR_NAMES, strict=False)
    return f"{', '.join(parts)} ({', '.join(f'{letter} {name}' for letter, name in colours)})"


def _headline(play: Play, objective: str) -> Text:
    if not play.played:
        return Text("No play." if play.status == "optimal" else "Nothing found in time.", "bold")
    best = "Best play" if play.status == "optimal" else "Best play so far"
    about = f"{' for points' * (objective == 'points')}: "
    cards = Text(" ").join(_card(card, played=True) for card in play.played)
    ending = f" ({say_size(play, objective)}){', and the hand is empty!' * play.goes_out}"
    return Text.assemble((best + about, "bold"), cards, ending)
