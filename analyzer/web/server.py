"""Running the app: Streamlit's pages and the rooms' routes on one port."""

import errno
import logging
import os
import socket
import sys
import threading
import time
import webbrowser
from collections.abc import Callable
from contextlib import ExitStack, suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path
from typing import Any

from analyzer.api.site import Site, is_loopback, own_address, public_url_from_environment, url_of
from analyzer.language import say
from analyzer.model.errors import InputError, RummyError, quote
from analyzer.storage.claim import claim_folder
from analyzer.storage.database import data_folder
from analyzer.web.settings import configure_streamlit

ENTRY = Path(__file__).parent / "entry" / "rummy_app.py"
_PAGES = ["play", "analyze", "table", "puzzles", "review"]
_PORTS_TRIED = 100
_LOG_BYTES = 2_000_000
_LARGEST_FRAME = 2_000_000  # bytes; it is for Streamlit's socket, and the rooms' has a lower limit
_until_exit = ExitStack()


def free_port(host: str, first: int, tries: int = _PORTS_TRIED) -> int:
    """The first free port from this one on."""
    if not host.strip():  # to a socket, no address means every address
        raise InputError(say("--host: give an address, such as 127.0.0.1"))
    last = min(first + tries - 1, 65535)
    for port in range(first, last + 1):
        if _can_listen(host, port) and not _answers(host, port):
            return port
    if first == last:
        raise InputError(say("port {port} is not free; choose another with --port", port=first))
    raise InputError(
        say(
            "no port from {first} to {last} is free; choose another with --port",
            first=first,
            last=last,
        )
    )


def _can_listen(host: str, port: int) -> bool:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        with socket.create_server((host, port), family=family):
            return True
    except (OSError, TypeError, ValueError) as error:
        if getattr(error, "errno", None) in (errno.EADDRINUSE, errno.EACCES):
            return False
        text = say("--host: {host} is not an address of this machine", host=quote(host))
        raise InputError(text) from None


def _answers(host: str, port: int) -> bool:
    """On macOS, SO_REUSEADDR lets one program listen on 127.0.0.1 and another on 0.0.0.0.

    Without that option, a port would look busy for a minute after each restart.
    """
    with suppress(OSError), socket.create_connection((own_address(host), port), 0.3):
        return True
    return False


def open_browser(url: str) -> None:
    # With no display, Python would start a text browser in this very terminal.
    if sys.platform != "linux" or os.environ.keys() & {"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"}:
        webbrowser.open(url)


def start_log(on_screen: int = logging.ERROR) -> None:
    """To rooms.log in the data folder, and from this level up to standard error too."""
    handlers: list[logging.Handler] = [logging.StreamHandler()]
    handlers[0].setLevel(on_screen)
    with suppress(OSError):  # saving a game will say what is wrong with the folder
        data_folder().mkdir(parents=True, exist_ok=True)
        handlers.append(
            RotatingFileHandler(data_folder() / "rooms.log", "a", _LOG_BYTES, 2, "utf-8")
        )
    log = logging.getLogger("analyzer")
    log.handlers, log.propagate = handlers, False
    log.setLevel(logging.INFO)
    logging.raiseExceptions = False  # a full disk must not add a traceback to each line
    for handler in handlers:
        handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(message)s"))


def parts_for_streamlit_run() -> dict[str, Any]:
    """`parts`, where Streamlit's own command starts the server and its settings name the site."""
    import streamlit as st

    host = st.get_option("server.address") or "0.0.0.0"
    try:
        public_url = public_url_from_environment()
        url = public_url or url_of(host, st.get_option("server.port"))
        _until_exit.enter_context(claim_folder(data_folder(), url))
    except RummyError as error:
        sys.exit(str(error))
    start_log()
    # Streamlit's own greeting is off, since it may ask an outside service for an address.
    print(say("Rummy Analyzer is at {url}", url=url), flush=True)
    return parts(Site(host=host, public_url=public_url, for_strangers=bool(public_url)))


def parts(site: Site) -> dict[str, Any]:
    """What `st.App` takes besides the script."""
    from starlette.middleware import Middleware

    from analyzer.api.gate import Gate
    from analyzer.api.routes import routes
    from analyzer.api.service import Service
    from analyzer.web.assets import asset_routes
    from analyzer.web.compression import CompressedFiles
    from analyzer.web.visitor import connect

    # Saving a move takes the interpreter's lock several times, each after this wait if it is busy.
    sys.setswitchinterval(0.001)
    connect(service := Service(site))
    return {
        "routes": [*routes(service), *asset_routes(_PAGES)],
        "middleware": [
            Middleware(Gate, site=site, limits=service.limits),
            Middleware(CompressedFiles),
        ],
        "lifespan": service.running,
    }


def serve(site: Site, port: int, when_ready: Callable[[], None], script: Path = ENTRY) -> None:
    """Run the app. Ctrl-C ends it cleanly, and then raises `KeyboardInterrupt`."""
    configure_streamlit(site.host, port)
    import streamlit as st
    import uvicorn

    start_log(logging.INFO if site.for_strangers else logging.ERROR)
    # Streamlit's own runner would leave Nagle's algorithm on, which delays small answers.
    server = uvicorn.Server(
        uvicorn.Config(
            st.App(script, **parts(site)),
            host=site.host,
            port=port,
            log_level="warning",
            access_log=False,
            server_header=False,
            ws_max_size=_LARGEST_FRAME,
            ws_per_message_deflate=False,
            ws_ping_interval=10,  # a phone that has gone to sleep is soon known to be away
            ws_ping_timeout=20,
            timeout_graceful_shutdown=3,
        )
    )

    def wait() -> None:
        while not server.started:
            time.sleep(0.05)
        reach = "this machine" if is_loopback(site.host) else "the network"
        logging.getLogger(__name__).info("listening on %s port %d, for %s", site.host, port, reach)
        when_ready()

    _allow_many_sockets()
    threading.Thread(target=wait, daemon=True).start()
    server.run()


def _allow_many_sockets() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 10_000 if hard == resource.RLIM_INFINITY else min(hard, 10_000)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
