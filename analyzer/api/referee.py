"""The routes that check a move and repair a table. They need no token and keep nothing."""

from collections.abc import Sequence
from functools import partial
from typing import NotRequired, TypedDict, cast

from msgspec import Struct
from starlette.requests import Request
from starlette.responses import Response

from analyzer.api.asking import reply
from analyzer.api.endpoint import Endpoint
from analyzer.api.engine import Cards, House, Melds
from analyzer.api.languages import answer_in
from analyzer.api.play_boards import PlayBoard, repair_board
from analyzer.api.reading import read_body
from analyzer.api.service import Caller, Service
from analyzer.explain.check import check_written
from analyzer.explain.repair import best_finish, repair_position
from analyzer.model.errors import located
from analyzer.model.faults import Code
from analyzer.model.position import Position
from analyzer.puzzles.plain import read_settings


class TableBody(Struct, kw_only=True, forbid_unknown_fields=True):
    table: Melds
    hand: Cards | None = None
    rules: str | None = None
    house: House | str | None = None
    lang: str | None = None

    def house_rules(self) -> dict[str, object]:
        """They may be written as in a link: "jokers=4,ace=low"."""
        if not isinstance(self.house, str):
            return dict(self.house or {})
        with located("house"):
            return read_settings([self.house], {})


class CheckBody(TableBody, kw_only=True):
    """The table before a move and after it. With no hand, the player may hold anything."""

    after: Melds
    opened: bool = True


class RepairBody(TableBody, kw_only=True):
    """With `most`, a broken table is mended with as much of the hand as possible."""

    most: bool = False
    boards: bool = False


class Checked(TypedDict):
    legal: bool
    played: Sequence[str]
    reason: Code | None
    text: str
    before: Sequence[Sequence[str]]
    after: Sequence[Sequence[str]]
    marked_before: Sequence[tuple[int, int]]
    marked_after: Sequence[tuple[int, int]]


class Repaired(TypedDict):
    table: Sequence[Sequence[str]]
    added: Sequence[str]
    removed: Sequence[str]
    moved: int
    text: str
    steps: Sequence[str]
    parts: Sequence[int]
    board: NotRequired[PlayBoard]


async def _check(service: Service, caller: Caller, request: Request) -> Response:
    body = await read_body(request, CheckBody)
    answer_in(request, body.lang)
    return reply(request, await service.solve(caller, partial(checked, body)))


def checked(body: CheckBody) -> Checked:
    hand, house = body.hand or "", body.house_rules()
    check = check_written(body.table, body.after, hand, body.rules, house, body.opened)
    return cast(Checked, check.to_json())


async def _repair(service: Service, caller: Caller, request: Request) -> Response:
    body = await read_body(request, RepairBody)
    answer_in(request, body.lang)
    return reply(request, await service.solve(caller, partial(repaired, body)))


def repaired(body: RepairBody) -> Repaired:
    position = Position.parse(body.table, body.hand or "", body.rules, house=body.house_rules())
    may_finish = body.most and position.loose and position.hand
    repair = (best_finish(position) if may_finish else None) or repair_position(position)
    found = cast(Repaired, repair.to_json())
    if body.boards:
        found["board"] = repair_board(repair)
    return found


ENDPOINTS = [
    Endpoint("POST", "check", _check, "Say whether a move is legal", CheckBody, Checked),
    Endpoint("POST", "repair", _repair, "Put a broken table right", RepairBody, Repaired),
]
