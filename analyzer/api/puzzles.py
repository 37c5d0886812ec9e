"""The routes of the trainer, which Review's Retry uses too."""

import time
from functools import partial
from typing import Annotated, Literal

from msgspec import Meta, Struct
from starlette.requests import Request
from starlette.responses import Response

from analyzer.api.asking import reply
from analyzer.api.endpoint import Endpoint
from analyzer.api.languages import answer_in
from analyzer.api.reading import read_body
from analyzer.api.service import Caller, Service
from analyzer.explain.verdict import Verdict
from analyzer.game.draft import Draft, Layout
from analyzer.language import say
from analyzer.model.cards import Table
from analyzer.model.errors import located
from analyzer.model.position import Position
from analyzer.model.referee import check_play
from analyzer.model.values import read_number
from analyzer.puzzles.attempts import Outcome, after_answer, after_help
from analyzer.puzzles.links import from_query
from analyzer.puzzles.puzzle import Puzzle
from analyzer.puzzles.solution import aim_of, verdict_on
from analyzer.puzzles.standing import Choices, choices
from analyzer.puzzles.tasks import Ticket
from analyzer.puzzles.trainer import Page, Wish, made_for, page_for
from analyzer.puzzles.training import Training
from analyzer.rooms.assist import finish_move, hint, lay_out
from analyzer.rooms.protocol import Board, Hint, Reply
from analyzer.rooms.views import turn_board
from analyzer.rooms.workers import in_thread
from analyzer.solver.program import Clock
from analyzer.solver.regroup import regroup
from analyzer.solver.solve import TIME_LIMIT

Help = Literal["hint", "best", "finish"]
_REMEMBERED = 1000  # answers
_outcomes: dict[tuple[str, str], Outcome] = {}


class ListWish(Struct):
    game: str
    level: int | None = None
    theme: str = ""
    lang: str = ""


class BoardBody(Struct):
    """The table as the player has laid it, in the board's numbers; null for the start."""

    ticket: Ticket
    layout: Layout | None = None
    help: Help | None = None
    lang: str = ""


class BoardAnswer(Struct):
    board: Board
    reply: Reply
    outcome: Outcome | None = None


class AnswerBody(Struct):
    """`layout` is null for no play. Sent again under the same `id`, an answer counts once."""

    id: Annotated[str, Meta(min_length=1, max_length=200)]
    ticket: Ticket
    layout: Layout | None = None
    lang: str = ""


def _training(caller: Caller) -> Training:
    return Training(owner=caller.visitor.owner)


async def _open(service: Service, caller: Caller, request: Request) -> Response:
    wish, made = await read_body(request, Wish), None
    answer_in(request, wish.lang)
    if wish.rules:
        rules = from_query({"rules": wish.rules, "house": wish.house}).position.rules
        with located("number"):
            number = read_number(wish.number, 1, 10**9)
        made = await service.solve(caller, partial(made_for, rules, rules.title, number))
    page = await in_thread(page_for, wish, _training(caller), time.time(), made)
    return reply(request, page)


async def _list(service: Service, caller: Caller, request: Request) -> Response:
    wish = await read_body(request, ListWish)
    answer_in(request, wish.lang)
    found = await in_thread(choices, _training(caller), wish.game, wish.level, wish.theme)
    return reply(request, found)


async def _board(service: Service, caller: Caller, request: Request) -> Response:
    body = await read_body(request, BoardBody)
    puzzle, draft = await _attempt(service, caller, request, body)
    if body.help is None:
        return reply(request, BoardAnswer(turn_board(draft.tidied()), Reply()))
    if body.ticket.occasion == "rush":
        refusal = Reply(say("A rush has no hints."), warn=True)
        return reply(request, BoardAnswer(turn_board(draft), refusal))
    draft, said = await service.solve(caller, partial(helped, puzzle, draft, body.help))
    noted = await in_thread(after_help, body.ticket, puzzle, _training(caller), time.time())
    return reply(request, BoardAnswer(turn_board(draft), said, noted))


def helped(puzzle: Puzzle, draft: Draft, help: Help) -> tuple[Draft, Reply]:
    if help == "finish":
        return finish_move(draft)
    if not (aim := aim_of(puzzle)).played and puzzle.better is not None:
        text = say("It is better to play nothing here.")
        return draft, Reply(hint=Hint(text)) if help == "hint" else Reply(text)
    return (draft, Reply(hint=hint(draft, aim))) if help == "hint" else lay_out(draft, aim)


async def _answer(service: Service, caller: Caller, request: Request) -> Response:
    body, now = await read_body(request, AnswerBody), time.time()
    puzzle, draft = await _attempt(service, caller, request, body)
    if (key := (caller.visitor.key or caller.visitor.address, body.id)) not in _outcomes:
        table = None if body.layout is None else draft.table
        if table is not None:
            check_play(draft.position, table)
        verdict = await service.solve(caller, partial(judged, puzzle, table))
        mine = _training(caller)
        outcome = await in_thread(after_answer, body.ticket, puzzle, verdict, mine, now)
        # Saving it twice changes nothing, but only the first outcome tells the change of rating.
        _outcomes.setdefault(key, outcome)
        if len(_outcomes) > _REMEMBERED:
            del _outcomes[next(iter(_outcomes))]
    return reply(request, _outcomes[key])


def judged(puzzle: Puzzle, table: Table | None) -> Verdict:
    return verdict_on(puzzle, table, aim_of(puzzle))


async def _attempt(
    service: Service, caller: Caller, request: Request, body: BoardBody | AnswerBody
) -> tuple[Puzzle, Draft]:
    answer_in(request, body.lang)
    puzzle = await in_thread(body.ticket.puzzle)
    if (start := puzzle.position).loose:
        start = await service.solve(caller, partial(_regrouped, puzzle))
    draft = Draft.start(start)
    return puzzle, draft if body.layout is None else draft.laid_out(body.layout)


def _regrouped(puzzle: Puzzle) -> Position:
    return regroup(puzzle.position, Clock(TIME_LIMIT), puzzle.leave)


ENDPOINTS = [
    Endpoint("POST", "puzzles/open", _open, "Get a puzzle to solve", Wish, Page),
    Endpoint("POST", "puzzles/list", _list, "List the bundled puzzles", ListWish, Choices),
    Endpoint("POST", "puzzles/board", _board, "Check a table, or help", BoardBody, BoardAnswer),
    Endpoint("POST", "puzzles/answer", _answer, "Answer a puzzle", AnswerBody, Outcome),
]
