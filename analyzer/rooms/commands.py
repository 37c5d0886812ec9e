"""The one authority: what a command does to a room. Nothing here saves, sends or waits."""

from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from analyzer.game.draft import Draft
from analyzer.game.moves import DRAW, PASS, Move
from analyzer.game.seats import HUMAN
from analyzer.game.state import MustPlayError
from analyzer.language import listed, say, sentences
from analyzer.model.cards import Table
from analyzer.model.errors import IllegalPlayError, InputError, located
from analyzer.model.notation.reading import parse_cards
from analyzer.model.notation.speech import say_card, say_pieces
from analyzer.players.registry import DEFAULT_PLAYER
from analyzer.rooms import assist
from analyzer.rooms import protocol as p
from analyzer.rooms.refusals import Reason, RefusedError
from analyzer.rooms.room import Room
from analyzer.rooms.seating import freed, read_level, rematch_of, stood_in
from analyzer.rooms.turns import after_move, game_in
from analyzer.solver.solve import has_play

HELP = (p.AskHint, p.AskAdvice, p.Best, p.Finish)
QUESTIONS = (p.AskHint, p.AskAdvice, p.Look)  # these change nothing
_NAMED_AT_MOST = 4  # drawn cards in a notice; more are counted


class Handled(NamedTuple):
    room: Room  # the very same value, if nothing has changed
    reply: p.Reply | None = None
    opened: Room | None = None  # a rematch's room, to be saved along with this one


def needs_solver(room: Room, command: p.Command) -> bool:
    if isinstance(command, p.Draw | p.Pass):
        return room.rules.must_play or (isinstance(command, p.Draw) and command.until_playable)
    return isinstance(command, HELP)


def handle(
    room: Room,
    seat: int,
    command: p.Command,
    absent: Collection[int] = (),
    anyone_hosts: bool = False,
) -> Handled:
    """Raises a `RummyError` for a command that cannot be met. The last two are `Rights`."""
    if not room.is_playable:
        raise RefusedError(Reason.NOT_NOW, say("this game has players that cannot be seated here"))
    if command.at not in (None, room.turn_name):
        raise RefusedError(Reason.STALE, say("that turn is over"))
    match command:
        case p.Look():
            return Handled(room)
        case p.Free() if command.seat == seat:
            return Handled(_freed(room, seat))
        case p.Start() | p.NextRound() | p.HandOver() | p.Free():
            if seat != room.host and not anyone_hosts:
                raise RefusedError(Reason.NOT_HOST)
            return Handled(_as_host(room, command, absent))
        case p.TakeBack():
            chair = room.chairs[seat]
            back = room.with_chair(seat, chair._replace(stand_in=None))
            return Handled(back if chair.stand_in else room)
        case p.Rematch():
            _require(room.status == "over", say("the match is not over yet"))
            if room.rematch:
                return Handled(room)
            again = rematch_of(room, seat)
            return Handled(replace(room, rematch=again.id), opened=again)
    _require(room.game is not None, say("the game has not started yet"))
    if isinstance(command, p.Uncover):
        due = room.is_covered and not room.is_computers_turn
        return Handled(replace(room, holder=room.mover) if due else room)
    if room.is_pass_and_play:
        _require(room.holder is not None, say("the hand is covered"))
        seat = game_in(room).state.seat
    return _at_the_table(room, seat, command)


def _require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise RefusedError(Reason.NOT_NOW, otherwise)


def _as_host(room: Room, command: p.Command, absent: Collection[int]) -> Room:
    if isinstance(command, p.HandOver | p.Free):
        if not 0 <= command.seat < len(room.chairs):
            raise InputError(
                say("seat: this room has the seats 0 to {last}", last=len(room.chairs) - 1)
            )
        name, player, _ = room.chairs[command.seat]
        is_here = name is not None and player == HUMAN and command.seat not in absent
        _require(not is_here, say("{name} is here", name=name))
        if isinstance(command, p.Free):
            return _freed(room, command.seat)
        return _handed_over(room, command.seat, command.level or DEFAULT_PLAYER)
    if isinstance(command, p.Start):
        _require(room.game is None, say("the game has started already"))
        _require(all(chair.name for chair in room.chairs), say("a seat is still free"))
    else:
        _require(room.game is not None, say("the game has not started yet"))
    return room.dealt()


def _freed(room: Room, seat: int) -> Room:
    _require(room.game is None, say("the game has started already"))
    _require(not room.one_device, say("that is no guest's seat"))
    stays = any(held != seat for held in room.keys.values())
    _require(stays, say("the room needs one player; to close it, leave it from the first screen"))
    return freed(room, seat) if room.chairs[seat].name else room


