"""What every request passes first, the pages' too: the Host and Origin checks, and the cookie."""

import json
import re
from collections.abc import Mapping
from contextlib import ExitStack
from typing import NamedTuple

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from analyzer.api.languages import language_of
from analyzer.api.limits import Limits
from analyzer.api.site import Site, is_loopback, name_in, network_of
from analyzer.language import ENGLISH, say
from analyzer.model.errors import RummyError, quote
from analyzer.rooms import protocol as p
from analyzer.rooms.live import encode
from analyzer.rooms.refusals import Reason, RefusedError, reason_of, sentence
from analyzer.rooms.seating import key_of, new_token
from analyzer.storage.errors import StoreError
from analyzer.storage.owner import Owner

COOKIE = "rummy_visitor"
_HEADER = "x-rummy-visitor"
_COOKIE_DAYS = 400  # the longest that browsers allow; each visit renews it
_WELL_FORMED = re.compile(r"[\w-]{43}", re.ASCII)


class Visitor(NamedTuple):
    key: str | None  # of the cookie
    address: str
    is_local: bool  # at the machine itself, and so the owner of what was saved without one
    origin: str  # the site's address, as this visitor should give it to others

    @property
    def owner(self) -> Owner:
        return Owner(self.key, self.is_local)

    @staticmethod
    def of(headers: Mapping[str, str]) -> "Visitor":
        """From a request that has passed the gate. Streamlit hands its pages only the headers."""
        if _HEADER not in headers:
            return Visitor(None, "", True, "")
        return Visitor(*json.loads(headers[_HEADER]))


def refusal_of(error: RummyError, is_local: bool = False) -> p.Refusal:
    """Only a visitor at the machine itself is told where its files are."""
    text = error.details if is_local and isinstance(error, StoreError) else error
    return p.Refusal(reason_of(error).code, sentence(text))


def json_response(value: object, status: int = 200, language: str = ENGLISH) -> Response:
    headers = {"cache-control": "no-store"}
    return Response(encode(value, language), status, headers, "application/json")


def refusal_response(
    error: RummyError, language: str = ENGLISH, is_local: bool = False
) -> Response:
    refusal = p.Message(error=refusal_of(error, is_local))
    response = json_response(refusal, reason_of(error).status, language)
    if response.status_code in (429, 503):
        response.headers["retry-after"] = "5"
    return response


class Gate:
    def __init__(self, app: ASGIApp, site: Site, limits: Limits) -> None:
        self.app, self.site, self.limits = app, site, limits

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self.app(scope, receive, send)
        request = HTTPConnection(scope)
        cookie = request.cookies.get(COOKIE, "")
        cookie = cookie if _WELL_FORMED.fullmatch(cookie) else ""
        visitor = self._visitor(request, cookie)
        with ExitStack() as held:
            try:
                self._check(request, visitor, held)
            except RefusedError as error:
                return await refusal_response(error, language_of(request))(scope, receive, send)
            MutableHeaders(scope=scope)[_HEADER] = json.dumps(visitor)
            if scope["type"] == "websocket":
                # It has been checked. Where it differs from the Host, as behind some proxies,
                # Streamlit would ask an outside service for this machine's address.
                del MutableHeaders(scope=scope)["origin"]
            if scope.get("method") == "GET" and "text/html" in request.headers.get("accept", ""):
                send = _as_page(send, cookie or new_token(), self._is_secure(request))
            return await self.app(scope, receive, send)

    def _is_secure(self, request: HTTPConnection) -> bool:
        return request.scope["scheme"] in ("https", "wss")

    def _visitor(self, request: HTTPConnection, cookie: str) -> Visitor:
        client, host = (
            request.client.host if request.client else "",
            request.headers.get("host", ""),
        )
        local = not self.site.for_strangers and is_loopback(client) and is_loopback(name_in(host))
        origin = self.site.address_for_others("https" if self._is_secure(request) else "http", host)
        return Visitor(key_of(cookie) if cookie else None, network_of(client), local, origin)

    def _check(self, request: HTTPConnection, visitor: Visitor, held: ExitStack) -> None:
        host, origin = request.headers.get("host", ""), request.headers.get("origin")
        # A first visit loads some hundred scripts, which cost little.
        if not request.scope["path"].startswith(("/static/", "/modules/")):
            self.limits.requests.spend(visitor.address)
        if not self.site.knows(host):
            text = say(
                "this server is not {host}; use its IP address, or tell it its public URL",
                host=quote(host),
            )
            raise RefusedError(Reason.FOREIGN_ORIGIN, text)
        if origin is not None and not self.site.is_own(origin, host):
            raise RefusedError(Reason.FOREIGN_ORIGIN, say("requests from another site are refused"))
        if request.scope["type"] == "websocket":
            held.enter_context(self.limits.sockets.one(visitor.address))
            held.enter_context(self.limits.all_sockets.one(None))


def _as_page(send: Send, cookie: str, secure: bool) -> Send:
    attributes = f"Max-Age={_COOKIE_DAYS * 86_400}; Path=/; HttpOnly; SameSite=Lax"

    async def send_with_cookie(message: Message) -> None:
        if message["type"] == "http.response.start":
            headers = MutableHeaders(scope=message)
            headers.append("set-cookie", f"{COOKIE}={cookie}; {attributes}{'; Secure' * secure}")
            headers["cache-control"] = "private, no-cache"
            headers["x-frame-options"] = "SAMEORIGIN"
            headers["referrer-policy"] = "same-origin"
        await send(message)

    return send_with_cookie
