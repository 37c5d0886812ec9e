"""Computer players against each other, each deal from every seat."""

import pickle
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import combinations, islice
from random import Random

from analyzer.game.deal import check_seats
from analyzer.game.game import Game, read_rules
from analyzer.game.seats import MAX_NAME, Seat
from analyzer.language import say
from analyzer.model.errors import InputError, located
from analyzer.model.rules import Rules
from analyzer.model.values import read_number
from analyzer.players.bots import Entrant, check_entrant, name_of, play_game
from analyzer.players.standings import RoundRobin, Standings, standings
from analyzer.players.workers import map_in_order
from analyzer.solver.sweep.engine import is_warming_up, warm_up_in_background

MAX_GAMES, MAX_JOBS, MAX_ENTRANTS = 10**7, 256, 64
OnGame = Callable[[Game], object]


def arena(
    players: Sequence[Entrant],
    *,
    rules: Rules | str = "rummikub",
    house: Mapping[str, object] | None = None,
    games: int = 100,
    seed: int = 0,
    jobs: int = 1,
    on_game: OnGame | None = None,
) -> Standings:
    """Games of one round with all the players at one table. `on_game` is given each as it ends."""
    played = _play(read_rules(rules, house), [players], games, seed, jobs, on_game)
    return standings(played, len(players))


def round_robin(
    players: Sequence[Entrant],
    *,
    rules: Rules | str = "rummikub",
    house: Mapping[str, object] | None = None,
    games: int = 100,
    seed: int = 0,
    jobs: int = 1,
    on_game: OnGame | None = None,
) -> RoundRobin:
    """So many two-seat games for each pair of players, all on the same deals."""
    _check_list(players)
    if not 2 <= len(players) <= MAX_ENTRANTS:
        raise InputError(
            say(
                "a round robin takes 2 to {max_entrants} players, not {given}",
                max_entrants=MAX_ENTRANTS,
                given=len(players),
            )
        )
    pairs = list(combinations(range(len(players)), 2))
    tables = [(players[first], players[second]) for first, second in pairs]
    played = _play(read_rules(rules, house), tables, games, seed, jobs, on_game)
    matches = {pair: standings(islice(played, int(games)), 2) for pair in pairs}
    next(played, None)  # lets the processes end
    return RoundRobin(matches)


def new_game(rules: Rules, players: Sequence[str], seed: int, number: int) -> Game:
    """Game `number`, from 0. The players move up one seat a game, then there is a new deal."""
    deal, shift = divmod(number, len(players))
    seats = [
        Seat(f"{player[-(MAX_NAME - 2) :]} {place}", player[-MAX_NAME:])
        for place, player in enumerate(players, 1)
    ]
    return Game.new(
        rules.for_one_round(),
        seats[shift:] + seats[:shift],
        Random(f"arena {seed} {deal}").getrandbits(48),
    )


def play_games(
    rules: Rules, players: Sequence[Entrant], games: int, seed: int, jobs: int = 1
) -> Iterator[Game]:
    """The finished games in order, which are the same for any number of jobs."""
    return _play(rules, [players], games, seed, jobs, None)


def _play(
    rules: Rules,
    tables: Sequence[Sequence[Entrant]],
    games: int,
    seed: int,
    jobs: int,
    on_game: OnGame | None,
) -> Iterator[Game]:
    with located("games"):
        games = read_number(games, 1, MAX_GAMES)
    with located("jobs"):
        jobs = min(read_number(jobs, 1, MAX_JOBS), games * len(tables))
    for players in tables:  # a mistake fails here, before any process starts
        _check_list(players)
        for entrant in players:
            check_entrant(entrant)
            if jobs > 1:
                _check_portable(entrant)
        check_seats(rules, len(players))
    tasks = ((players, number) for players in tables for number in range(games))
    for game in map_in_order(partial(_play_one, rules, seed, is_warming_up()), tasks, jobs):
        if on_game:
            on_game(game)
        yield game


def _play_one(rules: Rules, seed: int, at_once: bool, task: tuple[Sequence[Entrant], int]) -> Game:
    if at_once:  # a job's process waits for the sweep no more than the one that started it
        warm_up_in_background()
    players, number = task
    game, shift = new_game(rules, list(map(name_of, players)), seed, number), number % len(players)
    return play_game(game, [*players[shift:], *players[:shift]])


def _check_list(players: object) -> None:
    if isinstance(players, str) or not isinstance(players, Sequence):
        raise InputError(say('players: give a list, such as ["hard", "strong"]'))


def _check_portable(entrant: Entrant) -> None:
    try:
        pickle.dumps(entrant)
    except (pickle.PicklingError, AttributeError, TypeError):
        raise InputError(
            say(
                "jobs: other processes cannot import {name}; define it at the top level of a "
                "module, or use one job",
                name=name_of(entrant),
            )
        ) from None
