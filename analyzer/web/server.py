"""Running the app: Streamlit's pages and the rooms' routes on one port."""

import errno
import logging
import os
import socket
import sys
import threading
import time
import tomllib
import webbrowser
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path
from typing import Any

from analyzer.api.site import Site, is_loopback
from analyzer.model.errors import InputError, located, printable, quote
from analyzer.model.notation.files import load_toml
from analyzer.storage.database import data_folder

ENTRY = Path(__file__).parent / "entry" / "rummy_app.py"
_PAGES = ["play", "analyze", "puzzles", "review"]
_PORTS_TRIED = 100
_LOG_BYTES = 2_000_000
_LARGEST_FRAME = 2_000_000  # bytes; it is for Streamlit's socket, and the rooms' has a lower limit


def forbid_address_lookups() -> None:
    """Streamlit asks an outside service for this machine's address when a page of another site
    tries to connect, and has no setting against that."""
    from streamlit import net_util

    for lookup in ("get_external_ip", "get_internal_ip"):
        setattr(net_util, lookup, lambda: None)


def free_port(host: str, first: int, tries: int = _PORTS_TRIED) -> int:
    """The first free port from this one on."""
    if not host.strip():  # to a socket, no address means every address
        raise InputError("--host: give an address, such as 127.0.0.1")
    last = min(first + tries - 1, 65535)
    for port in range(first, last + 1):
        try:
            family = socket.AF_INET6 if ":" in host else socket.AF_INET
            with socket.create_server((host, port), family=family):
                return port
        except (OSError, TypeError, ValueError) as error:
            if getattr(error, "errno", None) not in (errno.EADDRINUSE, errno.EACCES):
                raise InputError(
                    f"--host: {quote(host)} is not an address of this machine"
                ) from None
    taken = f"port {first} is not" if first == last else f"no port from {first} to {last} is"
    raise InputError(f"{taken} free; choose another with --port")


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


def parts(site: Site | None = None) -> dict[str, Any]:
    """What `st.App` takes besides the script. Without a site, Streamlit's settings name it."""
    import streamlit as st
    from starlette.middleware import Middleware

    from analyzer.api.gate import Gate
    from analyzer.api.routes import routes
    from analyzer.api.service import Service
    from analyzer.web.assets import asset_routes
    from analyzer.web.visitor import connect

    if site is None:
        site = Site(host=st.get_option("server.address") or "0.0.0.0")
        start_log()
    forbid_address_lookups()
    # Saving a move takes the interpreter's lock several times, each after this wait if it is busy.
    sys.setswitchinterval(0.001)
    connect(service := Service(site))
    return {
        "routes": [*routes(service), *asset_routes(_PAGES)],
        "middleware": [Middleware(Gate, site=site, limits=service.limits)],
        "lifespan": service.running,
    }


def settings(host: str, port: int) -> dict[str, object]:
    """Streamlit's options. Given like flags, they win over the user's own files and variables."""
    config = tomllib.loads((ENTRY.parent / ".streamlit" / "config.toml").read_text("utf-8"))
    return dict(_flat(config)) | {
        "server.address": host,
        "server.port": port,
        "server.headless": True,
        "server.allowedHosts": ["*"],  # the gate checks them
        "server.sslCertFile": "",
        "server.sslKeyFile": "",
    }


def _flat(section: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, object]]:
    for key, value in section.items():
        if isinstance(value, dict):
            yield from _flat(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def _configure_streamlit(host: str, port: int) -> None:
    from streamlit import config
    from streamlit.web import bootstrap

    for path in filter(Path.is_file, map(Path, config.get_config_files("config.toml"))):
        with located(printable(str(path))):  # Streamlit would print a traceback
            load_toml(path.read_text("utf-8", "replace"))
    try:
        config._validate_env_vars()
        bootstrap.load_config_options(settings(host, port))
    except Exception as error:  # each of Streamlit's checks raises a kind of its own
        why = printable(getattr(error, "format_message", error.__str__)()[:300])
        raise InputError(f"a STREAMLIT_* variable or a config.toml is wrong: {why}") from None


def serve(site: Site, port: int, when_ready: Callable[[], None], script: Path = ENTRY) -> None:
    """Run the app. Ctrl-C ends it cleanly, and then raises `KeyboardInterrupt`."""
    import streamlit as st
    import uvicorn

    _configure_streamlit(site.host, port)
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
