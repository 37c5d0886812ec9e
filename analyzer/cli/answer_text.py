"""An answer as text. Colour only repeats what the words and brackets say."""

import sys
from collections.abc import Collection, Iterable, Sequence

from rich.console import Console
from rich.text import Text

from analyzer.cli.terminal import translated
from analyzer.explain.alternatives import count_moved, keeps_jokers, say_moved, say_size
from analyzer.explain.check import Check, Place
from analyzer.explain.idea import idea_of
from analyzer.explain.outs import Outs
from analyzer.explain.repair import Repair
from analyzer.explain.step import Step, part_numbers
from analyzer.explain.steps import steps_of
from analyzer.language import say, say_n, sentences
from analyzer.model.cards import COLOUR_LETTERS, Card, Meld, Table, cards_in
from analyzer.model.errors import printable
from analyzer.model.notation.speech import say_card, say_pieces, say_suit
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
            *(line for note in answer.notes for line in self._sentence(say("Note"), note)),
            *self._play(answer),
        ]
        if answer.advice:
            lines += self._advice(answer)
        if answer.alternatives is not None:
            lines += self._alternatives(answer.alternatives.plays, answer.puzzle.objective)
        if answer.why:
            lines += self._sentence(say("Why"), answer.why.text)
        if answer.outs:
            lines += self._outs(answer.outs)
        self._print(lines)

    def show_check(self, check: Check) -> None:
        """The cards at fault are in brackets."""
        lines = [_text(check.text, "bold")]
        if check.marked_before:
            lines += self._melds(say("Before"), check.before, check.marked_before)
        if check.marked_after:
            lines += self._melds(say("After"), check.after, check.marked_after)
        self._print(lines)

    def show_repair(self, repair: Repair) -> None:
        lines = [_text(repair.text, "bold"), *self._steps(repair.position, repair.steps)]
        self._print(lines + self._melds(say("Table"), repair.table))

    def _print(self, lines: Sequence[Text]) -> None:
        # Through `print`, so that a progress bar on the same terminal can make way.
        with self._console.capture() as captured:
            self._console.print(Text("\n").join(lines), soft_wrap=True)
        print("" if self._first else "\n", captured.get(), sep="", end="", flush=True)
        self._first = False

    def _row(self, label: str, parts: Iterable[Text], joint: str = " ") -> list[Text]:
        """A label and its parts, which go on to further lines between parts."""
        lines = [Text.assemble((f"  {translated(label)} ".ljust(_LABEL_WIDTH), "dim"))]
        for number, part in enumerate(parts):
            if number and len(lines[-1]) + len(joint) + len(part) >= self._width:
                lines.append(Text(" " * _LABEL_WIDTH))
            elif number:
                lines[-1].append(joint, "dim")
            lines[-1].append(part)
        return lines

    def _sentence(self, label: str, text: str) -> list[Text]:
        text = translated(text)
        if not self._console.is_terminal:
            return self._row(label, [Text(text)])  # whole, for grep
        return self._row(label, map(Text, text.split(" ")))

    def _cards(self, label: str, cards: Sequence[Card]) -> list[Text]:
        return self._row(label, [_card(card) for card in cards] or [_text(say("(empty)"))])

    def _melds(self, label: str, melds: Table, marked: Collection[Place] = ()) -> list[Text]:
        parts = [
            _meld(meld, [(entry, at) in marked for at in range(len(meld))])
            for entry, meld in enumerate(melds)
        ]
        return self._row(label, parts or [_text(say("(empty)"))], "  |  ")

    def _steps(self, position: Position, steps: Sequence[Step]) -> list[Text]:
        lines, parts = [], part_numbers(position, steps)
        for at, step in enumerate(steps):
            if at and parts[at] != parts[at - 1]:
                lines += self._sentence("", say("(the table is legal here, so you can stop)"))
            lines += self._sentence(f"{at + 1:>9}.", step.text)
        return lines

    def _position(self, answer: Answer) -> list[Text]:
        position = answer.puzzle.position
        return [
            Text(printable(translated(answer.puzzle.name)), "bold"),
            *self._sentence(say("Game"), _game(position)),
            *self._melds(say("Table"), position.entries),
            *self._cards(say("Hand"), position.hand),
        ]

    def _play(self, answer: Answer) -> list[Text]:
        play, steps = answer.play, answer.steps
        lines = [Text(), Text("  ") + _headline(answer)]
        if idea := idea_of(play):
            lines += self._sentence(say("Idea"), idea)
        lines += self._steps(play.position, steps)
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
        lines += self._row(say("New melds"), changed, "  |  ")
        if untouched:
            lines += self._melds(say("Untouched"), tuple(untouched))
        if moved := count_moved(play):
            pieces = say_pieces(play.position.rules.pieces, moved)
            lines += self._sentence(say("Moves"), say("{pieces} on the table", pieces=pieces))
        return lines + self._cards(say("Hand left"), play.hand)

    def _advice(self, answer: Answer) -> list[Text]:
        advice, play = answer.advice, answer.advised_play
        assert advice and play
        chance = say("Win chance: {chance}", chance=format(advice.win_chance, ".0%"))
        lines = [Text(), *self._sentence(say("To win"), advice.reason), *self._sentence("", chance)]
        for step in steps_of(play) if advice.differs and play.played else ():
            lines += self._sentence("", sentences("-", step.text))
        return lines

    def _alternatives(self, plays: Sequence[Play], objective: str) -> list[Text]:
        title = say_n("{count} different play", "{count} different plays", len(plays))
        lines = [Text(), Text("  ") + _text(title, "bold")]
        for number, play in enumerate(plays, 1):
            size = sentences(say_size(play, objective), say_moved(play), gap="; ")
            about = say("{size}; keeps the jokers", size=size) if keeps_jokers(play) else size
            cards = [*map(_card, play.played), Text(f"({translated(about)})")]
            lines += self._row(say("Play {number}", number=number), cards)
            for step in steps_of(play) if number > 1 else ():
                lines += self._sentence("", sentences("-", step.text))
        return [*lines, Text()]

    def _outs(self, outs: Outs) -> list[Text]:
        lines = self._sentence(say("To draw"), outs.text)
        for goal, group in outs.by_goal().items():
            parts = [_card(out.card) + (f" (x{out.copies})" * (out.copies > 1)) for out in group]
            lines += self._row(goal, parts, ", ")
        return lines


