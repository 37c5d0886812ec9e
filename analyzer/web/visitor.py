"""Who is looking at a page, and the rooms as far as they are theirs."""

from collections.abc import Callable, Coroutine, Iterator
from contextlib import AbstractContextManager, nullcontext
from typing import Any, TypeVar

import streamlit as st

from analyzer.api.gate import Visitor
from analyzer.api.service import Caller, Service
from analyzer.game.seats import HUMAN
from analyzer.game.state import State
from analyzer.language import say
from analyzer.model.errors import RummyError
from analyzer.puzzles.training import Training
from analyzer.rooms.protocol import Listing
from analyzer.rooms.room import Room
from analyzer.rooms.views import turns_in_sight
from analyzer.storage.errors import StoreError
from analyzer.web.text import page_language

T = TypeVar("T")
_GAMES_COUNTED = 50
_service: Service | None = None


def connect(service: Service) -> None:
    global _service
    _service = service


def visitor() -> Visitor:
    return Visitor.of(st.context.headers)


def asker() -> Callable[..., Any]:
    """`ask` for this visitor, to be called later, when Streamlit no longer says who that is."""
    service, caller = _service, Caller(visitor(), language=page_language())
    if service is None:
        raise RummyError(say("the game server is not running; start it with rummy-analyzer play"))
    return lambda method, *arguments: service.wait_for(method(service, caller, *arguments))


def ask(method: Callable[..., Coroutine[Any, Any, T]], *arguments: object) -> T:
    """Call a method of `Service` as this visitor, as in `ask(Service.remove, id)`."""
    try:
        answer: T = asker()(method, *arguments)
    except StoreError as error:
        raise StoreError(error.details if visitor().is_local else str(error)) from None
    return answer


def own_games() -> list[Listing]:
    """The latest first."""
    return ask(Service.listings) if _service else []


def room_and_seat(id: str) -> tuple[Room, int | None]:
    """The room holds every hand, so show it only through `rooms.views`."""
    live, seat = ask(Service.look_in, id)
    return live.room, seat


def turns_of(id: str) -> dict[str, State]:
    """The turns of a game that this visitor may analyze, by a label."""
    return turns_in_sight(*room_and_seat(id))


def own_results() -> Iterator[tuple[list[str], bool | None]]:
    """For each finished round of the latest games: the opponents, and whether it was won."""
    for game, own in ask(Service.latest_games, _GAMES_COUNTED) if _service else ():
        others = (seat for at, seat in enumerate(game.seats) if at != own)
        names = [seat.name if seat.player == HUMAN else seat.player.title() for seat in others]
        for end in (round.state for round in game.rounds if round.state.is_over):
            yield names, None if end.winner is None else end.winner == own


def training() -> Training:
    return Training(owner=visitor().owner)


def solver_time() -> AbstractContextManager[None]:
    """Counts the time spent inside against this visitor. Raises `RummyError` past the limit."""
    who = visitor()
    return (
        _service.limits.solving(who.key or who.address, who.address) if _service else nullcontext()
    )
