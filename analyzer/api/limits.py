"""How much one visitor or one address may ask for. docs/hosting.md states the figures."""

import time
from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from threading import Lock

from analyzer.language import say
from analyzer.rooms.refusals import Reason, RefusedError

MESSAGE_BYTES = 65_536
SOCKETS = 4000
WATCHERS_IN_A_ROOM, SOCKETS_IN_A_SEAT = 50, 16
MINUTE, DAY = 60, 86_400
_REMEMBERED = 10_000  # spenders, before those whose allowance is whole again are forgotten

Now = Callable[[], float]


class Allowance:
    """An amount for each spender, which grows back evenly over `period` seconds."""

    def __init__(self, amount: float, period: float, refusal: str, now: Now = time.monotonic):
        self.amount, self._rate, self._refusal, self._now = amount, amount / period, refusal, now
        self._whole_at: dict[Hashable, float] = {}
        self._crowded = _REMEMBERED
        self._lock = Lock()  # the pages spend from their own threads

    def check(self, spender: Hashable) -> None:
        owed = (self._whole_at.get(spender, 0.0) - self._now()) * self._rate
        if owed > self.amount - 1:
            raise RefusedError(Reason.TOO_MANY, self._refusal)

    def charge(self, spender: Hashable, cost: float = 1) -> None:
        with self._lock:
            now = self._now()
            self._whole_at[spender] = max(self._whole_at.get(spender, now), now) + cost / self._rate
            if len(self._whole_at) > self._crowded:
                self._whole_at = {key: at for key, at in self._whole_at.items() if at > now}
                self._crowded = _REMEMBERED + 2 * len(self._whole_at)

    def spend(self, spender: Hashable) -> None:
        self.check(spender)
        self.charge(spender)


class AtOnce:
    """How many of something each holder may have at one time."""

    def __init__(self, most: int, refusal: str) -> None:
        self.most, self._refusal = most, refusal
        self._held: Counter[Hashable] = Counter()
        self._lock = Lock()

    @contextmanager
    def one(self, holder: Hashable) -> Iterator[None]:
        with self._lock:
            if self._held[holder] >= self.most:
                raise RefusedError(Reason.TOO_MANY, self._refusal)
            self._held[holder] += 1
        try:
            yield
        finally:
            with self._lock:
                self._held[holder] -= 1
                if not self._held[holder]:
                    del self._held[holder]


class Limits:
    def __init__(self, now: Now = time.monotonic) -> None:
        def allow(amount: int, period: int, why: str) -> Allowance:
            return Allowance(
                amount, period, say("{why}; wait a little and try again", why=why), now
            )

        self._now = now
        self.requests = allow(12_000, MINUTE, say("too many requests from this address"))
        self.messages = allow(3000, MINUTE, say("too many commands on this socket"))
        self.rooms = allow(300, MINUTE, say("too many new rooms from this address"))
        self.rooms_a_day = allow(10_000, DAY, say("too many new rooms from this address today"))
        self.evenings = allow(1000, DAY, say("too many new score pads from this address today"))
        self.wrong_codes = allow(30, MINUTE, say("too many wrong room codes from this address"))
        self.visitor_seconds = allow(60, 2 * MINUTE, say("too much solving for one visitor"))
        self.address_seconds = allow(240, 2 * MINUTE, say("too much solving for this address"))
        self.questions = AtOnce(6, say("the solver is still busy with your earlier questions"))
        self.uploads = AtOnce(4, say("too many photos are on their way from this address"))
        self.photos = AtOnce(3, say("the server is busy with other photos; try again in a moment"))
        self.sockets = AtOnce(1000, say("too many sockets are open from this address"))
        self.all_sockets = AtOnce(SOCKETS, say("the server is full; try again later"))

    def new_room(self, address: str) -> None:
        self.rooms_a_day.check(address)
        self.rooms.spend(address)
        self.rooms_a_day.charge(address)

    @contextmanager
    def solving(self, visitor: str, address: str) -> Iterator[None]:
        """Refuses at once if the time is used up, and otherwise counts the time spent inside."""
        self.visitor_seconds.check(visitor)
        self.address_seconds.check(address)
        with self.questions.one(visitor):
            start = self._now()
            try:
                yield
            finally:
                self.visitor_seconds.charge(visitor, self._now() - start)
                self.address_seconds.charge(address, self._now() - start)