def _text(message: str, style: str = "") -> Text:
    return Text(translated(message), style)


def _card(card: Card, played: bool = False) -> Text:
    name = translated(say_card(card)) if card.pieces == "cards" else str(card)
    style = "bold" if card.is_joker else _STYLES[card.pieces][card.suit]
    return Text.assemble((f"[{name}]", f"bold {style}") if played else (name, style))


def _meld(meld: Meld, played: Sequence[bool]) -> Text:
    return Text(" ").join(map(_card, meld, played))


def _game(position: Position) -> str:
    rules = position.rules
    parts = [rules.name, *(f"{key}={str(value).lower()}" for key, value in rules.house.items())]
    if position.must_open:
        parts.append(say("not opened"))
    if rules.pieces == "cards":
        return sentences(*parts, gap=", ")
    colours = (
        sentences(COLOUR_LETTERS[suit], say_suit("tiles", suit)) for suit in range(rules.suits)
    )
    game, legend = sentences(*parts, gap=", "), sentences(*colours, gap=", ")
    return say("{game} ({colours})", game=game, colours=legend)


def _headline(answer: Answer) -> Text:
    play, objective = answer.play, answer.puzzle.objective
    if not play.played:
        is_proved = play.status == "optimal"
        return _text(say("No play.") if is_proved else say("Nothing found in time."), "bold")
    size = say_size(play, objective)
    ending = say("({size}), and the hand is empty!", size=size) if play.goes_out else None
    cards = Text(" ").join(_card(card, played=True) for card in play.played)
    after = translated(ending) if ending else f"({translated(size)})"
    return Text.assemble(_text(_title(answer), "bold"), " ", cards, " ", after)


def _title(answer: Answer) -> str:
    """Beside advice, the largest play is called what it is, since it may not be the best."""
    for_points, is_proved = answer.puzzle.objective == "points", answer.play.status == "optimal"
    if not is_proved:
        return say("Best play so far for points:") if for_points else say("Best play so far:")
    if not answer.advice:
        return say("Best play for points:") if for_points else say("Best play:")
    if for_points:
        return say("Most points:")
    return (
        say("Most tiles:") if answer.play.position.rules.pieces == "tiles" else say("Most cards:")
    )
