"""What a move does to a room: a person's, a computer's, or the clock's."""

from dataclasses import replace
from typing import NamedTuple

from analyzer.game.draft import Draft, Frame
from analyzer.game.game import Game
from analyzer.game.moves import Move
from analyzer.model.cards import Meld, Table
from analyzer.model.melds import arrange
from analyzer.model.position import Position
from analyzer.players.registry import computer_move
from analyzer.rooms.place import Change, change_to
from analyzer.rooms.room import WATCHERS, Clock, Room, log_of

_SECONDS_A_STEP, _LONGEST_SHOWING = 1.0, 6.0


class ComputerTurn(NamedTuple):
    seat: int
    game: Game  # after it
    drawn: int
    change: Change | None
    frames: tuple[Frame, ...]  # numbered like the change


def game_in(room: Room) -> Game:
    assert room.game is not None
    return room.game


def after_move(room: Room, move: Move, *, as_laid: bool = False) -> Room:
    """After the mover's move, which is refereed. `as_laid` says that it is their draft."""
    game = game_in(room)
    after, change = game.after(move), None
    if move.kind == "play" and as_laid:
        change = room.places[game.state.seat].change
    elif move.kind == "play":
        change = change_to(_start(room, after.state.history[-1].played), _tidy(room, move.table))
    return _advanced(room, after, change)


def timed_out(room: Room) -> Room:
    seat = game_in(room).state.seat
    room = after_move(room, room.places[seat].draft.move_at_timeout, as_laid=True)
    return room.with_place(seat, replace(room.places[seat], timed_out=True))


def think(room: Room) -> ComputerTurn:
    """The whole turn of the computer to move. This may take seconds."""
    game = game_in(room)
    seat, stock = game.state.seat, len(game.state.stock)
    level = room.chairs[seat].level or ""
    seats = tuple(sitter._replace(player=level) for sitter in game.seats)
    while game.state.seat == seat:
        game = game.after(computer_move(replace(game, seats=seats)))
    event, drawn = game.state.history[-1], stock - len(game.state.stock)
    if not event.played:
        return ComputerTurn(seat, game, drawn, None, ())
    frames = _start(room, event.played).frames(event.table)
    return ComputerTurn(seat, game, drawn, Change(frames[-1].layout, event.played), frames)


def after_computer(room: Room, turn: ComputerTurn) -> Room:
    """The next person's clock starts once the turn has been shown to them."""
    after = _advanced(room, turn.game, turn.change)
    if room.one_device:  # there the page stops the clock itself
        return after
    showing = min(_SECONDS_A_STEP * (len(turn.frames) + bool(turn.drawn)), _LONGEST_SHOWING)
    return replace(after, clock=Clock(min(room.clock.used, 0.0) - showing))


def _start(room: Room, played: Meld) -> Draft:
    """A draft that numbers its cards as a `Change` does."""
    table = room.places[WATCHERS].draft.table
    return Draft.start(Position(rules=room.rules, table=table, hand=played))


def _tidy(room: Room, table: Table) -> Table:
    """A joker's place may say what it stands for, so its meld stays as it was given."""
    return tuple(
        meld if any(card.is_joker for card in meld) else arrange(meld, room.rules) for meld in table
    )


def _advanced(room: Room, game: Game, change: Change | None) -> Room:
    before, after = game_in(room).state, game.state
    drawn = before.stock[: len(before.stock) - len(after.stock)]
    places, goes_on = dict(room.places), after.seat == before.seat
    for seat, place in room.places.items():
        if seat != before.seat:
            places[seat] = place.after_other_turn(change) if change else place
        elif goes_on:
            places[seat] = place.after_drawing(drawn)
        else:
            places[seat] = place.after_own_turn(change, drawn, after.view(seat).position.opened)
    if change:  # watchers have no turn of their own to clear the marks
        unmarked = replace(room.places[WATCHERS], played=(), moved=())
        places[WATCHERS] = unmarked.after_other_turn(change)
    room = replace(room, game=game, places=places, log=log_of(after))
    return room if goes_on else replace(room, clock=Clock(), holder=None)
