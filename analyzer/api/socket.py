"""One WebSocket: a hello, then commands in and views out."""

import asyncio
import logging
from contextlib import suppress

from starlette.websockets import WebSocket, WebSocketDisconnect

from analyzer.api.gate import Visitor, refusal_of
from analyzer.api.languages import language_of
from analyzer.api.limits import MESSAGE_BYTES, SOCKETS_IN_A_SEAT, WATCHERS_IN_A_ROOM
from analyzer.api.reading import read
from analyzer.api.service import Caller, Service
from analyzer.language import say
from analyzer.model.errors import InputError, RummyError
from analyzer.model.language_choice import browser_language
from analyzer.rooms import protocol as p
from analyzer.rooms import seating, views
from analyzer.rooms.live import Listener, LiveRoom, encode
from analyzer.rooms.refusals import Reason, RefusedError, reason_of
from analyzer.storage.errors import StoreError

_HELLO_WITHIN = 10.0  # seconds
_BACKLOG = 256  # messages for a client that does not read, before it is cut off
log = logging.getLogger(__name__)


async def serve_socket(service: Service, socket: WebSocket) -> None:
    await socket.accept()
    await _Connection(service, socket).run()


class _Connection:
    def __init__(self, service: Service, socket: WebSocket) -> None:
        self.service, self.hall, self.socket = service, service.hall, socket
        self.outgoing: asyncio.Queue[bytes | int] = asyncio.Queue()  # a number closes it
        self.closing = False
        self.visitor, self.language = Visitor.of(socket.headers), language_of(socket)
        self.name = object()  # for its allowance, which must not keep it in memory

    async def run(self) -> None:
        writer = asyncio.create_task(self._write())
        try:
            await self._converse()
        except RummyError as error:
            self.dismiss(error)
            await asyncio.wait([writer], timeout=_HELLO_WITHIN)
        except WebSocketDisconnect:
            pass
        finally:
            writer.cancel()

    def send(self, message: bytes) -> None:
        if self.outgoing.qsize() >= _BACKLOG:
            self.dismiss(RefusedError(Reason.TOO_MANY, say("this socket has left too much unread")))
        elif not self.closing:
            self.outgoing.put_nowait(message)

    def dismiss(self, error: RummyError) -> None:
        if not self.closing:
            self.closing = True
            self.outgoing.put_nowait(encode(p.Message(error=self._refusal(error)), self.language))
            self.outgoing.put_nowait(4000 + reason_of(error).status)

    def _refusal(self, error: RummyError) -> p.Refusal:
        return refusal_of(error, self.visitor.is_local)

    async def _write(self) -> None:
        with suppress(WebSocketDisconnect, RuntimeError):  # the other end has gone
            while isinstance(message := await self.outgoing.get(), bytes):
                await self.socket.send_text(message.decode())
            await self.socket.close(message)

    async def _receive(self) -> bytes:
        message = await self.socket.receive()
        if message["type"] == "websocket.disconnect" or self.closing:
            raise WebSocketDisconnect
        data = message.get("bytes") or message.get("text") or ""
        return data if isinstance(data, bytes) else data[: MESSAGE_BYTES + 1].encode()

    async def _converse(self) -> None:
        try:
            hello = read(await asyncio.wait_for(self._receive(), _HELLO_WITHIN), p.Hello)
        except TimeoutError:
            raise InputError(
                say("the first message must be {hello}", hello='{"token": ...}')
            ) from None
        if hello.lang:
            self.language = browser_language(hello.lang, "")
        caller = Caller(self.visitor, hello.token, self.language)
        live, seat = await self.service.look_in(caller, self.socket.path_params["room"])
        if live.room.ownerless and caller.token is None:  # so that it is in their list from now on
            with suppress(StoreError):
                await self.hall.change(live, lambda room: seating.with_keys(room, caller.keys))
        beside = sum(live.seat_of(other) == seat for other in live.listeners)
        if beside >= (WATCHERS_IN_A_ROOM if seat is None else SOCKETS_IN_A_SEAT):
            crowd = say("this room has too many watchers")
            copies = say("this game is open in too many tabs")
            raise RefusedError(Reason.TOO_MANY, crowd if seat is None else copies)
        listener = Listener(caller.keys, self.send, self.dismiss, self.language)
        live.listeners.append(listener)
        try:
            self.hall.attend(live)
            self.send(
                encode(p.Message(views.view(live.room, seat, self.hall.now())), self.language)
            )
            while True:
                data = await self._receive()
                self.service.limits.messages.spend(self.name)
                self.send(encode(await self._answer(caller, live, listener, data), self.language))
                await asyncio.sleep(0)  # a stream of quick commands must not hold up the others
        finally:
            live.listeners.remove(listener)
            self.hall.attend(live)

    async def _answer(
        self, caller: Caller, live: LiveRoom, listener: Listener, data: bytes
    ) -> p.Message:
        done = None
        try:
            command = read(data, p.Command)
            done = command.id
            if isinstance(command, p.Look):
                listener.look = command
                if command.touched and (seat := live.seat_of(listener)) is not None:
                    live.attendance.touch(seat, self.hall.now())
                self.hall.attend(live)
                return p.Message(done=done)
            return p.Message(await self.service.command(caller, live, command, listener), done=done)
        except RummyError as error:
            return p.Message(error=self._refusal(error), done=done)
        except Exception:
            log.exception("room %s: a command failed", live.room.id)
            return p.Message(error=refusal_of(RefusedError(Reason.FAILED)), done=done)
