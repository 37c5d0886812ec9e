"""The HTTP routes. docs/rooms.md describes them."""

from functools import partial

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, WebSocketRoute

from analyzer.api import questions
from analyzer.api.answering import http_routes
from analyzer.api.endpoint import Endpoint
from analyzer.api.gate import json_response
from analyzer.api.openapi import with_description
from analyzer.api.reading import read_body
from analyzer.api.service import Caller, Service
from analyzer.api.socket import serve_socket
from analyzer.rooms import protocol as p
from analyzer.rooms import views
from analyzer.rooms.live import LiveRoom
from analyzer.rooms.refusals import Reason, RefusedError


def routes(service: Service) -> list[BaseRoute]:
    # Streamlit would answer any other address with its page.
    others = [
        Endpoint(how, "{rest:path}", _unknown, "") for how in ("GET", "POST", "PUT", "DELETE")
    ]
    return [
        WebSocketRoute("/api/rooms/{room}/socket", partial(serve_socket, service)),
        *http_routes(service, [*with_description([*ENDPOINTS, *questions.ENDPOINTS]), *others]),
    ]


def _note_presence(service: Service, live: LiveRoom, seat: int | None) -> None:
    if seat is not None:
        live.polled[seat] = service.hall.now()
    service.hall.attend(live)


async def _health(service: Service, caller: Caller, request: Request) -> Response:
    await service.health.check()
    return json_response(p.Health("ok", len(service.hall.rooms)))


async def _unknown(service: Service, caller: Caller, request: Request) -> Response:
    raise RefusedError(Reason.NO_SUCH_ROUTE)


async def _listings(service: Service, caller: Caller, request: Request) -> Response:
    return json_response(await service.listings(caller), 200, caller.language)


async def _create(service: Service, caller: Caller, request: Request) -> Response:
    return json_response(await service.create(caller, await read_body(request, p.NewRoom)), 201)


async def _view(service: Service, caller: Caller, request: Request) -> Response:
    live, seat = await service.look_in(caller, request.path_params["room"])
    _note_presence(service, live, seat)
    return json_response(views.view(live.room, seat, service.hall.now()), 200, caller.language)


async def _remove(service: Service, caller: Caller, request: Request) -> Response:
    await service.remove(caller, request.path_params["room"])
    return Response(status_code=204)


async def _join(service: Service, caller: Caller, request: Request) -> Response:
    name = (await read_body(request, p.Join)).name
    return json_response(await service.join(caller, request.path_params["room"], name))


async def _command(service: Service, caller: Caller, request: Request) -> Response:
    live, seat = await service.sit_down(caller, request.path_params["room"])
    command = await read_body(request, p.Command)
    _note_presence(service, live, seat)
    return json_response(await service.command(caller, live, command), 200, caller.language)


async def _record(service: Service, caller: Caller, request: Request) -> Response:
    record = await service.record(caller, request.path_params["room"])
    return Response(record, headers={"cache-control": "no-store"}, media_type="application/json")


async def _link(service: Service, caller: Caller, request: Request) -> Response:
    return json_response(await service.link(caller, request.path_params["room"]))


async def _claim(service: Service, caller: Caller, request: Request) -> Response:
    key = (await read_body(request, p.Claim)).key
    return json_response(await service.claim(caller, request.path_params["room"], key))


_ROOM = "rooms/{room}"
ENDPOINTS = [
    Endpoint("GET", "health", _health, "Whether moves can be saved", None, p.Health),
    Endpoint("GET", "rooms", _listings, "Your games, the latest first", None, list[p.Listing]),
    Endpoint("POST", "rooms", _create, "Make a room", p.NewRoom, p.Seated, status=201),
    Endpoint("GET", _ROOM, _view, "What your seat may see", None, p.View),
    Endpoint("DELETE", _ROOM, _remove, "Delete a game, or give up a seat", status=204),
    Endpoint("POST", f"{_ROOM}/join", _join, "Take a free seat", p.Join, p.Seated),
    Endpoint("POST", f"{_ROOM}/commands", _command, "Send a command", p.Command, p.View),
    Endpoint("GET", f"{_ROOM}/record", _record, "The game's record", None, "application/json"),
    Endpoint("POST", f"{_ROOM}/link", _link, "Make a private link", None, p.PrivateLink),
    Endpoint("POST", f"{_ROOM}/claim", _claim, "Use a private link", p.Claim, p.Seated),
]
