"""The files in static/: served as they are, and mounted as components with no build step."""

import json
from collections.abc import Callable
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

import streamlit as st
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import BaseRoute, Route

STATIC = Path(__file__).parent / "static"
NAME = "Rummy Analyzer"
_TYPES = {".js": "text/javascript", ".png": "image/png", ".svg": "image/svg+xml"}
_COLOUR = "#17754a"


@cache
def _files() -> dict[str, bytes]:
    paths = sorted(path for path in STATIC.rglob("*") if path.suffix in _TYPES)
    return {path.relative_to(STATIC).as_posix(): path.read_bytes() for path in paths}


@cache
def _folder() -> str:
    """It changes with the files, so that a browser can keep them for ever."""
    return f"/modules/{sha256(b''.join(_files().values())).hexdigest()[:12]}"


@cache
def component(script: str, *styles: str) -> Callable[..., Any]:
    """The component whose default export is in this module, such as `component("a.js", "a.css")`.

    For card faces, import `cardFace` from "./faces.js" and list "common/faces.css".
    """
    css = "\n".join((STATIC / style).read_text(encoding="utf-8") for style in styles)
    # Streamlit runs this from a blob, where only a whole address can be imported. It would take
    # a single line for a file's name.
    js = f'const module = await import(location.origin + "{_folder()}/{script}");\n'
    js += "export default module.default;"
    return st.components.v2.component(f"rummy_{Path(script).stem}", js=js, css=css)


async def _module(request: Request) -> Response:
    name = request.path_params["name"]
    if name not in _files():
        return Response(status_code=404)
    current = request.url.path.startswith(f"{_folder()}/")
    headers = {"cache-control": "max-age=31536000, immutable" if current else "no-store"}
    return Response(_files()[name], headers=headers, media_type=_TYPES[Path(name).suffix])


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
    return HTMLResponse(_index())


def asset_routes(pages: list[str]) -> list[BaseRoute]:
    return [
        Route("/modules/{version}/{name:path}", _module),
        Route("/manifest.webmanifest", _manifest),
        *(Route(f"/{page}", _page) for page in ("", *pages)),
    ]
