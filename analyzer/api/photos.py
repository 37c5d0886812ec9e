"""Reading a photo for the Analyze page. It is held in memory only, for as long as that takes."""

from starlette.requests import Request
from starlette.responses import Response

from analyzer.api.gate import json_response, refusal_of
from analyzer.api.languages import language_of
from analyzer.api.service import Caller, Service
from analyzer.language import say
from analyzer.photo.reading import OTHER_GAME, OtherPiecesError, photo_rules
from analyzer.puzzles.plain import read_settings
from analyzer.rooms.refusals import Reason, RefusedError

UPLOAD_BYTES = 25_000_000  # the page shrinks what it can open; a HEIC photo may come whole


async def read_upload(service: Service, caller: Caller, request: Request) -> Response:
    who, query = caller.visitor, request.query_params
    rules = photo_rules(query.get("rules", "rummikub"), read_settings([query.get("house", "")], {}))
    with service.limits.uploads.one(who.address):
        body = bytearray()
        async for chunk in request.stream():
            body += chunk
            if len(body) > UPLOAD_BYTES:
                raise RefusedError(
                    Reason.TOO_LARGE,
                    say("a photo may be up to {most} MB", most=UPLOAD_BYTES // 10**6),
                )
        with (
            service.limits.photos.one(None),
            service.limits.solving(who.key or who.address, who.address),
        ):
            try:
                reading = await service.photos.read(bytes(body), rules, "preview" in query)
            except OtherPiecesError as error:
                offer = {"error": refusal_of(error), "switch_to": OTHER_GAME[rules.pieces]}
                return json_response(offer, Reason.MALFORMED.status, language_of(request))
            return json_response(reading, language=language_of(request))
