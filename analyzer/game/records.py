"""A game as versioned JSON. Reading one replays it past the referee."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeVar

from analyzer.game.deal import Deal, check_seats
from analyzer.game.moves import DRAW, PASS, PENALTY, TIMEOUT, Move
from analyzer.game.rounds import Round, ends_match
from analyzer.game.seats import Seat, read_name
from analyzer.language import say
from analyzer.model.cards import Card, Table, cards_in, without
from analyzer.model.errors import IllegalPlayError, InputError, located, quote, unknown
from analyzer.model.notation.files import decode, load_json
from analyzer.model.notation.reading import format_cards, format_table, parse_cards
from analyzer.model.notation.speech import say_piece, say_pieces
from analyzer.model.referee import meld_fault
from analyzer.model.rules import Rules
from analyzer.model.values import read_number

FORMAT = 1
KIND = "rummy-analyzer game"
MAX_BYTES = 5_000_000
MAX_SEED = 2**53 - 1  # the largest whole number that every JSON reader keeps exact

_PLAIN_MOVES = {move.kind: move for move in (DRAW, PASS, TIMEOUT, PENALTY)}
_PLAY = "play "
_MOST_ROUNDS = 1000  # of a match to `match_points`
T = TypeVar("T")


@dataclass(frozen=True, kw_only=True)
class Record:
    """All that is saved of a game."""

    rules: Rules
    seats: tuple[Seat, ...]
    seed: int  # deals the rounds to come, and seeds the computer players
    rounds: tuple[Round, ...]  # those dealt so far


def write_record(game: Record) -> str:
    record = {
        "kind": KIND,
        "format": FORMAT,
        "rules": game.rules.name,
        "house": game.rules.house,
        "seed": game.seed,
        "seats": [seat._asdict() for seat in game.seats],
        "rounds": [_write_round(round) for round in game.rounds],
    }
    return json.dumps(record, indent=1) + "\n"


def _write_round(round: Round) -> dict[str, object]:
    return write_deal(round.deal) | {"moves": list(map(write_move, round.moves))}


def write_deal(deal: Deal) -> dict[str, object]:
    return {
        "first": deal.first,
        "picks": format_cards(deal.picks),
        "table": format_table(deal.table),
        "order": format_cards(deal.order),
    }


def write_move(move: Move) -> str:
    return _PLAY + format_table(move.table) if move.kind == "play" else move.kind


def record_json(data: str | bytes) -> object:
    if len(data) > MAX_BYTES:
        raise InputError(
            say(
                "too large for a game record; the limit is {max_bytes} MB",
                max_bytes=MAX_BYTES // 10**6,
            )
        )
    return load_json(decode(data) if isinstance(data, bytes) else data)


def replayed(record: object, trusted: bool) -> Record:
    """From the value of a record's JSON, with every move checked."""
    if not isinstance(record, dict) or record.get("kind") != KIND:
        raise InputError(say('not a game record, which has "kind": "{kind}"', kind=KIND))
    with located("format"):
        if read_number(record.get("format"), 1, 10**9) > FORMAT:
            raise InputError(say("this record needs a newer version of rummy-analyzer"))
    _check_keys(record, ("kind", "format", "rules", "house", "seed", "seats", "rounds"))
    with located("rules"):
        rules = Rules.preset(_shaped(record["rules"], str))
    with located("house"):
        rules = rules.with_house(_shaped(record["house"], dict))
    with located("seed"):
        seed = read_number(record["seed"], -MAX_SEED, MAX_SEED)
    with located("seats"):
        check_seats(rules, len(_shaped(record["seats"], list)))
        seats = tuple(map(_read_seat, record["seats"]))
    with located("rounds"):
        most = _MOST_ROUNDS if rules.match_points else rules.rounds
        if not 1 <= (count := len(_shaped(record["rounds"], list))) <= most:
            raise InputError(
                say(
                    "there are {given}, but this match has room for 1 to {rounds}",
                    given=count,
                    rounds=most,
                )
            )
    rounds: list[Round] = []
    for number, written in enumerate(record["rounds"], 1):
        with located(say("round {number}", number=number)):
            if rounds and not rounds[-1].state.is_over:
                raise InputError(say("the round before it is not over"))
            if rounds and ends_match(rounds, rules):
                raise InputError(say("the match is over"))
            rounds.append(_read_round(written, rules, len(seats), trusted))
    return Record(rules=rules, seats=seats, seed=seed, rounds=tuple(rounds))


