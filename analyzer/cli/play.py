"""`rummy-analyzer play`: the page, in the browser."""

import sys
from argparse import ArgumentParser, Namespace
from contextlib import suppress

from analyzer.cli.terminal import number_between
from analyzer.model.errors import InputError

HELP = "play, analyze and review in the browser"


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--port",
        type=number_between(1, 65535),
        default=8501,
        metavar="N",
        help="if it is busy, the next free one is used (default: %(default)s)",
    )
    add(
        "--lan", action="store_true", help="also for this network; prints its address and a QR code"
    )
    add("--host", metavar="ADDRESS", help="the address to listen on (default: this machine only)")
    add("--no-browser", action="store_true", help="do not open the page")


def run(args: Namespace) -> int:
    from analyzer.api import site
    from analyzer.web import server

    host = args.host if args.host is not None else "0.0.0.0" if args.lan else "127.0.0.1"
    if args.lan and site.is_loopback(host):
        raise InputError(f"--lan: the network cannot reach --host {host}; leave one of them out")
    port = server.free_port(host, args.port)
    if port != args.port:
        print(f"Port {args.port} is not free, so the page is on port {port}.", file=sys.stderr)
    lan_url = None
    if not site.is_loopback(host):
        print(
            f"Anyone who can reach this machine on port {port} can play here. There is no login, "
            "and the traffic is not encrypted.",
            file=sys.stderr,
        )
        address = site.lan_address() if host in site.EVERY_ADDRESS else host
        lan_url = site.url_of(address, port) if address else None

    def announce() -> None:
        url = site.url_of(host, port)
        print(f"Rummy Analyzer is at {url} (Ctrl-C stops it)", flush=True)
        if args.lan:
            _invite(lan_url)
        if not args.no_browser:
            server.open_browser(url)

    server.serve(site.Site(host=host, lan_url=lan_url), port, announce)
    return 0


def _invite(url: str | None) -> None:
    import segno

    if url is None:
        print("This machine is on no network, so no phone can reach it.", file=sys.stderr)
        return
    print(f"On this network it is at {url}")
    with suppress(UnicodeEncodeError):  # a terminal without block characters gets the address alone
        segno.make_qr(url).terminal(sys.stdout, border=2, compact=True)
    sys.stdout.flush()
