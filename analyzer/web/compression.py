"""Scripts are sent compressed. Streamlit would send its own, most of a first visit, as they are."""

from starlette.middleware.gzip import GZipMiddleware
from starlette.types import ASGIApp, Receive, Scope, Send


class CompressedFiles:
    """Only files: an answer's compressed length could give away a secret in it."""

    def __init__(self, app: ASGIApp) -> None:
        self.app, self.compressing = app, GZipMiddleware(app, compresslevel=4)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_file = scope.get("path", "").startswith(("/static/", "/modules/"))
        await (self.compressing if is_file else self.app)(scope, receive, send)
