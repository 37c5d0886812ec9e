"""A position being solved by hand, outside any game."""

from dataclasses import dataclass, field

from analyzer.game.draft import Draft
from analyzer.model.cards import Table
from analyzer.model.errors import InputError, RummyError, quote
from analyzer.model.position import Position
from analyzer.model.referee import check_play
from analyzer.rooms.assist import finish_move, hint, lay_out
from analyzer.rooms.protocol import Reply
from analyzer.solver.play import Play
from analyzer.web.board.mailbox import Json, Mailbox, Message
from analyzer.web.board.scene import as_json
from analyzer.web.text import sentence


@dataclass
class Attempt:
    position: Position
    draft: Draft
    turn: str  # tells this attempt from an earlier one on the same board
    answer: Play | None  # what the hints lead to
    submitted: Table | None = None
    helped: bool = False
    mailbox: Mailbox = field(default_factory=Mailbox)

    def receive(self, message: Message) -> None:
        with self.mailbox.lock:
            for request in self.mailbox.open(message):
                try:
                    reply = self._answer(request) if request.get("turn") == self.turn else Reply()
                except RummyError as error:
                    reply = Reply(sentence(error), warn=True)
                self.mailbox.answer(request, as_json(reply))

    def _answer(self, request: Json) -> Reply:
        draft, reply = self.draft, Reply()
        match request["do"]:
            case "lay":
                draft = draft.laid_out(request.get("layout")).tidied()
            case "end":
                check_play(self.position, draft.table)
                self.submitted = draft.table
            case "hint" | "best" | "finish" if self.answer is None:
                reply = Reply("There are no hints for this one.")
            case "hint" if self.answer:
                reply = Reply(hint=hint(draft, self.answer))
            case "best" if self.answer:
                draft, reply = lay_out(draft, self.answer)
            case "finish":
                draft, reply = finish_move(draft)
            case other:
                raise InputError(f"unknown request {quote(other)}")
        self.helped |= request["do"] in ("hint", "best", "finish")
        if draft != self.draft:
            self.draft, self.submitted = draft, None
        return reply
