"""The only ways out of a room: what a seat or a watcher may see of it."""

from dataclasses import replace
from functools import lru_cache
from urllib.parse import urlencode

from analyzer.game.draft import Draft, Layout
from analyzer.game.game import Game
from analyzer.game.records import write_record
from analyzer.game.state import State
from analyzer.language import say
from analyzer.model.cards import Meld
from analyzer.model.position import Position
from analyzer.model.referee import meld_fault, opening_points
from analyzer.model.rules import Rules
from analyzer.puzzles.links import to_query
from analyzer.rooms import protocol as p
from analyzer.rooms.jokers import jokers_on
from analyzer.rooms.refusals import Reason, RefusedError, sentence
from analyzer.rooms.room import WATCHERS, Room
from analyzer.rooms.turns import ComputerTurn


def view(room: Room, viewer: int | None, now: float) -> p.View:
    """For a seat, or with None for a watcher."""
    rules, game = room.rules, room.game
    opened = game.state.opened if game else (False,) * len(room.chairs)
    seen = p.View(
        room=room.id,
        version=room.version,
        status=room.status,
        seat=viewer,
        host=room.host,
        rules=rules.name,
        house=rules.house,
        hints=room.hints,
        shared=not room.one_device,
        seats=tuple(
            p.SeatView(*chair, must_open=rules.has_opening and not has_opened)
            for chair, has_opened in zip(room.chairs, opened, strict=True)
        ),
        rounds=max(len(game.rounds) if game else 0, 2) if rules.match_points else rules.rounds,
        match_points=rules.match_points,
        hand_sizes=game.state.hand_sizes if game else (0,) * len(room.chairs),
        opened=opened,
        rematch=room.rematch,
    )
    if game:
        _add_game(seen, room, game, now)
        _add_place(seen, room, game, _place_of(room, viewer))
    return seen


def _place_of(room: Room, viewer: int | None) -> int:
    if viewer is not None and room.is_pass_and_play:
        viewer = room.holder
    return viewer if viewer is not None and viewer in room.places else WATCHERS


def _add_game(seen: p.View, room: Room, game: Game, now: float) -> None:
    """What everyone knows."""
    state, rules = game.state, room.rules
    seen.round, seen.turn, seen.at = len(game.rounds), state.seat, room.turn_name
    seen.table, seen.stock_size, seen.log = state.table, len(state.stock), room.log
    seen.draws_on, seen.covered = rules.draw == "until_playable", room.is_covered
    seen.draws_until_playable = seen.draws_on and (room.hints or rules.must_play)
    seen.first = game.rounds[-1].deal.first
    seen.scores = tuple(round.state.scores for round in game.rounds if round.state.is_over)
    seen.totals = game.totals
    if state.is_over:
        seen.ending = _ending(game, state)
    elif limit := rules.turn_seconds:
        left = round(max(limit - room.clock.read(now), 0.0), 2)
        seen.clock = p.ClockView(limit, left, room.clock.since is not None)


def _ending(game: Game, state: State) -> p.Ending:
    values = tuple(map(game.rules.hand_value, state.hands))
    return p.Ending(state.winner, game.winner, state.is_blocked, state.hands, values)


def _add_place(seen: p.View, room: Room, game: Game, seat: int) -> None:
    """What only this seat knows, and the mover's table in this seat's numbers."""
    place, mover = room.places[seat], room.mover
    if mover == seat:
        board = turn_board(place.draft)
    elif mover is not None and mover in room.places:
        layout, played = room.places[mover].change
        board = table_board(
            place.draft, place.renumbered(layout, place.numbers_for(played)), played
        )
    else:
        board = table_board(place.draft)
    board.order, board.marks = place.order, p.Marks(place.drawn, place.played, place.moved)
    seen.board = board
    if seat != WATCHERS:
        seen.seat, seen.hand = seat, game.state.hands[seat]
        seen.numbered_for, seen.timed_out = seat, place.timed_out
        if not place.picked and not room.is_pass_and_play and mover is not None:
            seen.picks = game.rounds[-1].deal.picks
        if room.hints:
            sizes = game.state.hand_sizes
            others = urlencode({"others": " ".join(map(str, sizes[seat + 1 :] + sizes[:seat]))})
            seen.position = f"{_query(game.state.view(seat).position, game.rules.name)}&{others}"


