"""Two games that differ only in hidden cards give one seat the same bytes."""

from dataclasses import replace
from random import Random

import pytest

from analyzer.game.game import Game, read_record
from analyzer.game.rounds import Round
from analyzer.game.seats import Seat
from analyzer.model.errors import RummyError
from analyzer.model.rules import Rules
from analyzer.rooms import seating, views
from analyzer.rooms.commands import handle
from analyzer.rooms.listings import title_of
from analyzer.rooms.live import encode
from analyzer.rooms.protocol import NewRoom
from tests.game.tables import stacked_game
from tests.rooms.sitters import ADA_AND_BEN, Table, command, shared_room

SEATS = (*ADA_AND_BEN, Seat("Cy"))


def all_that_is_sent(room, seat):
    """The view, the list, the export, Analyze, Review, and the answer to what the seat may ask."""

    def attempt(ask):
        try:
            return ask()
        except RummyError as error:
            return str(error)

    turns = views.turns_in_sight(room, seat)
    sent = [
        encode(views.view(room, seat, 0.0)),
        title_of(room),
        attempt(lambda: views.record(room)),
        {label: state.view(state.seat) for label, state in turns.items()},
        views.reviewable(room.game).rounds,
    ]
    for kind in ("hint", "end", "pass", "rematch") * (seat is not None):
        sent.append(attempt(lambda kind=kind: encode(handle(room, seat, command(kind)).reply)))
    return sent


def reshuffled(game, moves, viewer, random):
    """The same deal as far as the viewer can tell after these moves, and another beyond that."""
    deal, size = game.rounds[0].deal, game.rules.hand_size
    held = [list(range(seat * size, (seat + 1) * size)) for seat in range(len(SEATS))]
    state, top, pinned, order = game.state, len(SEATS) * size, set(), list(deal.order)
    for move in moves:
        seat, state = state.seat, state.after_trusted(move)
        held[seat] += range(top, top := top + state.history[-1].drawn)
        for card in state.history[-1].played:
            pinned.add(next(at for at in held[seat] if order[at] == card and at not in pinned))
    pinned |= set(held[viewer] if viewer is not None else ())
    groups = [[at for at in range(len(order)) if at not in pinned]]
    # Nor may the order in which another hand was dealt show.
    groups += [range(s * size, (s + 1) * size) for s in range(len(SEATS)) if s != viewer]
    for group in groups:
        for at, card in zip(
            group, random.sample([order[at] for at in group], len(group)), strict=True
        ):
            order[at] = card
    other = Round.dealt(replace(deal, order=tuple(order)), game.rules, len(SEATS))
    return replace(game, rounds=(other,))


@pytest.mark.parametrize("seed", range(8))
def test_hidden_cards_change_no_byte(seed):
    random, viewer = Random(seed), (0, 1, 2, None)[seed % 4]
    game = Game.new(Rules.preset(("rummikub", "machiavelli")[seed // 4]), SEATS, seed)
    table, rooms = Table(room=shared_room(game)), []
    while len(table.room.game.state.history) < 12:
        table.step()
    moves = table.room.game.rounds[0].moves
    for twin, secret in ((game, "one"), (reshuffled(game, moves, viewer, random), "other")):
        table, seen = Table(room=replace(shared_room(twin), secret=secret)), []
        for move in moves:
            mover = table.room.mover
            if move.kind == "play":
                table.lay(" | ".join(" ".join(meld) for meld in move.table), mover)
                seen.append(all_that_is_sent(table.room, viewer))
            table.ask("end" if move.kind == "play" else "draw", mover)
            seen.append(all_that_is_sent(table.room, viewer))
        rooms.append((table.room.game.state.hands, seen))
    assert rooms[0][0] != rooms[1][0]
    assert rooms[0][1] == rooms[1][1]


def test_an_export_tells_nothing_of_a_later_round():
    game = stacked_game("7h", "Ks", table="4-6h", seats=ADA_AND_BEN, rounds=2)
    records, hands = set(), set()
    for secret in ("one", "other"):
        table = Table(room=replace(shared_room(game), secret=secret))
        table.ask("play", table=[["4h", "5h", "6h", "7h"]])
        assert table.view(None)["ending"]["hands"] == [[], ["Ks"]]
        records.add(views.record(table.room))
        table.ask("next_round")
        records.add(views.record(table.room))
        hands.add(table.room.game.state.stock)
    assert (len(records), len(hands), len(read_record(*records).rounds)) == (1, 2, 1)


def test_only_a_solo_game_has_a_seed_and_is_exported_whole():
    def dealt(*seats):
        return seating.new_room(
            NewRoom(name="Ada", seats=seats, guests=("B",)[: seats.count("human") - 1]), ["a"]
        ).dealt()

    solo, one, other = dealt("human", "easy"), dealt("human", "human"), dealt("human", "human")
    assert read_record(views.record(solo)) == solo.game
    assert one.game.seed == other.game.seed == 0
    assert one.game.state.stock != other.game.state.stock
