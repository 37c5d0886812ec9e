"""What all HTTP routes share: who is calling, and turning any failure into a refusal."""

import logging
from collections.abc import Sequence

from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from analyzer.api.endpoint import Endpoint, Handler
from analyzer.api.gate import Visitor, refusal_response
from analyzer.api.languages import language_of
from analyzer.api.service import Caller, Service
from analyzer.model.errors import RummyError
from analyzer.rooms.refusals import Reason, RefusedError

log = logging.getLogger(__name__)


def http_routes(service: Service, endpoints: Sequence[Endpoint]) -> list[Route]:
    by_path: dict[str, dict[str, Handler]] = {}
    for each in endpoints:
        by_path.setdefault(each.path, {})[each.method] = each.handler
    return [_route(service, path, handlers) for path, handlers in by_path.items()]


def _route(service: Service, path: str, handlers: dict[str, Handler]) -> Route:
    async def endpoint(request: Request) -> Response:
        handler = handlers.get(request.method) or handlers["GET"]  # HEAD is answered like GET
        return await _answer(service, handler, request)

    return Route(f"/api/{path}", endpoint, methods=list(handlers))


async def _answer(service: Service, handler: Handler, request: Request) -> Response:
    token = request.headers.get("authorization")
    if token is not None:
        scheme, _, value = token.partition(" ")
        token = value.strip() if scheme.lower() == "bearer" else None  # a proxy's login is not ours
    caller = Caller(Visitor.of(request.headers), token, language_of(request))
    try:
        return await handler(service, caller, request)
    except RummyError as error:
        return refusal_response(error, language_of(request), caller.visitor.is_local)
    except ClientDisconnect:
        return Response(status_code=400)
    except Exception:
        log.exception("a %s request failed", request.method)
        return refusal_response(RefusedError(Reason.FAILED), language_of(request))
