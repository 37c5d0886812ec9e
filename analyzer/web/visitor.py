"""Who is looking at a page, and the rooms as far as they are theirs."""

from collections.abc import Callable, Coroutine
from contextlib import AbstractContextManager, nullcontext
from typing import Any, TypeVar

import streamlit as st

from analyzer.api.gate import Visitor
from analyzer.api.service import Caller, Service
from analyzer.game.state import State
from analyzer.model.errors import RummyError
from analyzer.puzzles.progress import Progress
from analyzer.rooms.protocol import Listing
from analyzer.rooms.room import Room
from analyzer.rooms.views import turns_in_sight

T = TypeVar("T")
_service: Service | None = None


def connect(service: Service) -> None:
    global _service
    _service = service


def visitor() -> Visitor:
    return Visitor.of(st.context.headers)


def asker() -> Callable[..., Any]:
    """`ask` for this visitor, to be called later, when Streamlit no longer says who that is."""
    service, caller = _service, Caller(visitor())
    if service is None:
        raise RummyError("the game server is not running; start it with rummy-analyzer play")
    return lambda method, *arguments: service.wait_for(method(service, caller, *arguments))


def ask(method: Callable[..., Coroutine[Any, Any, T]], *arguments: object) -> T:
    """Call a method of `Service` as this visitor, as in `ask(Service.remove, id)`."""
    answer: T = asker()(method, *arguments)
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


def progress() -> Progress:
    who = visitor()
    return Progress(visitor=who.key or "", is_local=who.is_local)


def solver_time() -> AbstractContextManager[None]:
    """Counts the time spent inside against this visitor. Raises `RummyError` past the limit."""
    who = visitor()
    return (
        _service.limits.solving(who.key or who.address, who.address) if _service else nullcontext()
    )
