"""`rummy-analyzer serve`: the page and the rooms for strangers, behind a TLS proxy."""

from argparse import ArgumentParser, Namespace

from analyzer.cli.terminal import number_between, translated
from analyzer.language import say
from analyzer.model.errors import located

HELP = "host the page and its rooms for others, behind a TLS proxy"


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--host", default="127.0.0.1", metavar="ADDRESS", help="to listen on (default: %(default)s)"
    )
    add(
        "--port",
        type=number_between(1, 65535),
        default=8501,
        metavar="N",
        help="to listen on (default: %(default)s)",
    )
    add("--public-url", metavar="URL", help="the proxy's, such as https://rummy.example.org")


def run(args: Namespace) -> int:
    from analyzer.api.site import Site, public_url_from_environment, read_public_url, url_of
    from analyzer.storage.claim import claim_folder
    from analyzer.storage.database import data_folder
    from analyzer.web import server

    if args.public_url is None:
        public_url = public_url_from_environment()
    else:
        with located("--public-url"):
            public_url = read_public_url(args.public_url)
    url = public_url or url_of(args.host, args.port)

    def announce() -> None:
        print(translated(say("Rummy Analyzer is at {url}", url=url)), flush=True)

    with claim_folder(data_folder(), url):
        port = server.free_port(args.host, args.port, tries=1)  # the proxy expects this very one
        server.serve(
            Site(host=args.host, public_url=public_url, for_strangers=True), port, announce
        )
    return 0
