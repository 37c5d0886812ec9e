"""Requests from a board in the browser, and the replies to them.

Streamlit keeps only a component's latest value, so one event for each drop would lose quick
drops. Instead the board numbers its requests, and sends all of them that have not been
acknowledged, again and again. See static/board/outbox.js for its side.
"""

from dataclasses import dataclass, field
from threading import Lock
from typing import Any, NamedTuple

Json = dict[str, Any]
_MAX_REQUESTS = 200


class Message(NamedTuple):
    client: str  # one mounting of a board in one tab
    base: object  # the revision that the board had seen
    requests: list[Json]  # each has a rising "seq" and a "do"; the rest is unchecked


def read_message(value: object) -> Message | None:
    """None for anything that no board would send."""
    if not isinstance(value, dict):
        return None
    client, requests = value.get("client"), value.get("requests")
    if not isinstance(client, str) or not (client.isalnum() and len(client) <= 40):
        return None
    if not isinstance(requests, list) or not requests or not all(map(_is_request, requests)):
        return None
    return Message(client, value.get("base"), requests[:_MAX_REQUESTS])


def _is_request(value: object) -> bool:
    return (
        isinstance(value, dict)
        and type(value.get("seq")) is int
        and 0 < value["seq"] < 2**53
        and isinstance(value.get("do"), str)
    )


@dataclass
class Mailbox:
    """Changed in place, because Streamlit may abandon a run at any use of its session state."""

    client: str = ""
    seq: int = 0  # the last request that has been dealt with
    replies: list[Json] = field(default_factory=list)
    lock: Lock = field(default_factory=Lock)  # an abandoned run may still be at work

    def open(self, message: Message, done: int = 0) -> list[Json]:
        """The requests that are new, given that those up to `done` are known to be in."""
        if message.client != self.client:
            self.client, self.seq, self.replies = message.client, 0, []
        self.seq = max(self.seq, done)
        # A request that is no longer sent has had its reply read.
        self.replies = [r for r in self.replies if r["seq"] >= message.requests[0]["seq"]]
        return [request for request in message.requests if request["seq"] > self.seq]

    def answer(self, request: Json, reply: Json) -> None:
        self.seq = request["seq"]
        if reply:
            self.replies.append({"seq": self.seq, **reply})

    @property
    def receipt(self) -> Json:
        return {"client": self.client, "seq": self.seq, "replies": list(self.replies)}
