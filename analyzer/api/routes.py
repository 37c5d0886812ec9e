"""The HTTP routes. docs/rooms.md describes them."""

import logging
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route, WebSocketRoute

from analyzer.api.gate import Visitor, json_response, refusal_response
from analyzer.api.photos import read_upload
from analyzer.api.reading import check_size, read
from analyzer.api.service import Caller, Service
from analyzer.api.socket import serve_socket
from analyzer.database import StoreError
from analyzer.model.errors import RummyError
from analyzer.rooms import protocol as p
from analyzer.rooms import views
from analyzer.rooms.live import LiveRoom
from analyzer.rooms.refusals import Reason, RefusedError

Handler = Callable[[Service, Caller, Request], Awaitable[Response]]
log = logging.getLogger(__name__)


def routes(service: Service) -> list[BaseRoute]:
    def route(path: str, **handlers: Handler) -> Route:
        async def endpoint(request: Request) -> Response:
            return await _answer(
                service, handlers.get(request.method, handlers.get("GET")), request
            )

        return Route(f"/api/{path}", endpoint, methods=list(handlers))

    return [
        route("health", GET=_health),
        route("photos", POST=read_upload),
        route("rooms", GET=_listings, POST=_create),
        route("rooms/{room}", GET=_view, DELETE=_remove),
        route("rooms/{room}/join", POST=_join),
        route("rooms/{room}/commands", POST=_command),
        route("rooms/{room}/record", GET=_record),
        route("rooms/{room}/link", POST=_link),
        route("rooms/{room}/claim", POST=_claim),
        WebSocketRoute("/api/rooms/{room}/socket", partial(serve_socket, service)),
        # Streamlit would answer any other address with its page.
        route("{rest:path}", GET=_unknown, POST=_unknown, PUT=_unknown, DELETE=_unknown),
    ]


async def _answer(service: Service, handler: Handler | None, request: Request) -> Response:
    token = request.headers.get("authorization")
    if token is not None:
        scheme, _, value = token.partition(" ")
        token = value.strip() if scheme.lower() == "bearer" else None  # a proxy's login is not ours
    try:
        assert handler is not None
        return await handler(service, Caller(Visitor.of(request.headers), token), request)
    except RummyError as error:
        if isinstance(error, StoreError):
            log.error("%s", error)
        return refusal_response(error)
    except ClientDisconnect:
        return Response(status_code=400)
    except Exception:
        log.exception("a %s request failed", request.method)
        return refusal_response(RefusedError(Reason.FAILED))


async def _body(request: Request, shape: Any) -> Any:
    length = request.headers.get("content-length", "")
    check_size(int(length[:18]) if length.isdecimal() else 0)
    body = b""
    async for chunk in request.stream():
        body += chunk
        check_size(len(body))
    return read(body, shape)


def _note_presence(service: Service, live: LiveRoom, seat: int | None) -> None:
    if seat is not None:
        live.polled[seat] = service.hall.now()
    service.hall.attend(live)


async def _health(service: Service, caller: Caller, request: Request) -> Response:
    return json_response({"status": "ok", "rooms_in_memory": len(service.hall.rooms)})


async def _unknown(service: Service, caller: Caller, request: Request) -> Response:
    raise RefusedError(Reason.NO_SUCH_ROUTE)


async def _listings(service: Service, caller: Caller, request: Request) -> Response:
    return json_response(await service.listings(caller))


async def _create(service: Service, caller: Caller, request: Request) -> Response:
    return json_response(await service.create(caller, await _body(request, p.NewRoom)), 201)


async def _view(service: Service, caller: Caller, request: Request) -> Response:
    live, seat = await service.look_in(caller, request.path_params["room"])
    _note_presence(service, live, seat)
    return json_response(views.view(live.room, seat, service.hall.now()))


async def _remove(service: Service, caller: Caller, request: Request) -> Response:
    await service.remove(caller, request.path_params["room"])
    return Response(status_code=204)


async def _join(service: Service, caller: Caller, request: Request) -> Response:
    name = (await _body(request, p.Join)).name
    return json_response(await service.join(caller, request.path_params["room"], name))


async def _command(service: Service, caller: Caller, request: Request) -> Response:
    live, seat = await service.sit_down(caller, request.path_params["room"])
    command = await _body(request, p.Command)
    _note_presence(service, live, seat)
    return json_response(await service.command(caller, live, command))


async def _record(service: Service, caller: Caller, request: Request) -> Response:
    record = await service.record(caller, request.path_params["room"])
    return Response(record, headers={"cache-control": "no-store"}, media_type="application/json")


async def _link(service: Service, caller: Caller, request: Request) -> Response:
    return json_response(await service.link(caller, request.path_params["room"]))


async def _claim(service: Service, caller: Caller, request: Request) -> Response:
    key = (await _body(request, p.Claim)).key
    return json_response(await service.claim(caller, request.path_params["room"], key))
