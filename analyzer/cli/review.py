"""`rummy-analyzer review`."""

import argparse
import json
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from analyzer.cli.terminal import complain, progress, translated
from analyzer.language import say, sentences
from analyzer.model.errors import InputError, located, printable

if TYPE_CHECKING:
    from analyzer.game.game import Game
    from analyzer.review.chances import Chances
    from analyzer.review.coach import Coaching

HELP = "go through a saved game: the win chances, luck against choices, and lessons"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("record", metavar="RECORD", help="a game record, or - for standard input")
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def run(args: argparse.Namespace) -> int:
    from analyzer.players.hurry import go_on_roughly
    from analyzer.players.reasons import say_rough
    from analyzer.review.chances import round_chances
    from analyzer.review.coach import study

    game, rounds = _read(args.record), []
    if go_on_roughly(game.rules):
        complain(say_rough())
    turns = sum(1 for each in game.rounds for _ in each.turns())
    with progress(turns, say("Reviewing")) as advance:
        for number in range(1, len(game.rounds) + 1):
            rounds.append((round_chances(game, number), study(game, number, on_turn=advance)))
    if args.json:
        summary = {
            "rules": game.rules.name,
            "players": [seat.name for seat in game.seats],
            "finished": game.is_over,
            "scores": game.totals,
            "turns": [
                turn.to_json() | {"win_chance": [round(chance, 4) for chance in chances]}
                for graph, coaching in rounds
                for turn, chances in zip(coaching.turns, graph, strict=False)
            ],
            "lessons": [lesson.to_json() for _, each in rounds for lesson in each.lessons],
            "swings": [[swing._asdict() for swing in each.swings] for _, each in rounds],
            "verdicts": [each.verdicts for _, each in rounds],
            "unjudged": [each.unjudged for _, each in rounds],
        }
        print(json.dumps(translated(summary)))
    else:
        print("\n".join(printable(translated(line)) for line in _lines(game, rounds)))
    return 0


def _read(name: str) -> "Game":
    from analyzer.game.game import read_record
    from analyzer.game.records import MAX_BYTES

    if name == "-" and not sys.stdin:
        raise InputError(say("standard input is closed"))
    with located("stdin" if name == "-" else printable(name)):
        try:
            with sys.stdin.buffer if name == "-" else Path(name).open("rb") as file:
                data = file.read(MAX_BYTES + 1)
        except OSError as error:
            raise InputError((error.strerror or "").lower() or say("cannot be read")) from None
        return read_record(data)


def _round_lines(game: "Game", graph: Sequence["Chances"], coaching: "Coaching") -> Iterator[str]:
    from analyzer.players.reasons import percent
    from analyzer.review.wording import say_cost, say_swing, say_unjudged

    width = max(len(seat.name) for seat in game.seats)
    turn_, who, wins, hand, move = translated(
        [say("Turn"), say("Who"), say("Wins"), say("Hand"), say("Move")]
    )
    yield from ("", say("Round {number}", number=coaching.round))
    yield f"  {turn_:4}  {who:{width}}  {wins:4}  {hand:4}  {move}"
    for reviewed, chances in zip(coaching.turns, graph, strict=False):
        turn, mark = reviewed.turn, "!" if reviewed.is_mistake else " "
        facts = f"{percent(chances[turn.seat]):3}%  {turn.hand_sizes[turn.seat]:4}"
        action = translated(reviewed.action)
        yield f"{mark} {turn.number:4}  {reviewed.player:{width}}  {facts}  {action}"
        yield from (f"{'':{width + 24}}{translated(remark)}" for remark in reviewed.remarks)
    for seat, (name, _) in enumerate(game.seats):
        yield f"  {name}: {translated(say_swing(coaching.swings[seat]))}"
        if verdict := coaching.verdicts[seat]:
            yield f"    {translated(verdict)}"
        for lesson in (lesson for lesson in coaching.lessons if lesson.seat == seat):
            yield f"    {translated(say_cost(lesson))}: {translated(lesson.text)}"
    if coaching.unjudged:
        yield f"  {translated(say_unjudged(coaching))}"


def _lines(game: "Game", rounds: Sequence[tuple[list["Chances"], "Coaching"]]) -> list[str]:
    from analyzer.review.wording import about_chances, about_swings

    turns = [turn for _, coaching in rounds for turn in coaching.turns]
    lines = [f"{game.rules.name}: {', '.join(seat.name for seat in game.seats)}"]
    lines += [line for each in rounds if each[1].turns for line in _round_lines(game, *each)]
    lines += ["", sentences(say("Wins is the mover's chance before the turn."), about_chances())]
    lines.append(about_swings(len(game.seats)))
    for seat, (name, _) in enumerate(game.seats):
        own = [reviewed for reviewed in turns if reviewed.turn.seat == seat]
        facts = sentences(
            say("score {score}", score=game.totals[seat]) if game.rounds[0].state.is_over else "",
            say("missed wins {count}", count=sum(t.missed_win for t in own)),
            say("gave the next player a way out {count}", count=sum(bool(t.safer) for t in own)),
            gap="; ",
        )
        lines.append(f"{name}: {translated(facts)}")
    return lines + ([] if game.is_over else [say("The game is not finished.")])
