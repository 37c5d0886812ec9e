"""The routes outside the rooms: the engine, photos, puzzles, the score pad and the catalogue."""

from typing import Any

from msgspec import Struct
from starlette.requests import Request
from starlette.responses import Response

from analyzer.api import engine, lesson, puzzles, referee, score_pad
from analyzer.api.endpoint import Endpoint
from analyzer.api.gate import json_response
from analyzer.api.languages import answer_in
from analyzer.api.photos import read_upload
from analyzer.api.service import Caller, Service
from analyzer.language.catalogue import for_browser


class InLanguage(Struct):
    lang: str = ""


async def _catalogue(service: Service, caller: Caller, request: Request) -> Response:
    return json_response(for_browser(answer_in(request, request.query_params.get("lang"))))


ENDPOINTS = [
    *engine.ENDPOINTS,
    *referee.ENDPOINTS,
    *score_pad.ENDPOINTS,
    *puzzles.ENDPOINTS,
    *lesson.ENDPOINTS,
    Endpoint(
        "POST", "photos", read_upload, "Read the pieces in a photo", "image/*", dict[str, Any]
    ),
    Endpoint(
        "GET", "catalogue", _catalogue, "The page's sentences", None, dict[str, Any], InLanguage
    ),
]
