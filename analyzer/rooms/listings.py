"""How a room is described in a list of games. Facts are saved, and the words are made from them."""

import json
from contextlib import suppress
from typing import Any, NamedTuple

from analyzer.language import listed, say, sentences
from analyzer.model.rules import PRESETS
from analyzer.rooms.protocol import Listing
from analyzer.rooms.room import Room

_GAP = " · "


class Progress(NamedTuple):
    round: int = 0  # 0 before the deal
    rounds: int = 1
    rounds_over: int = 0
    stock: int = 0
    is_over: bool = False
    winner: str | None = None


def progress_of(room: Room) -> Progress:
    if (game := room.game) is None:
        return Progress()
    round, winner = len(game.rounds), game.winner if game.is_over else None
    return Progress(
        round,
        0 if game.rules.match_points else game.rules.rounds,
        round - (not game.state.is_over),
        len(game.state.stock),
        game.is_over,
        None if winner is None else room.chairs[winner].name,
    )


def title_of(room: Room) -> str:
    about = _about([chair.name for chair in room.chairs], progress_of(room))
    return sentences(room.rules.title, about, gap=_GAP)


def listing_of(row: tuple[Any, ...]) -> Listing:
    """A room that an earlier release saved, or a damaged one, has only its English title."""
    id, title, status, shared, exportable, updated, setup = row
    rules, house, about, rounds_over = "", {}, title.partition(_GAP)[2], 0
    with suppress(ValueError, TypeError, KeyError, IndexError):
        saved = json.loads(setup)
        game, rules, house = PRESETS[saved["rules"]].title, saved["rules"], dict(saved["house"])
        progress = Progress(*saved["progress"])
        about = _about([chair[0] for chair in saved["chairs"]], progress)
        title, rounds_over = sentences(game, about, gap=_GAP), int(progress.rounds_over)
    facts = rules, house, about, rounds_over
    return Listing(id, title, status, bool(shared), bool(exportable), updated, *facts)


def _about(names: list[str | None], progress: Progress) -> str:
    round, rounds, _, stock, is_over, winner = progress
    if not round:
        words = say("not started")
    elif is_over:
        words = say("nobody won") if winner is None else say("{name} won", name=winner)
    elif not rounds:  # a match to so many points
        words = say("round {round}, {stock} in the pool", round=round, stock=stock)
    elif rounds > 1:
        words = say(
            "round {round} of {rounds}, {stock} in the pool",
            round=round,
            rounds=rounds,
            stock=stock,
        )
    else:
        words = say("{stock} in the pool", stock=stock)
    return sentences(listed(filter(None, names)), words, gap=_GAP)
