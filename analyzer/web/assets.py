"""The files in static/: served as they are, and mounted as components with no build step."""

import json
import mimetypes
from collections.abc import Callable
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

import streamlit as st
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from analyzer.api.languages import page_response

STATIC = Path(__file__).parent / "static"
NAME = "Rummy Analyzer"
_COLOUR = "#17754a"

# Windows may have another type in its registry, and a browser then refuses the module.
mimetypes.add_type("text/javascript", ".js")


@cache
def _folder() -> str:
    """It changes with the files, so that a browser can keep them for ever."""
    files = sorted(path for path in STATIC.rglob("*") if path.is_file())
    return f"/modules/{sha256(b''.join(map(Path.read_bytes, files))).hexdigest()[:12]}"


class _Modules(StaticFiles):
    """A page that was opened before an upgrade asks under the old folder's name."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        current = _folder().endswith(f"/{scope['path_params']['version']}")
        response.headers["cache-control"] = "max-age=31536000, immutable" if current else "no-store"
        return response


@cache
def component(script: str, *styles: str) -> Callable[..., Any]:
    """The component whose default export is in this module, such as `component("a.js", "a.css")`.

    For card faces, import `cardFace` from "./faces.js" and list "common/faces.css".
    """
    css = "\n".join((STATIC / style).read_text(encoding="utf-8") for style in styles)
    # Streamlit runs this from a blob, where only a whole address can be imported. Safari before 27
    # fails if a module with a top-level await is imported twice at once, so none may have one.
    js = (
        "export default async (component) => {\n"
        f'  await (await import(location.origin + "{_folder()}/common/say.js")).ready;\n'
        f'  const module = await import(location.origin + "{_folder()}/{script}");\n'
        "  return module.default(component);\n"
        "};"
    )
    return st.components.v2.component(
        f"rummy_{Path(script).parent}_{Path(script).stem}", js=js, css=css or None
    )


async def _manifest(request: Request) -> Response:
    icons = [
        {
            "src": f"{_folder()}/common/icon-{size}.png",
            "sizes": f"{size}x{size}",
            "type": "image/png",
        }
        for size in (192, 512)
    ]
    manifest = {"name": NAME, "short_name": "Rummy", "start_url": "/", "display": "standalone"}
    colours = {"theme_color": _COLOUR, "background_color": _COLOUR}
    return Response(
        json.dumps(manifest | colours | {"icons": icons}), media_type="application/manifest+json"
    )


@cache
def _index() -> str:
    """Streamlit's page, with what a phone needs to keep it on the home screen."""
    page = (Path(st.__file__).parent / "static" / "index.html").read_text(encoding="utf-8")
    head = (
        '<link rel="manifest" href="/manifest.webmanifest">'
        f'<link rel="apple-touch-icon" href="{_folder()}/common/icon-192.png">'
        f'<meta name="theme-color" content="{_COLOUR}"></head>'
    )
    return page.replace("<title>Streamlit<", f"<title>{NAME}<").replace("</head>", head)


async def _page(request: Request) -> Response:
    return page_response(_index(), request)


def asset_routes(pages: list[str]) -> list[BaseRoute]:
    return [
        Mount("/modules/{version}", _Modules(directory=STATIC)),
        Route("/manifest.webmanifest", _manifest),
        *(Route(f"/{page}", _page) for page in ("", *pages)),
    ]
