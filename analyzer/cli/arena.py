"""`rummy-analyzer arena`: computer players against each other."""

import json
from argparse import ArgumentParser, Namespace
from itertools import count
from math import comb
from pathlib import Path
from typing import TYPE_CHECKING

from analyzer.cli.rules import add_rules, chosen_rules
from analyzer.cli.terminal import complain, number_between, progress, translated
from analyzer.language import say, say_n
from analyzer.model.errors import InputError, printable

if TYPE_CHECKING:
    from analyzer.game.game import Game
    from analyzer.players.standings import RoundRobin, Standings

HELP = "play computer players, or bots of your own, against each other"


def add_arguments(parser: ArgumentParser) -> None:
    add_rules(parser)
    add = parser.add_argument
    add(
        "--players",
        default="strong,easy",
        metavar="A,B",
        help="2 to 6 levels, or bots as module:Class (default: %(default)s)",
    )
    add("--round-robin", action="store_true", help="play each pair at two seats, and give ratings")
    add(
        "--games",
        type=number_between(1, 10**7),
        default=100,
        metavar="N",
        help="of one round each, for each pair in a round robin; a multiple of the seats gives "
        "each deal from every seat (default: %(default)s)",
    )
    add("--seed", type=int, default=0, metavar="S", help="the same seed deals the same games")
    add("--jobs", type=number_between(1, 256), default=1, metavar="N", help="processes to use")
    add("--records", type=Path, metavar="FOLDER", help="save each game's record here")
    add("--json", action="store_true", help="print one JSON object")


def run(args: Namespace) -> int:
    rules = chosen_rules(args)

    from analyzer.cli.bots import read_entrant
    from analyzer.players.arena import arena, round_robin
    from analyzer.players.bots import BotError, name_of
    from analyzer.players.hurry import go_on_roughly
    from analyzer.players.standings import Standings

    entrants = [read_entrant(name) for name in args.players.split(",")]
    players = list(map(name_of, entrants))
    if {"hard", "expert"} & {*players} and go_on_roughly(rules):
        complain(
            say(
                "The program is still setting itself up, so hard and expert play their first games "
                "more roughly. Run this again in a minute, and the same seed will always give the "
                "same results."
            )
        )
    total = args.games * (comb(len(players), 2) if args.round_robin else 1)
    stem, numbers = f"{rules.name}-{args.seed}", count(1)
    with progress(total, say("Playing")) as advance:

        def on_game(game: "Game") -> None:
            if args.records:
                _save(game, args.records, f"{stem}-{next(numbers):0{len(str(total))}}")
            advance()

        try:
            result = (round_robin if args.round_robin else arena)(
                entrants,
                rules=rules,
                games=args.games,
                seed=args.seed,
                jobs=args.jobs,
                on_game=on_game,
            )
        except BotError as error:
            try:
                path = _save(error.game, args.records or Path(), f"{stem}-failed")
            except InputError as unsaved:
                raise InputError(
                    say(
                        "{error}. The game was not saved; {unsaved}",
                        error=str(error),
                        unsaved=str(unsaved),
                    )
                ) from None
            raise InputError(
                say("{error}. The game up to there is in {path}", error=str(error), path=path)
            ) from None
    about = {"rules": rules.name, "house": rules.house, "players": players, "seed": args.seed}
    names = [f"{p} {at}" if players.count(p) > 1 else p for at, p in enumerate(players, 1)]
    if isinstance(result, Standings):
        data, lines = _match_json(result), _match_text(names, result)
    else:
        data, lines = _round_robin_json(players, result), _round_robin_text(names, result)
    title = say_n(
        "{game}: {count} game, {draws} drawn",
        "{game}: {count} games, {draws} drawn",
        total,
        game=rules.title,
        draws=data["draws"],
    )
    print(json.dumps(about | data) if args.json else "\n".join([translated(title), *lines]))
    return 0


def _save(game: "Game", folder: Path, stem: str) -> Path:
    """Never over another game's record, such as one of the same deal with other players."""
    from analyzer.game.records import write_record

    path, copy, record = folder / f"{stem}.json", 1, write_record(game).encode()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        while path.exists() and path.read_bytes() != record:
            copy += 1
            path = folder / f"{stem}-{copy}.json"
        path.write_bytes(record)
    except OSError as error:
        place = printable(str(folder))
        raise InputError(
            say("--records: cannot write in {place}: {reason}", place=place, reason=error.strerror)
        ) from None
    return path


def _match_json(result: "Standings") -> dict[str, object]:
    places = range(len(result.wins))
    return {
        "games": result.games,
        "wins": result.wins,
        "draws": result.draws,
        "win_rates": [round(wins / result.games, 4) for wins in result.wins],
        "intervals": [[round(end, 4) for end in result.interval(place)] for place in places],
        "points": result.points,
        "turns": result.turns,
        "plays": result.plays,
    }


def _round_robin_json(players: list[str], result: "RoundRobin") -> dict[str, object]:
    return {
        "games": sum(match.games for match in result.matches.values()),
        "wins": [_totals(result, place)[0] for place in range(len(players))],
        "draws": sum(match.draws for match in result.matches.values()),
        "ratings": result.ratings,
        "matches": [
            {"players": [players[place] for place in pair]} | _match_json(match)
            for pair, match in result.matches.items()
        ],
    }


def _totals(result: "RoundRobin", place: int) -> tuple[int, int]:
    """A player's wins and games."""
    own = [
        (m.wins[pair.index(place)], m.games) for pair, m in result.matches.items() if place in pair
    ]
    return sum(wins for wins, _ in own), sum(games for _, games in own)


def _heads(*heads: tuple[str, str]) -> str:
    """Each column's name, with its format."""
    return "".join(format(translated(name), width) for name, width in heads)


def _rate_heads() -> str:
    return _heads((say("wins"), ">8"), (say("win rate"), ">10"), (say("95% interval"), ">18"))


def _rate(result: "Standings", place: int) -> str:
    wins, (low, high) = result.wins[place], result.interval(place)
    interval = translated(say("{low} to {high}", low=f"{low:.1%}", high=f"{high:.1%}"))
    return f"{wins:8}{wins / result.games:10.1%}{interval:>18}"


def _match_text(names: list[str], result: "Standings") -> list[str]:
    width = max(10, *map(len, names))
    heads = _heads((say("player"), f"{width}")) + _rate_heads()
    return [heads + _heads((say("points a game"), ">15"), (say("plays in"), ">10"))] + [
        f"{name:{width}}{_rate(result, at)}{result.points[at] / result.games:+15.1f}"
        f"{result.plays[at] / (result.turns[at] or 1):10.0%}"
        for at, name in enumerate(names)
    ]


def _round_robin_text(names: list[str], result: "RoundRobin") -> list[str]:
    width, ratings = max(8, *map(len, names)) + 2, result.ratings
    player = say("player"), f"{width}"
    lines = [_heads(player, (say("rating"), ">8"), (say("wins"), ">8"), (say("win rate"), ">10"))]
    for at in sorted(range(len(names)), key=lambda at: -ratings[at]):
        wins, games = _totals(result, at)
        lines.append(f"{names[at]:{width}}{ratings[at]:8}{wins:8}{wins / games:10.1%}")
    lines += ["", _heads(player, (say("against"), f"{width}")) + _rate_heads()]
    for pair, match in result.matches.items():
        side = int(match.wins[1] > match.wins[0])
        lines.append(
            f"{names[pair[side]]:{width}}{names[pair[1 - side]]:{width}}{_rate(match, side)}"
        )
    return lines