def _handed_over(room: Room, seat: int, level: str) -> Room:
    _require(
        room.chairs[seat].player == HUMAN and not room.one_device, say("that is no guest's seat")
    )
    with located("level"):
        level = read_level(level)
    if room.mover == seat and not (draft := room.places[seat].draft).fault:
        room = after_move(room, Move.play(draft.table), as_laid=True)  # a finished play stands
    return stood_in(room, seat, level)


def _at_the_table(room: Room, seat: int, command: p.Command) -> Handled:
    place = room.places[seat]
    if isinstance(command, p.Sort):
        held = set(place.draft.held)
        order = tuple(dict.fromkeys(number for number in command.order if number in held))
        return Handled(room.with_place(seat, replace(place, order=order)))
    if isinstance(command, p.Pick):
        return Handled(room.with_place(seat, replace(place, picked=True)))
    if isinstance(command, HELP) and not room.hints:
        raise RefusedError(Reason.NO_HINTS)
    _require(room.mover is not None, say("the round is over"))
    if room.mover != seat:
        raise RefusedError(Reason.NOT_YOUR_TURN, say("it is not your turn"))
    _require(not room.is_computers_turn, say("a computer has your seat; take it back first"))
    return _in_turn(room, seat, command)


def _in_turn(room: Room, seat: int, command: p.Command) -> Handled:
    draft = room.places[seat].draft
    match command:
        case p.Lay():
            return Handled(_with_draft(room, seat, draft.laid_out(command.layout).tidied()))
        case p.End():
            return Handled(after_move(room, Move.play(draft.table), as_laid=True))
        case p.Play():
            return Handled(after_move(room, Move.play(_read_table(room, command.table))))
        case p.Pass():
            return _draw(room, PASS, until_playable=False)
        case p.Draw():
            return _draw(room, DRAW, command.until_playable)
        case p.AskHint():
            hint = assist.hint_in_game(draft, game_in(room).state.view(seat), command.goal)
            return Handled(room, p.Reply(hint=hint))
        case p.AskAdvice():
            advice = assist.advice(draft, game_in(room).state.view(seat))
            return Handled(room, p.Reply(advice=advice))
        case p.Finish():
            draft, reply = assist.finish_move(draft)
            return Handled(_with_draft(room, seat, draft), reply)
    assert isinstance(command, p.Best)
    return _play_for_them(room, seat, command.goal)


def _with_draft(room: Room, seat: int, draft: Draft) -> Room:
    place = room.places[seat]
    return room if draft is place.draft else room.with_place(seat, place.with_draft(draft))


def _read_table(room: Room, written: tuple[p.Cards, ...]) -> Table:
    rules = room.rules
    if sum(max(len(meld), 1) for meld in written) > len(rules.deck):
        raise IllegalPlayError(say("that table is larger than the deck"))
    # A script sends the printed notation, which needs no parsing.
    printed = {str(card): card for card in rules.kinds}
    with located("table"):
        return tuple(
            tuple(printed[card] for card in meld)
            if all(card in printed for card in meld)
            else parse_cards(meld, rules)
            for meld in written
        )


def _draw(room: Room, move: Move, until_playable: bool) -> Handled:
    start = game_in(room).state
    # Where holding back is allowed, to be told of a play is a hint.
    if until_playable and not room.hints and not room.rules.must_play:
        raise RefusedError(Reason.NO_HINTS)
    if until_playable and has_play(start.position):
        raise MustPlayError(say("you can already play"))
    try:
        room = after_move(room, move)
    except MustPlayError:
        no_draw, no_pass = (
            say("you can play, so you may not draw"),
            say("you can play, so you may not pass"),
        )
        raise MustPlayError(no_draw if move.kind == "draw" else no_pass) from None
    while until_playable and room.mover == start.seat:
        state = game_in(room).state
        if not state.stock or has_play(state.position):
            break
        room = after_move(room, DRAW)
    if not (drawn := start.stock[: len(start.stock) - len(game_in(room).state.stock)]):
        return Handled(room)
    if room.is_covered:  # the next player may be looking by now
        return Handled(room)
    many = say_pieces(room.rules.pieces, len(drawn))
    named = many if drawn[_NAMED_AT_MOST:] else listed(map(say_card, drawn))
    return Handled(room, p.Reply(say("You drew {cards}.", cards=named)))


def _play_for_them(room: Room, seat: int, goal: p.Goal) -> Handled:
    state, drew = game_in(room).state, ""
    if not has_play(state.position):
        room, reply, _ = _draw(room, state.view(seat).draw_or_pass, until_playable=True)
        if room.mover != seat or reply is None:
            return Handled(room, reply)
        drew = reply.notice or ""
    draft = room.places[seat].draft
    if goal == "winning":
        draft, reply = assist.lay_out_for_winning(draft, game_in(room).state.view(seat))
    else:
        draft, reply = assist.lay_out(draft, assist.best_play(draft))
    return Handled(_with_draft(room, seat, draft), p.Reply(sentences(drew, reply.notice or "")))