def _shaped(value: object, shape: type[T]) -> T:
    if isinstance(value, shape):
        return value
    if shape is str:
        raise InputError(say("expected text, not {word}", word=quote(value)))
    if shape is list:
        raise InputError(say("expected a list, not {word}", word=quote(value)))
    raise InputError(say("expected keys and values, not {word}", word=quote(value)))


def _check_keys(written: Iterable[str], keys: tuple[str, ...]) -> None:
    for key in written:
        if key not in keys:
            raise unknown(say("key"), key, keys)
    for key in keys:
        if key not in written:
            raise InputError(say('"{key}" is missing', key=key))


def _read_seat(written: object) -> Seat:
    seat = _shaped(written, dict)
    _check_keys(seat, Seat._fields)
    return Seat(read_name(seat["name"]), read_name(seat["player"]))


class _Cards:
    """Reads cards in the order written. A record repeats its melds, so each is read once."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.known: dict[str, tuple[Card, ...]] = {}

    def row(self, written: object) -> tuple[Card, ...]:
        text = _shaped(written, str).strip()
        if text not in self.known:
            self.known[text] = parse_cards(text, self.rules)
            if len(self.known[text]) > len(self.rules.deck):
                raise InputError(
                    say("more {pieces} than the deck has", pieces=say_pieces(self.rules.pieces))
                )
        return self.known[text]

    def table(self, written: object) -> Table:
        return tuple(self.row(part) for part in _shaped(written, str).split("|") if part.strip())


def _read_round(written: object, rules: Rules, seats: int, trusted: bool) -> Round:
    fields, cards = _shaped(written, dict), _Cards(rules)
    _check_keys(fields, ("first", "picks", "table", "order", "moves"))
    with located("first"):
        first = read_number(fields["first"], 0, seats - 1)
    with located("picks"):
        if len(picks := cards.row(fields["picks"])) not in (0, seats):
            raise InputError(
                say("expected one {piece} for each seat, or none", piece=say_piece(rules.pieces))
            )
    with located("table"):
        table = cards.table(fields["table"])
        if table and not rules.starter_table:
            raise InputError(say("this game starts with an empty table"))
        for meld in table:
            if fault := meld_fault(meld, rules):
                raise InputError(
                    say(
                        "{word} is not a run or a set: {fault}",
                        word=quote(format_cards(meld)),
                        fault=fault,
                    )
                )
    with located("order"):
        order = cards.row(fields["order"])
        _check_deck([*cards_in(table), *order], rules)
        if len(order) < seats * rules.hand_size:
            raise InputError(
                say(
                    "too few {pieces} to deal {seats} hands",
                    pieces=say_pieces(rules.pieces),
                    seats=seats,
                )
            )
    with located("moves"):
        written_moves = _shaped(fields["moves"], list)
    deal = Deal(order=order, first=first, table=table, picks=picks)
    state, moves = deal.start(rules, seats), []
    for number, text in enumerate(written_moves, 1):
        with located(say("move {number}", number=number)):
            moves.append(move := _read_move(_shaped(text, str), cards))
            spared = trusted and move == state.view(state.seat).draw_or_pass and not state.is_over
            try:
                state = state.after_trusted(move) if spared else state.after(move)
            except IllegalPlayError as error:
                raise InputError(say("not legal: {error}", error=str(error))) from None
    return Round(deal=deal, moves=tuple(moves), state=state)


def _check_deck(cards: list[Card], rules: Rules) -> None:
    if missing := without(rules.deck, cards):
        raise InputError(say("not the whole deck: a copy of {card} is missing", card=missing[0]))
    if extra := without(cards, rules.deck):
        raise InputError(say("one copy of {card} too many", card=extra[0]))


def _read_move(text: str, cards: _Cards) -> Move:
    if text.startswith(_PLAY):
        return Move.play(cards.table(text.removeprefix(_PLAY)))
    if text in _PLAIN_MOVES:
        return _PLAIN_MOVES[text]
    raise unknown(say("move"), text, ["play TABLE", *_PLAIN_MOVES])
