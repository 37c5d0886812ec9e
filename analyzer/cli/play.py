"""`rummy-analyzer play`: the page, in the browser."""

import sys
from argparse import ArgumentParser, Namespace
from contextlib import suppress

from analyzer.cli.terminal import complain, number_between, translated
from analyzer.language import say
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
    from analyzer.storage.claim import claim_folder
    from analyzer.storage.database import data_folder
    from analyzer.web import server

    host = args.host if args.host is not None else "0.0.0.0" if args.lan else "127.0.0.1"
    if args.lan and site.is_loopback(host):
        raise InputError(
            say("--lan: the network cannot reach --host {host}; leave one of them out", host=host)
        )
    port = server.free_port(host, args.port)
    url, lan_url = site.url_of(host, port), None
    if not site.is_loopback(host):
        address = site.lan_address() if host in site.EVERY_ADDRESS else host
        lan_url = site.url_of(address, port) if address else None

    def announce() -> None:
        print(translated(say("Rummy Analyzer is at {url} (Ctrl-C stops it)", url=url)), flush=True)
        if args.lan:
            _invite(lan_url)
        if not args.no_browser:
            server.open_browser(url)

    with claim_folder(data_folder(), url):
        if port != args.port:
            complain(
                say(
                    "Port {asked} is not free, so the page is on port {port}.",
                    asked=args.port,
                    port=port,
                )
            )
        if not site.is_loopback(host):
            complain(
                say(
                    "Anyone who can reach this machine on port {port} can play here. "
                    "There is no login, and the traffic is not encrypted.",
                    port=port,
                )
            )
        server.serve(site.Site(host=host, lan_url=lan_url), port, announce)
    return 0


def _invite(url: str | None) -> None:
    import segno

    if url is None:
        complain(say("This machine is on no network, so no phone can reach it."))
        return
    print(translated(say("On this network it is at {url}", url=url)))
    with suppress(UnicodeEncodeError):  # a terminal without block characters gets the address alone
        segno.make_qr(url).terminal(sys.stdout, border=2, compact=True)
    sys.stdout.flush()
