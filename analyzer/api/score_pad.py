"""The score pad's routes. The visitor's cookie says whose pad it is."""

import time

from msgspec import Struct
from starlette.requests import Request
from starlette.responses import Response

from analyzer.api.asking import as_shape, reply
from analyzer.api.endpoint import Endpoint
from analyzer.api.languages import answer_in
from analyzer.api.reading import read_body
from analyzer.api.service import Caller, Service
from analyzer.language import say
from analyzer.model.errors import InputError
from analyzer.rooms.workers import in_thread
from analyzer.score_pad.changes import Change, Delete, Id, Start
from analyzer.score_pad.shown import Pad, pad_of
from analyzer.score_pad.store import Evenings


class PadBody(Struct):
    """An evening, and one change to it. With no evening, the visitor's latest is read.

    Whoever starts an evening makes up its id, which must be too long to guess.
    """

    evening: Id | None = None
    change: Change | None = None
    lang: str = ""


class CsvQuery(Struct):
    evening: Id
    lang: str = ""


async def _pad(service: Service, caller: Caller, request: Request) -> Response:
    body, evenings = await read_body(request, PadBody), Evenings(caller.visitor.owner)
    answer_in(request, body.lang)
    if isinstance(body.change, Start):
        service.limits.evenings.spend(caller.visitor.address)
    if body.change:
        if not body.evening:
            raise InputError(say("a change needs the id of its evening"))
        await in_thread(evenings.change, body.evening, body.change, time.time())
    id = None if isinstance(body.change, Delete) else body.evening
    return reply(request, await in_thread(pad_of, evenings, id or ""))


async def _csv(service: Service, caller: Caller, request: Request) -> Response:
    query = as_shape(dict(request.query_params), CsvQuery)
    language = answer_in(request, query.lang)
    sheet = (await in_thread(pad_of, Evenings(caller.visitor.owner), query.evening)).sheet
    assert sheet
    headers = {
        "content-disposition": 'attachment; filename="scores.csv"',
        "cache-control": "no-store",
    }
    # Excel takes a file for UTF-8 only if it starts with the mark.
    return Response(sheet.evening.to_csv(language).encode("utf-8-sig"), 200, headers, "text/csv")


ENDPOINTS = [
    Endpoint("POST", "score-pad", _pad, "Read or change a score pad", PadBody, Pad),
    Endpoint("GET", "score-pad.csv", _csv, "An evening's scores", None, "text/csv", CsvQuery),
]
