"""From the bytes of a message to a type of the protocol."""

from functools import cache
from typing import Any

import msgspec

from analyzer.api.limits import MESSAGE_BYTES
from analyzer.model.errors import InputError, printable
from analyzer.rooms.refusals import Reason, RefusedError

_decoder = cache(msgspec.json.Decoder)


def check_size(size: int) -> None:
    if size > MESSAGE_BYTES:
        raise RefusedError(Reason.TOO_LARGE, f"a message may have {MESSAGE_BYTES:,} bytes at most")


def read(data: bytes, shape: Any) -> Any:
    check_size(len(data))
    try:
        return _decoder(shape).decode(data.removeprefix(b"\xef\xbb\xbf"))
    except (ValueError, RecursionError) as error:
        raise InputError(f"the message cannot be read: {printable(str(error)[:200])}") from None
