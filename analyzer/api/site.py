"""Where the server is, and by which names it may be reached."""

import ipaddress
import os
import socket
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import urlsplit

import ifaddr

from analyzer.language import say
from analyzer.model.errors import InputError, located, quote

EVERY_ADDRESS = ("0.0.0.0", "::")
PUBLIC_URL_VARIABLE = "RUMMY_ANALYZER_PUBLIC_URL"
_FAR_AWAY = ("192.0.2.1", 9)  # reserved for examples, so only a default route leads there
# Nobody can register a name under these, so no other site can point one at this machine.
_HOME_DOMAINS = (".local", ".lan", ".home", ".home.arpa", ".internal", ".localdomain")


def _as_address(name: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        address = ipaddress.ip_address(name)
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def is_loopback(host: str) -> bool:
    address = _as_address(host)
    return address.is_loopback if address else host == "localhost"


def network_of(client: str) -> str:
    """What limits count as one address. An IPv6 household has a whole /64."""
    address = _as_address(client)
    if isinstance(address, ipaddress.IPv6Address):
        return str(ipaddress.ip_network((address, 64), strict=False))
    return str(address or client)


def name_in(host_header: str) -> str:
    try:
        return (urlsplit(f"//{host_header}").hostname or "").rstrip(".")
    except ValueError:
        return ""


def lan_address() -> str | None:
    """This machine's address on the network of its default route, or else on its likeliest."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(_FAR_AWAY)  # for UDP this only looks the route up, and sends nothing
        if _is_usable(address := str(probe.getsockname()[0])):
            return address
    found = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips]
    usable = [ip for ip in found if isinstance(ip, str) and _is_usable(ip)]
    # Containers tend to take 172.x, and VPNs 10.x.
    return min(usable, key=lambda ip: (ip[:8] != "192.168.", ip[:3] != "10."), default=None)


def _is_usable(address: str) -> bool:
    return not address.startswith(("0.", "127.", "169.254."))


def own_address(host: str) -> str:
    """At which this machine reaches a server that listens on `host`."""
    return {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)


def url_of(host: str, port: int) -> str:
    name = own_address(host)
    return f"http://[{name}]:{port}" if ":" in name else f"http://{name}:{port}"


def read_public_url(written: str) -> str:
    """As a browser would send it for an `Origin`."""
    try:
        url = urlsplit(written.strip())
        name, port = (url.hostname or "").encode("idna").decode(), url.port
    except ValueError:
        url, name, port = urlsplit(""), "", None
    more = url.path.strip("/") or url.query or url.fragment or url.username
    if url.scheme not in ("http", "https") or not name or more or not name.isprintable():
        raise InputError(
            say("{url} is not an address like https://rummy.example.org", url=quote(written))
        )
    usual = port in (None, 443 if url.scheme == "https" else 80)
    return f"{url.scheme}://{f'[{name}]' if ':' in name else name}{'' if usual else f':{port}'}"


def public_url_from_environment() -> str | None:
    written = os.environ.get(PUBLIC_URL_VARIABLE)
    with located(PUBLIC_URL_VARIABLE):
        return read_public_url(written) if written else None


@dataclass(frozen=True, kw_only=True)
class Site:
    host: str = "127.0.0.1"  # that it listens on
    public_url: str | None = None  # of a proxy in front of it
    lan_url: str | None = None  # for invitations made on the machine itself
    for_strangers: bool = False  # then nobody counts as being at the machine

    def knows(self, host_header: str) -> bool:
        """Any other name may be another site's, pointed here to get round the browser's rules."""
        name = name_in(host_header)
        if is_loopback(name) or name == self.host.lower():
            return True
        if self.public_url:
            return name == urlsplit(self.public_url).hostname
        if is_loopback(self.host) or not name:
            return False
        own = name.partition(".")[0] == socket.gethostname().lower().partition(".")[0]
        return own or bool(_as_address(name)) or "." not in name or name.endswith(_HOME_DOMAINS)

    def is_own(self, origin: str, host_header: str) -> bool:
        host = host_header.lower()
        return origin.lower() in (self.public_url, f"http://{host}", f"https://{host}")

    def address_for_others(self, scheme: str, host_header: str) -> str:
        lan = self.lan_url if is_loopback(name_in(host_header)) else None
        return self.public_url or lan or f"{scheme}://{host_header}"
