"""The routes of the newcomer's lesson. They answer as the puzzles' do, and save nothing."""

from functools import partial

from msgspec import Struct
from starlette.requests import Request
from starlette.responses import Response

from analyzer.api.asking import reply
from analyzer.api.endpoint import Endpoint
from analyzer.api.languages import answer_in
from analyzer.api.puzzles import BoardAnswer, Help
from analyzer.api.reading import read_body
from analyzer.api.service import Caller, Service
from analyzer.game.draft import Draft, Layout
from analyzer.language import say
from analyzer.model.errors import unknown
from analyzer.puzzles.attempts import Outcome
from analyzer.puzzles.course import Exercise, exercises
from analyzer.puzzles.links import from_query
from analyzer.rooms.assist import finish_move, hint, lay_out
from analyzer.rooms.protocol import Reply
from analyzer.rooms.views import turn_board
from analyzer.rooms.workers import in_thread
from analyzer.solver.solve import solve


class ExerciseName(Struct):
    """`rules` and `house` are written as in a link."""

    rules: str
    exercise: str
    house: str = ""


class LessonBody(Struct):
    """The table as the player has laid it, in the board's numbers; null for the start."""

    ticket: ExerciseName
    layout: Layout | None = None
    help: Help | None = None
    id: str = ""  # the page sends one with every answer
    lang: str = ""


def _named(name: ExerciseName) -> Exercise:
    rules = from_query({"rules": name.rules, "house": name.house}).position.rules
    found = {exercise.code: exercise for exercise in exercises(rules)}
    if name.exercise not in found:
        raise unknown(say("exercise"), name.exercise, found)
    return found[name.exercise]


async def _read(request: Request) -> tuple[Exercise, Draft, Help | None]:
    body = await read_body(request, LessonBody)
    answer_in(request, body.lang)
    exercise = await in_thread(_named, body.ticket)
    draft = Draft.start(exercise.position)
    return exercise, draft if body.layout is None else draft.laid_out(body.layout), body.help


def helped(draft: Draft, help: Help) -> tuple[Draft, Reply]:
    if help == "finish":
        return finish_move(draft)
    best = solve(draft.position)
    return (draft, Reply(hint=hint(draft, best))) if help == "hint" else lay_out(draft, best)


async def _board(service: Service, caller: Caller, request: Request) -> Response:
    _, draft, help = await _read(request)
    if help is None:
        return reply(request, BoardAnswer(turn_board(draft.tidied()), Reply()))
    draft, said = await service.solve(caller, partial(helped, draft, help))
    return reply(request, BoardAnswer(turn_board(draft), said))


async def _answer(service: Service, caller: Caller, request: Request) -> Response:
    exercise, draft, _ = await _read(request)
    verdict = exercise.judge(draft.table)
    return reply(request, Outcome(is_right=verdict.is_best, text=verdict.text))


ENDPOINTS = [
    Endpoint("POST", "lesson/board", _board, "Check an exercise, or help", LessonBody, BoardAnswer),
    Endpoint("POST", "lesson/answer", _answer, "Answer an exercise", LessonBody, Outcome),
]
