"""What all HTTP routes share: who is calling, the body, and turning any failure into a refusal."""

import logging
from collections.abc import Awaitable, Callable
from typing import Any

from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from analyzer.api.gate import Visitor, language_of, refusal_response
from analyzer.api.reading import check_size, read
from analyzer.api.service import Caller, Service
from analyzer.model.errors import RummyError
from analyzer.rooms.refusals import Reason, RefusedError

Handler = Callable[[Service, Caller, Request], Awaitable[Response]]
log = logging.getLogger(__name__)


def route(service: Service, path: str, **handlers: Handler) -> Route:
    """As in `route(service, "rooms", GET=list_rooms, POST=make_room)`, for /api/rooms.

    A handler that finds a language in the body sets `request.state.language`, for any refusal.
    """

    async def endpoint(request: Request) -> Response:
        handler = handlers.get(request.method) or handlers["GET"]  # HEAD is answered like GET
        return await _answer(service, handler, request)

    return Route(f"/api/{path}", endpoint, methods=list(handlers))


async def _answer(service: Service, handler: Handler, request: Request) -> Response:
    token = request.headers.get("authorization")
    if token is not None:
        scheme, _, value = token.partition(" ")
        token = value.strip() if scheme.lower() == "bearer" else None  # a proxy's login is not ours
    request.state.language = language_of(request)
    caller = Caller(Visitor.of(request.headers), token, request.state.language)
    try:
        return await handler(service, caller, request)
    except RummyError as error:
        return refusal_response(error, request.state.language, caller.visitor.is_local)
    except ClientDisconnect:
        return Response(status_code=400)
    except Exception:
        log.exception("a %s request failed", request.method)
        return refusal_response(RefusedError(Reason.FAILED), request.state.language)


async def body(request: Request, shape: Any) -> Any:
    """The request's JSON, as a value of this type."""
    length = request.headers.get("content-length", "")
    check_size(int(length[:18]) if length.isdecimal() else 0)
    data = b""
    async for chunk in request.stream():
        data += chunk
        check_size(len(data))
    return read(data, shape)