@lru_cache(maxsize=4096)
def _query(position: Position, _preset: str) -> str:
    """Equal rules may go by different presets, so that is part of the cache's key."""
    return urlencode(to_query(position))


def table_board(draft: Draft, layout: Layout | None = None, more: Meld = ()) -> p.Board:
    """A table to look at: the draft's, or another layout with `more` cards in sight."""
    cards, layout = draft.cards + more, draft.layout if layout is None else layout
    return p.Board(
        noun=draft.rules.noun,
        cards=cards,
        home=draft.home,
        layout=layout,
        held=draft.held,
        faults=tuple(_fault(tuple(cards[n] for n in meld), draft.rules) for meld in layout),
        jokers=jokers_on(cards, draft.home, layout, draft.rules),
    )


@lru_cache(maxsize=20_000)
def _fault(meld: Meld, rules: Rules) -> str | None:
    fault = meld_fault(meld, rules)
    return fault and sentence(fault)


def turn_board(draft: Draft) -> p.Board:
    """A table that the player is working on, with the referee's word on it."""
    board = table_board(draft)
    board.fault = draft.fault and sentence(draft.fault)
    if draft.position.must_open:
        points = opening_points(draft.position, draft.table)
        board.opening = p.Opening(points, draft.rules.opening_points)
    return board


def replay(before: Room, turn: ComputerTurn, viewer: int | None) -> p.Replay:
    """A computer's turn from this room, in the viewer's numbers."""
    seat = _place_of(before, viewer)
    place, played = before.places[seat], turn.change.played if turn.change else ()
    if seat == turn.seat:  # the computer stood in for the viewer
        stock = before.game.state.stock if before.game else ()
        place = place.after_drawing(stock[: turn.drawn])
    numbers = place.own_numbers(played) if seat == turn.seat else place.numbers_for(played)
    steps = tuple(
        p.Step(
            frame.reported,
            place.renumbered(frame.layout, numbers),
            place.renumbered((frame.moved,), numbers)[0],
            frame.broken,
            frame.part,
        )
        for frame in turn.frames
    )
    return p.Replay(turn.seat, turn.drawn, len(played), place.draft.home, steps)


def reviewable(game: Game) -> Game:
    """Without a round that a person is still playing, whose other hands are secret."""
    public = game.state.is_over or game.human is None
    return game if public else replace(game, rounds=game.rounds[:-1])


def exportable(room: Room) -> Game | None:
    """Where several people play, only the rounds that are over."""
    game = room.game and (reviewable(room.game) if room.secret else room.game)
    return game if game and game.rounds else None


def record(room: Room) -> str:
    if (game := exportable(room)) is None:
        raise RefusedError(
            Reason.NOT_NOW, say("a record shows every hand, so a round must be over")
        )
    return write_record(game)


def turns_in_sight(room: Room, viewer: int | None) -> dict[str, State]:
    """The turns that this viewer may analyze, by a label. Only the mover's view may be shown."""
    if (game := room.game) is None:
        return {}
    own = viewer if room.hints and not room.is_pass_and_play else None
    states: dict[str, State] = {
        say(
            "Round {round}, turn {turn}: {name}",
            round=number,
            turn=turn.number,
            name=game.seats[turn.seat].name,
        ): turn.before
        for number, round in enumerate(game.rounds, 1)
        for turn in round.turns()
        if round.state.is_over or not room.people or turn.seat == own
    }
    if own is not None and own == room.mover:
        states[say("Now")] = game.state
    return states
