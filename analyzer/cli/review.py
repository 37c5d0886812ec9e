"""`rummy-analyzer review`."""

import argparse
import json
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from analyzer.cli.terminal import progress
from analyzer.model.errors import InputError, located, printable

if TYPE_CHECKING:
    from analyzer.game.game import Game
    from analyzer.review.turns import ReviewedTurn

HELP = "go through a saved game, and mark missed wins and plays that gave the game away"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("record", metavar="RECORD", help="a game record, or - for standard input")
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def run(args: argparse.Namespace) -> int:
    from analyzer.review.turns import count_turns, review

    game, turns = _read(args.record), []
    with progress(count_turns(game), "Reviewing") as advance:
        for turn in review(game):
            turns.append(turn)
            advance()
    if args.json:
        summary = {
            "rules": game.rules.name,
            "players": [seat.name for seat in game.seats],
            "finished": game.is_over,
            "scores": game.totals,
            "turns": [turn.to_json() for turn in turns],
        }
        print(json.dumps(summary))
    else:
        print("\n".join(map(printable, _lines(game, turns))))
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


def _lines(game: "Game", turns: Sequence["ReviewedTurn"]) -> list[str]:
    width = max(len(seat.name) for seat in game.seats)
    lines = [f"{game.rules.name}: {', '.join(seat.name for seat in game.seats)}"]
    for reviewed in turns:
        turn = reviewed.turn
        if turn.number == 1:
            lines += ["", f"Round {reviewed.round}", f"  Turn  {'Who':{width}}  Hand  Move"]
        mark, hand = "!" if reviewed.is_mistake else " ", turn.hand_sizes[turn.seat]
        lines.append(
            f"{mark} {turn.number:4}  {reviewed.player:{width}}  {hand:4}  {reviewed.action}"
        )
        lines += [f"{'':{width + 18}}{remark}" for remark in reviewed.remarks]
    lines.append("")
    for seat, (name, _) in enumerate(game.seats):
        own = [reviewed for reviewed in turns if reviewed.turn.seat == seat]
        lines.append(
            f"{name}: score {game.totals[seat]}; missed wins {sum(t.missed_win for t in own)}; "
            f"let the next player go out {sum(t.safer is not None for t in own)}"
        )
    return lines + ([] if game.is_over else ["The game is not finished."])
