from contextlib import ExitStack

import pytest

from analyzer.api.limits import Limits
from analyzer.api.site import Site, network_of, read_public_url
from analyzer.rooms.refusals import RefusedError
from tools.protocol import MADE


class Time:
    now = 0.0

    def __call__(self):
        return self.now


def test_a_club_passes_for_an_hour_and_a_flood_does_not():
    limits = Limits(time := Time())
    for time.now in range(0, 3600, 60):
        for _ in range(60):
            limits.new_room("club")
        for _ in range(3000):
            limits.requests.spend("club")
    with pytest.raises(RefusedError, match="too many new rooms"):
        for _ in range(301):
            limits.new_room("flood")
    limits.new_room("club")


def test_solver_time_is_counted_for_each_visitor_and_grows_back():
    limits = Limits(time := Time())
    with limits.solving("ada", "home"):
        time.now += 70
    with pytest.raises(RefusedError, match="one visitor"), limits.solving("ada", "home"):
        pass
    with ExitStack() as stack, pytest.raises(RefusedError, match="still busy"):
        for _ in range(7):
            stack.enter_context(limits.solving("ben", "home"))
    time.now += 30
    limits.visitor_seconds.check("ada")


@pytest.mark.parametrize(
    ("site", "known", "foreign"),
    [
        (Site(), "localhost:1 127.0.0.1 [::1]:80", "192.168.1.2 localhost.evil.test [ laptop"),
        (Site(host="0.0.0.0"), "192.168.1.2:8501 laptop Laptop.local", "evil.test"),
        (Site(public_url="https://a.test"), "a.test localhost", "b.a.test 192.168.1.2"),
    ],
)
def test_host_names(site, known, foreign):
    assert all(map(site.knows, known.split())) and not any(map(site.knows, foreign.split()))


def test_addresses():
    assert read_public_url(" HTTPS://Rummy.Example.org:443/ ") == "https://rummy.example.org"
    assert network_of("2001:db8::1") == network_of("2001:db8::2") != network_of("2001:db9::1")
    site = Site(host="0.0.0.0", lan_url="http://192.168.1.2:1")
    assert site.address_for_others("http", "localhost:1") == "http://192.168.1.2:1"


@pytest.mark.parametrize("path", MADE, ids=lambda path: path.name)
def test_what_is_made_from_the_protocol_is_current(path):
    assert path.read_text("utf-8") == MADE[path](), "run: make protocol"
