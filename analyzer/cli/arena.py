"""`rummy-analyzer arena`: computer players against each other."""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from analyzer.cli.rules import add_rules, chosen_rules
from analyzer.cli.terminal import number_between, progress
from analyzer.model.errors import InputError, printable
from analyzer.model.rules import Rules
from analyzer.model.speech import say_count

if TYPE_CHECKING:
    from analyzer.game.game import Game
    from analyzer.players.arena import Standings

HELP = "play computer players against each other"


def add_arguments(parser: ArgumentParser) -> None:
    add_rules(parser)
    add = parser.add_argument
    add("--players", default="strong,easy", metavar="A,B", help="2 to 6 (default: %(default)s)")
    add(
        "--games",
        type=number_between(1, 10**7),
        default=100,
        metavar="N",
        help="of one round each; a multiple of the players gives each deal from every seat "
        "(default: %(default)s)",
    )
    add("--seed", type=int, default=0, metavar="S", help="the same seed deals the same games")
    add("--jobs", type=number_between(1, 256), default=1, metavar="N", help="processes to use")
    add("--records", type=Path, metavar="FOLDER", help="save each game's record here")
    add("--json", action="store_true", help="print one JSON object")


def run(args: Namespace) -> int:
    rules = chosen_rules(args)
    players = [name.strip().lower() for name in args.players.split(",")]

    from analyzer.players.arena import play_games, standings

    games = play_games(rules, players, args.games, args.seed, args.jobs)
    if args.records:
        games = _saved(games, args.records, f"{rules.name}-{args.seed}", len(str(args.games)))
    result = standings(_counted(games, args.games), len(players))
    if args.json:
        print(json.dumps(_as_json(rules, players, args.seed, result)))
    else:
        print(_as_text(rules, players, result))
    return 0


def _counted(games: Iterable["Game"], total: int) -> Iterator["Game"]:
    with progress(total, "Playing") as advance:
        for game in games:
            advance()
            yield game


def _saved(games: Iterable["Game"], folder: Path, stem: str, digits: int) -> Iterator["Game"]:
    from analyzer.game.records import write_record

    for number, game in enumerate(games, 1):
        try:
            folder.mkdir(parents=True, exist_ok=True)
            _write_new(folder, f"{stem}-{number:0{digits}}", write_record(game))
        except OSError as error:
            place = printable(str(folder))
            raise InputError(f"--records: cannot write in {place}: {error.strerror}") from None
        yield game


def _write_new(folder: Path, stem: str, record: str) -> None:
    """Never over another game's record, such as one of the same deal with other players."""
    path, copy = folder / f"{stem}.json", 1
    while path.exists() and path.read_bytes() != record.encode():
        copy += 1
        path = folder / f"{stem}-{copy}.json"
    path.write_bytes(record.encode())


def _as_json(rules: Rules, players: list[str], seed: int, result: "Standings") -> object:
    return {
        "rules": rules.name,
        "house": rules.house,
        "players": players,
        "seed": seed,
        "games": result.games,
        "wins": result.wins,
        "draws": result.draws,
        "win_rates": [round(wins / result.games, 4) for wins in result.wins],
        "intervals": [[round(end, 4) for end in result.interval(p)] for p in range(len(players))],
        "points": result.points,
    }


def _as_text(rules: Rules, players: list[str], result: "Standings") -> str:
    lines = [
        f"{rules.title}: {say_count(result.games, 'game')}, {result.draws} drawn",
        f"{'player':10}{'wins':>8}{'win rate':>10}{'95% interval':>18}{'points a game':>15}",
    ]
    for place, player in enumerate(players):
        name = f"{player} {place + 1}" if players.count(player) > 1 else player
        wins, (low, high) = result.wins[place], result.interval(place)
        lines.append(
            f"{name:10}{wins:8}{wins / result.games:10.1%}{f'{low:.1%} to {high:.1%}':>18}"
            f"{result.points[place] / result.games:+15.1f}"
        )
    return "\n".join(lines)
