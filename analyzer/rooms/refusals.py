"""Every reason for which a request is refused."""

from enum import Enum

from analyzer.game.state import MustPlayError
from analyzer.language import capitalized, say
from analyzer.model.errors import IllegalPlayError, InputError, RummyError, SolverError
from analyzer.storage.errors import StoreError


class Reason(Enum):
    """Its name in lower case is the code, and its value is the HTTP status and the meaning."""

    MALFORMED = 400, say("the request cannot be read")
    NO_SUCH_TOKEN = 401, say("the token holds no seat here, or none was sent")
    FOREIGN_ORIGIN = 403, say("the `Host` or the `Origin` is not this server's")
    NOT_HOST = 403, say("only the host may do that")
    NO_HINTS = 403, say("hints are off in this room")
    NO_SUCH_ROOM = 404, say("there is no such room")
    NO_SUCH_ROUTE = 404, say("there is no such route")
    NOT_YOUR_TURN = 409, say("it is another seat's turn")
    ILLEGAL = 409, say("the move is against the rules")
    MUST_PLAY = 409, say("there is a play, so you may not draw or pass")
    NOT_NOW = 409, say("the room is in no state for that")
    STALE = 409, say("the command's `at` names a turn that is over")
    FULL = 409, say("no seat is free")
    DAMAGED = 409, say("the saved game cannot be read")
    TOO_LARGE = 413, say("the message is over the limit")
    TOO_MANY = 429, say("a limit has been reached")
    FAILED = 500, say("a fault of the server, which its log describes")
    NOT_SAVED = 503, say("the database cannot be written; send the command again")
    NOT_SOLVED = 503, say("the solver ran out of time")

    @property
    def code(self) -> str:
        return self.name.lower()

    @property
    def status(self) -> int:
        return self.value[0]


class RefusedError(RummyError):
    def __init__(self, reason: Reason, text: str | None = None) -> None:
        super().__init__(text or reason.value[1])
        self.reason = reason

    def __reduce__(self) -> tuple[type["RefusedError"], tuple[Reason, str]]:
        return type(self), (self.reason, self.args[0])


_REASONS = (
    (MustPlayError, Reason.MUST_PLAY),
    (IllegalPlayError, Reason.ILLEGAL),
    (InputError, Reason.MALFORMED),
    (StoreError, Reason.NOT_SAVED),
    (SolverError, Reason.NOT_SOLVED),
)


def reason_of(error: RummyError) -> Reason:
    if isinstance(error, RefusedError):
        return error.reason
    return next((reason for kind, reason in _REASONS if isinstance(error, kind)), Reason.FAILED)


def sentence(text: object) -> str:
    """A message such as an error's, with a capital and a full stop."""
    words = capitalized(str(text))
    return words if words.endswith((".", "?", "!")) else say("{sentence}.", sentence=words)
