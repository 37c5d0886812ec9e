"""The one position of an Analyze page, and all that it has been.

Each action from the browser names the version that it was made on, and is numbered, so one that
comes late or twice changes nothing. See static/analyze/actions.js for the other side.
"""

import base64
import json
import secrets
import zlib
from contextlib import suppress
from dataclasses import dataclass, field, replace

from analyzer.model.errors import InputError, RummyError
from analyzer.model.notation.reading import parse_table
from analyzer.web.analyze.edits import Action, edited
from analyzer.web.analyze.sheet import Sheet

DEPTH = 200
_MOST_BYTES = 2_000_000  # of a history that the browser hands back
_STALE = "the position has changed, so that was not done"


@dataclass
class History:
    sheet: Sheet = field(default_factory=Sheet)
    earlier: list[Sheet] = field(default_factory=list)
    name: str = field(default_factory=lambda: secrets.token_hex(4))
    client: str = ""  # one mounting of the page in the browser
    done: int = 0  # the number of its last action that has been dealt with
    notice: str = ""  # why that action was refused
    went_out: str = ""  # the version that a winning play left
    # What the sheet has been since anything but that client changed it, by version. A quick
    # player's next tap is made on one of these, before the answer to the last has come.
    trail: dict[str, Sheet] = field(default_factory=dict)

    def put(self, sheet: Sheet) -> None:
        """A change that comes from a link, a file or a setting."""
        if sheet.link != self.sheet.link:
            self._record(sheet)
            self.trail, self.notice = {}, ""

    def receive(self, message: object) -> None:
        """The browser sends each action until it is acknowledged. Anything else is ignored."""
        if not isinstance(message, dict) or not isinstance(message.get("actions"), list):
            return
        if (client := str(message.get("client"))[:40]) != self.client:
            self.client, self.done, self.trail = client, 0, {}
        for action in message["actions"][:DEPTH]:
            is_action = isinstance(action, dict) and type(action.get("number")) is int
            if is_action and "do" in action and action["number"] > self.done:
                self.done, self.notice = action["number"], ""
                try:
                    self._act(action)
                except RummyError as error:
                    self.notice = str(error)

    def _act(self, action: Action) -> None:
        if action["do"] == "recall":
            self._recall(str(action.get("value")))
            return
        self.trail = dict(list(self.trail.items())[-DEPTH:]) | {self.sheet.version: self.sheet}
        if (seen := self.trail.get(str(action.get("on")))) is None:
            raise InputError(_STALE)
        if action["do"] == "undo":
            self.sheet = self.earlier.pop() if self.earlier else self.sheet
        elif action["do"] == "apply":
            # A card typed into the hand meanwhile does not spoil the play. Anything else does.
            if seen.changed(hand=self.sheet.hand).link != self.sheet.link:
                raise InputError(_STALE)
            table = parse_table(str(action.get("value")), self.sheet.game())
            self._record(self.sheet.after(table))
            self.went_out = "" if self.sheet.hand else self.sheet.version
        else:
            self._record(edited(self.sheet, action))

    def _record(self, sheet: Sheet) -> None:
        if sheet.link != self.sheet.link:
            self.earlier = [*self.earlier[-DEPTH:], self.sheet]
            self.sheet = sheet

    def packed(self) -> str:
        """For the tab to keep, so that Undo outlives a reload and a restart of the server."""
        sheets = [[s.link, s.tapping, s.by_tap] for s in (*self.earlier, self.sheet)]
        return base64.b64encode(zlib.compress(json.dumps(sheets).encode())).decode()

    def _recall(self, packed: str) -> None:
        with suppress(
            ValueError, TypeError, AttributeError, OverflowError, RecursionError, zlib.error
        ):
            text = zlib.decompressobj().decompress(base64.b64decode(packed), _MOST_BYTES)
            past = [
                replace(Sheet.from_link(link), tapping=(abs(int(a)), abs(int(b))), by_tap=bool(tap))
                for link, (a, b), tap in json.loads(text)[-DEPTH:]
            ]
            sheets = [*self.earlier, self.sheet]
            is_same = bool(past) and past[-1].link == sheets[0].link
            *self.earlier, self.sheet = past + sheets[is_same:]
