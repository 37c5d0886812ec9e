"""An HTTP route, declared once for the server and for its OpenAPI description."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

from msgspec import Struct
from starlette.requests import Request
from starlette.responses import Response

from analyzer.api.service import Caller, Service

Handler = Callable[[Service, Caller, Request], Awaitable[Response]]


@dataclass(frozen=True)
class Endpoint:
    """`body` and `answer` are each a type that msgspec knows, a media type, or None."""

    method: str
    path: str  # after "/api/"
    handler: Handler
    summary: str
    body: Any = None
    answer: Any = None
    query: type[Struct] | None = None
    status: int = 200
