"""`rummy-analyzer review`."""

import argparse
import json
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from analyzer.cli.terminal import progress
from analyzer.model.errors import InputError, located, printable

if TYPE_CHECKING:
    from analyzer.game.game import Game
    from analyzer.review.coach import Coaching

HELP = "go through a saved game: the win chances, luck against choices, and lessons"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("record", metavar="RECORD", help="a game record, or - for standard input")
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def run(args: argparse.Namespace) -> int:
    from analyzer.review.coach import Coaching
    from analyzer.review.turns import count_turns

    game, rounds = _read(args.record), []
    with progress(count_turns(game), "Reviewing") as advance:
        for number in range(1, len(game.rounds) + 1):
            rounds.append(Coaching.of(game, number))
            for _ in rounds[-1].study():
                advance()
    if args.json:
        summary = {
            "rules": game.rules.name,
            "players": [seat.name for seat in game.seats],
            "finished": game.is_over,
            "scores": game.totals,
            "turns": [
                turn.to_json() | {"win_chance": [round(chance, 4) for chance in chances]}
                for coaching in rounds
                for turn, chances in zip(coaching.turns, coaching.chances, strict=False)
            ],
            "lessons": [lesson.to_json() for coaching in rounds for lesson in coaching.lessons],
            "swings": [
                [coaching.swing(seat)._asdict() for seat in range(len(game.seats))]
                for coaching in rounds
            ],
        }
        print(json.dumps(summary))
    else:
        print("\n".join(map(printable, _lines(game, rounds))))
    return 0


def _read(name: str) -> "Game":
    from analyzer.game.records import MAX_BYTES, read_record

    if name == "-" and not sys.stdin:
        raise InputError("standard input is closed")
    with located("stdin" if name == "-" else printable(name)):
        try:
            with sys.stdin.buffer if name == "-" else Path(name).open("rb") as file:
                data = file.read(MAX_BYTES + 1)
        except OSError as error:
            raise InputError((error.strerror or "cannot be read").lower()) from None
        return read_record(data)


def _round_lines(coaching: "Coaching") -> Iterator[str]:
    seats = coaching.game.seats
    width = max(len(seat.name) for seat in seats)
    yield from ("", f"Round {coaching.round}", f"  Turn  {'Who':{width}}  Wins  Hand  Move")
    for reviewed, chances in zip(coaching.turns, coaching.chances, strict=False):
        turn, mark = reviewed.turn, "!" if reviewed.is_mistake else " "
        facts = f"{chances[turn.seat]:4.0%}  {turn.hand_sizes[turn.seat]:4}"
        yield f"{mark} {turn.number:4}  {reviewed.player:{width}}  {facts}  {reviewed.action}"
        yield from (f"{'':{width + 24}}{remark}" for remark in reviewed.remarks)
    for seat, (name, _) in enumerate(seats):
        swing = coaching.swing(seat)
        yield f"  {name}: luck {swing.luck:+.0%}, own choices {swing.own_choices:+.0%}"
        lessons = (f"Turn {x.turn}: {x.text}" for x in coaching.lessons if x.seat == seat)
        yield from (f"    {line}" for line in (*lessons, coaching.verdict(seat)) if line)


def _lines(game: "Game", rounds: Sequence["Coaching"]) -> list[str]:
    from analyzer.review.chances import ASSUMES

    turns = [turn for coaching in rounds for turn in coaching.turns]
    lines = [f"{game.rules.name}: {', '.join(seat.name for seat in game.seats)}"]
    lines += [line for coaching in rounds if coaching.turns for line in _round_lines(coaching)]
    lines += ["", f"Wins is the mover's chance before the turn. {ASSUMES}"]
    for seat, (name, _) in enumerate(game.seats):
        score = f"score {game.totals[seat]}; " * game.rounds[0].state.is_over
        own = [reviewed for reviewed in turns if reviewed.turn.seat == seat]
        lines.append(
            f"{name}: {score}missed wins {sum(t.missed_win for t in own)}; "
            f"gave the next player a way out {sum(t.safer is not None for t in own)}"
        )
    return lines + ([] if game.is_over else ["The game is not finished."])
