"""From the bytes of a message to a type of the protocol."""

from functools import cache
from typing import Any

import msgspec
from starlette.requests import Request

from analyzer.api.limits import MESSAGE_BYTES
from analyzer.language import say
from analyzer.model.errors import InputError, printable
from analyzer.rooms.refusals import Reason, RefusedError

_decoder = cache(msgspec.json.Decoder)


def check_size(size: int) -> None:
    if size > MESSAGE_BYTES:
        raise RefusedError(
            Reason.TOO_LARGE,
            say("a message may have {most} bytes at most", most=f"{MESSAGE_BYTES:,}"),
        )


def read(data: bytes, shape: Any) -> Any:
    check_size(len(data))
    try:
        return _decoder(shape).decode(data.removeprefix(b"\xef\xbb\xbf"))
    except (ValueError, RecursionError) as error:
        why = printable(str(error)[:200])
        raise InputError(say("the message cannot be read: {why}", why=why)) from None


async def read_body(request: Request, shape: Any) -> Any:
    """The request's JSON, as a value of this type."""
    length = request.headers.get("content-length", "")
    check_size(int(length[:18]) if length.isdecimal() else 0)
    body = b""
    async for chunk in request.stream():
        body += chunk
        check_size(len(body))
    return read(body, shape)
