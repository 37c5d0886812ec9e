"""What the routes outside the rooms share."""

from typing import TypeVar

import msgspec
from starlette.requests import Request
from starlette.responses import Response

from analyzer.api.gate import json_response
from analyzer.api.languages import language_of
from analyzer.language import say
from analyzer.model.errors import InputError, printable

T = TypeVar("T")


def as_shape(keys: object, shape: type[T]) -> T:
    try:
        return msgspec.convert(keys, shape)
    except ValueError as error:
        why = printable(str(error)[:200])
        raise InputError(say("the message cannot be read: {why}", why=why)) from None


def reply(request: Request, value: object) -> Response:
    return json_response(value, 200, language_of(request))
