"""A game as versioned JSON. Reading one replays it past the referee."""

import json
from collections.abc import Iterable
from typing import TypeVar

from analyzer.game.deal import Deal, check_seats
from analyzer.game.game import MAX_NAME, MAX_SEED, Game, Round, Seat
from analyzer.game.moves import DRAW, PASS, PENALTY, TIMEOUT, Move
from analyzer.model.cards import Card, Table, cards_in, without
from analyzer.model.errors import IllegalPlayError, InputError, located, quote, unknown
from analyzer.model.notation.files import decode, load_json
from analyzer.model.notation.reading import format_cards, format_table, parse_cards
from analyzer.model.referee import meld_fault
from analyzer.model.rules import Rules, read_number

FORMAT = 1
KIND = "rummy-analyzer game"
MAX_BYTES = 5_000_000

_PLAIN_MOVES = {move.kind: move for move in (DRAW, PASS, TIMEOUT, PENALTY)}
_PLAY = "play "
_SHAPES: dict[type, str] = {str: "text", list: "a list", dict: "keys and values"}
T = TypeVar("T")


def write_record(game: Game) -> str:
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


def read_record(data: str | bytes, *, trusted: bool = False) -> Game:
    """The game in a record. Raises `InputError` if it is damaged or holds an illegal move.

    `trusted` is for records that have been read or played here before. It spares the solver
    from proving again that each draw was allowed; the plays are refereed all the same.
    """
    if len(data) > MAX_BYTES:
        raise InputError(f"too large for a game record; the limit is {MAX_BYTES // 10**6} MB")
    return game_of(load_json(decode(data) if isinstance(data, bytes) else data), trusted=trusted)


def game_of(record: object, *, trusted: bool = False) -> Game:
    """`read_record`, from the value of the JSON."""
    if not isinstance(record, dict) or record.get("kind") != KIND:
        raise InputError(f'not a game record, which has "kind": "{KIND}"')
    with located("format"):
        if read_number(record.get("format"), 1, 10**9) > FORMAT:
            raise InputError("this record needs a newer version of rummy-analyzer")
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
        if not 1 <= (count := len(_shaped(record["rounds"], list))) <= rules.rounds:
            raise InputError(f"there are {count}, but this match has room for 1 to {rules.rounds}")
    rounds: list[Round] = []
    for number, written in enumerate(record["rounds"], 1):
        with located(f"round {number}"):
            if rounds and not rounds[-1].state.is_over:
                raise InputError("the round before it is not over")
            rounds.append(_read_round(written, rules, len(seats), trusted))
    return Game(rules=rules, seats=seats, seed=seed, rounds=tuple(rounds))


def read_name(written: object) -> str:
    """A player's name, on one line."""
    name = " ".join(_shaped(written, str).split())
    # The joiner is not printable by itself, but emoji and several scripts need it.
    if not 1 <= len(name) <= MAX_NAME or not name.translate({0x200C: "", 0x200D: ""}).isprintable():
        raise InputError(f"{quote(written)} is not a name; use 1 to {MAX_NAME} visible characters")
    return name


def _shaped(value: object, shape: type[T]) -> T:
    if not isinstance(value, shape):
        raise InputError(f"expected {_SHAPES[shape]}, not {quote(value)}")
    return value


def _check_keys(written: Iterable[str], keys: tuple[str, ...]) -> None:
    for key in written:
        if key not in keys:
            raise unknown("key", key, keys)
    for key in keys:
        if key not in written:
            raise InputError(f'"{key}" is missing')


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
                raise InputError(f"more {self.rules.pieces} than the deck has")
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
            raise InputError(f"expected one {rules.noun} for each seat, or none")
    with located("table"):
        table = cards.table(fields["table"])
        if table and not rules.starter_table:
            raise InputError("this game starts with an empty table")
        for meld in table:
            if fault := meld_fault(meld, rules):
                raise InputError(f"{quote(format_cards(meld))} is not a meld: {fault}")
    with located("order"):
        order = cards.row(fields["order"])
        _check_deck([*cards_in(table), *order], rules)
        if len(order) < seats * rules.hand_size:
            raise InputError(f"too few {rules.pieces} to deal {seats} hands")
    with located("moves"):
        written_moves = _shaped(fields["moves"], list)
    deal = Deal(order=order, first=first, table=table, picks=picks)
    state, moves = deal.start(rules, seats), []
    for number, text in enumerate(written_moves, 1):
        with located(f"move {number}"):
            moves.append(move := _read_move(_shaped(text, str), cards))
            spared = trusted and move == state.view(state.seat).draw_or_pass and not state.is_over
            try:
                state = state.after_trusted(move) if spared else state.after(move)
            except IllegalPlayError as error:
                raise InputError(f"not legal: {error}") from None
    return Round(deal=deal, moves=tuple(moves), state=state)


def _check_deck(cards: list[Card], rules: Rules) -> None:
    if missing := without(rules.deck, cards):
        raise InputError(f"not the whole deck: a copy of {missing[0]} is missing")
    if extra := without(cards, rules.deck):
        raise InputError(f"one copy of {extra[0]} too many")


def _read_move(text: str, cards: _Cards) -> Move:
    if text.startswith(_PLAY):
        return Move.play(cards.table(text.removeprefix(_PLAY)))
    if text in _PLAIN_MOVES:
        return _PLAIN_MOVES[text]
    raise unknown("move", text, ["play TABLE", *_PLAIN_MOVES])
