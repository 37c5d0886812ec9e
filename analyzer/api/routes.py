"""The HTTP routes. docs/rooms.md describes them."""

from functools import partial

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, WebSocketRoute

from analyzer.api.answering import body, route
from analyzer.api.gate import json_response
from analyzer.api.photos import read_upload
from analyzer.api.service import Caller, Service
from analyzer.api.socket import serve_socket
from analyzer.rooms import protocol as p
from analyzer.rooms import views
from analyzer.rooms.live import LiveRoom
from analyzer.rooms.refusals import Reason, RefusedError


def routes(service: Service) -> list[BaseRoute]:
    at = partial(route, service)
    return [
        at("health", GET=_health),
        at("photos", POST=read_upload),
        at("rooms", GET=_listings, POST=_create),
        at("rooms/{room}", GET=_view, DELETE=_remove),
        at("rooms/{room}/join", POST=_join),
        at("rooms/{room}/commands", POST=_command),
        at("rooms/{room}/record", GET=_record),
        at("rooms/{room}/link", POST=_link),
        at("rooms/{room}/claim", POST=_claim),
        WebSocketRoute("/api/rooms/{room}/socket", partial(serve_socket, service)),
        # Streamlit would answer any other address with its page.
        at("{rest:path}", GET=_unknown, POST=_unknown, PUT=_unknown, DELETE=_unknown),
    ]


def _note_presence(service: Service, live: LiveRoom, seat: int | None) -> None:
    if seat is not None:
        live.polled[seat] = service.hall.now()
    service.hall.attend(live)


async def _health(service: Service, caller: Caller, request: Request) -> Response:
    await service.health.check()
    return json_response({"status": "ok", "rooms_in_memory": len(service.hall.rooms)})


async def _unknown(service: Service, caller: Caller, request: Request) -> Response:
    raise RefusedError(Reason.NO_SUCH_ROUTE)


async def _listings(service: Service, caller: Caller, request: Request) -> Response:
    return json_response(await service.listings(caller), 200, caller.language)


async def _create(service: Service, caller: Caller, request: Request) -> Response:
    return json_response(await service.create(caller, await body(request, p.NewRoom)), 201)


async def _view(service: Service, caller: Caller, request: Request) -> Response:
    live, seat = await service.look_in(caller, request.path_params["room"])
    _note_presence(service, live, seat)
    return json_response(views.view(live.room, seat, service.hall.now()), 200, caller.language)


async def _remove(service: Service, caller: Caller, request: Request) -> Response:
    await service.remove(caller, request.path_params["room"])
    return Response(status_code=204)


async def _join(service: Service, caller: Caller, request: Request) -> Response:
    name = (await body(request, p.Join)).name
    return json_response(await service.join(caller, request.path_params["room"], name))


async def _command(service: Service, caller: Caller, request: Request) -> Response:
    live, seat = await service.sit_down(caller, request.path_params["room"])
    command = await body(request, p.Command)
    _note_presence(service, live, seat)
    return json_response(await service.command(caller, live, command), 200, caller.language)


async def _record(service: Service, caller: Caller, request: Request) -> Response:
    record = await service.record(caller, request.path_params["room"])
    return Response(record, headers={"cache-control": "no-store"}, media_type="application/json")


async def _link(service: Service, caller: Caller, request: Request) -> Response:
    return json_response(await service.link(caller, request.path_params["room"]))


async def _claim(service: Service, caller: Caller, request: Request) -> Response:
    key = (await body(request, p.Claim)).key
    return json_response(await service.claim(caller, request.path_params["room"], key))
