"""The engine's routes. They need no token and keep nothing. docs/http.md describes them."""

from functools import partial
from typing import Annotated, Any, NotRequired, cast

from msgspec import Meta, Struct
from starlette.requests import Request
from starlette.responses import Response

from analyzer.api.asking import as_shape, reply
from analyzer.api.endpoint import Endpoint
from analyzer.api.languages import answer_in
from analyzer.api.play_boards import Boards, boards_of
from analyzer.api.reading import read_body
from analyzer.api.service import Caller, Service
from analyzer.model.picture import picture_of, position_panels
from analyzer.puzzles.answer_json import AnswerKeys
from analyzer.puzzles.answers import Questions, answer_to
from analyzer.puzzles.links import from_query
from analyzer.puzzles.puzzle import Puzzle
from analyzer.puzzles.setup.edits import Edit
from analyzer.puzzles.setup.position import Link, Setup
from analyzer.puzzles.setup.shown import Shown, shown
from analyzer.puzzles.solution import remembered_solution
from analyzer.rooms.workers import in_thread
from analyzer.solver.sweep import max_cards

Cards = str | list[str]
Melds = str | list[Cards]
House = dict[str, int | bool | str | None]
_ANALYSIS_SECONDS = 5.0  # for all that is asked besides the play


class Options(Struct, kw_only=True):
    alternatives: Annotated[int, Meta(ge=0, le=50)] | None = None
    why: str | None = None
    outs: bool | None = None
    simplest: bool | None = None
    boards: bool | None = None
    lang: str | None = None


class SolveBody(Options):
    """A puzzle, with the keys of a puzzle file, and what to ask about it."""

    hand: Cards
    table: Melds = ""
    rules: str | None = None
    house: House | None = None
    opened: bool = True
    objective: str = "cards"
    play: Cards = ""
    keep: Cards = ""
    leave: Melds = ""
    rival: Cards = ""
    others: str | list[int] = ""
    name: str = "position"


class Solved(AnswerKeys):
    boards: NotRequired[Boards]


class PictureQuery(Link, frozen=True):
    lang: str = ""


class EditBody(Struct):
    """A position as it has been entered, and one change to it. Without one, it is only read."""

    position: Setup
    edit: Edit | None = None
    lang: str = ""


async def _solve(service: Service, caller: Caller, request: Request) -> Response:
    keys = await read_body(request, dict[str, Any])
    asked = {key: keys.pop(key) for key in Options.__struct_fields__ if key in keys}
    answer_in(request, (options := as_shape(asked, Options)).lang)
    return reply(request, await service.solve(caller, partial(solved, keys, options)))


def solved(keys: dict[str, Any], options: Options) -> Solved:
    """The keys are read as a file's are, so they may be spelt as freely."""
    puzzle = Puzzle.from_keys(keys, "position")
    questions = Questions(
        time_limit=_ANALYSIS_SECONDS,
        alternatives=options.alternatives or 0,
        why=options.why,
        outs=bool(options.outs),
        simplest=bool(options.simplest),
        count=max_cards,
    )
    answer = answer_to(puzzle, questions, remembered_solution(puzzle))
    found = cast(Solved, answer.to_json())
    if options.boards:
        found["boards"] = boards_of(answer)
    return found


async def _picture(service: Service, caller: Caller, request: Request) -> Response:
    query = as_shape(dict(request.query_params), PictureQuery)
    language = answer_in(request, query.lang)
    position = from_query(Setup(**query.query).question()).position  # type: ignore[arg-type]
    picture = picture_of(position_panels(position.entries, position.hand), language)
    return Response(picture, media_type="image/svg+xml")


async def _edit(service: Service, caller: Caller, request: Request) -> Response:
    body = await read_body(request, EditBody)
    answer_in(request, body.lang)
    return reply(request, await in_thread(_edited, body))


def _edited(body: EditBody) -> Shown:
    return shown(body.edit.on(body.position) if body.edit else body.position)


ENDPOINTS = [
    Endpoint("POST", "solve", _solve, "Find the best play", SolveBody, Solved),
    Endpoint(
        "GET", "picture.svg", _picture, "Draw a position", None, "image/svg+xml", PictureQuery
    ),
    Endpoint("POST", "edit", _edit, "Change a position, for the Analyze page", EditBody, Shown),
]
