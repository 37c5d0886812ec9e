"""The OpenAPI description of the HTTP routes, made from the types that they read and write."""

import re
from collections.abc import Sequence
from functools import cache
from importlib.metadata import version
from typing import Any

import msgspec
from starlette.requests import Request
from starlette.responses import Response

from analyzer.api.endpoint import Endpoint
from analyzer.api.gate import json_response
from analyzer.api.service import Caller, Service
from analyzer.rooms.protocol import Message

Json = dict[str, Any]


def with_description(endpoints: Sequence[Endpoint]) -> list[Endpoint]:
    """The same routes, and `GET /api/openapi.json`, which describes them all."""
    made = cache(lambda: describe(everything))

    async def answer(service: Service, caller: Caller, request: Request) -> Response:
        return json_response(made())

    own = Endpoint("GET", "openapi.json", answer, "Describe every route", answer=dict[str, Any])
    everything = [*endpoints, own]
    return everything


def describe(endpoints: Sequence[Endpoint]) -> Json:
    used = (shape for each in endpoints for shape in (each.body, each.answer, each.query))
    shapes = [Message, *(shape for shape in used if shape and not isinstance(shape, str))]
    found, named = msgspec.json.schema_components(
        shapes, ref_template="#/components/schemas/{name}"
    )
    schemas = dict(zip(shapes, found, strict=True))

    def content(shape: Any) -> Json:
        if isinstance(shape, str):
            return {"content": {shape: {}}}
        return {"content": {"application/json": {"schema": schemas[shape]}}} if shape else {}

    paths: dict[str, Json] = {}
    for each in endpoints:
        query = named[schemas[each.query]["$ref"].rpartition("/")[2]] if each.query else {}
        operation: Json = {
            "summary": each.summary,
            "parameters": _parameters(each.path, query),
            "responses": {
                str(each.status): {"description": "The answer", **content(each.answer)},
                "default": {"description": "A refusal, under `error`", **content(Message)},
            },
        }
        if each.body:
            operation["requestBody"] = {"required": True, **content(each.body)}
        paths.setdefault(f"/api/{each.path}", {})[each.method.lower()] = operation
    return {
        "openapi": "3.1.0",
        "info": {"title": "Rummy Analyzer", "version": version("rummy-analyzer")},
        "paths": paths,
        "security": [{}, {"seat": []}],
        "components": {
            "schemas": named,
            "securitySchemes": {"seat": {"type": "http", "scheme": "bearer"}},
        },
    }


def _parameters(path: str, query: Json) -> list[Json]:
    in_path = [
        {"name": name, "in": "path", "required": True, "schema": {"type": "string"}}
        for name in re.findall(r"\{(\w+)", path)
    ]
    return in_path + [
        {"name": name, "in": "query", "required": name in query["required"], "schema": schema}
        for name, schema in query.get("properties", {}).items()
    ]
