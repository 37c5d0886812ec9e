"""Reading a photo for the Analyze page. It is held in memory only, for as long as that takes."""

import asyncio
import base64
from typing import Any

from starlette.requests import Request
from starlette.responses import Response

from analyzer.api.gate import json_response
from analyzer.api.service import Caller, Service
from analyzer.model.errors import InputError
from analyzer.photo.reading import NO_TILES, photo_rules, read_picture
from analyzer.puzzles.plain import read_settings
from analyzer.rooms.refusals import Reason, RefusedError

UPLOAD_BYTES = 25_000_000  # the page shrinks what it can open; a HEIC photo may come whole


async def read_upload(service: Service, caller: Caller, request: Request) -> Response:
    who, query = caller.visitor, request.query_params
    rules = photo_rules(query.get("rules", "rummikub"), read_settings([query.get("house", "")], {}))

    def read(data: bytes) -> dict[str, Any]:
        from analyzer.photo.pictures import as_jpeg, open_picture

        reading = read_picture(picture := open_picture(data), rules)
        if not reading.tiles:
            raise InputError(NO_TILES)
        preview = base64.b64encode(as_jpeg(picture)).decode() if "preview" in query else None
        rows = [[seen._asdict() | {"tile": str(seen.tile)} for seen in row] for row in reading.rows]
        return {"rows": rows, "preview": preview}

    with service.limits.uploads.one(who.address):
        body = bytearray()
        async for chunk in request.stream():
            body += chunk
            if len(body) > UPLOAD_BYTES:
                raise RefusedError(
                    Reason.TOO_LARGE, f"a photo may be up to {UPLOAD_BYTES // 10**6} MB"
                )
        with (
            service.limits.photos.one(None),
            service.limits.solving(who.key or who.address, who.address),
        ):
            return json_response(await asyncio.to_thread(read, bytes(body)))
