"""The start of a round: the starter table, the shuffle and who goes first."""

from dataclasses import dataclass
from random import Random

from analyzer.game.state import State
from analyzer.language import say
from analyzer.model.cards import Card, Meld, Table, card_of, cards_in, in_order, without
from analyzer.model.errors import InputError
from analyzer.model.notation.speech import say_pieces
from analyzer.model.rules import Rules
from analyzer.model.runs import run_from, run_starts

MIN_SEATS, MAX_SEATS = 2, 6
STARTER_SETS, STARTER_RUNS = 2, 4
_TRIES = 200


@dataclass(frozen=True, kw_only=True)
class Deal:
    order: tuple[Card, ...]  # the first seat's hand, the second's and so on, then the stock
    first: int = 0  # the seat that starts
    table: Table = ()  # the starter table; its cards are not in `order`
    picks: tuple[Card, ...] = ()  # by seat, where the highest tile starts

    def start(self, rules: Rules, seats: int) -> State:
        size = rules.hand_size
        return State(
            rules=rules,
            table=self.table,
            hands=tuple(in_order(self.order[s * size : (s + 1) * size]) for s in range(seats)),
            stock=self.order[seats * size :],
            opened=(False,) * seats,
            seat=self.first,
        )


def check_seats(rules: Rules, seats: int) -> None:
    """Refuse a table that this deck cannot serve."""
    if not MIN_SEATS <= seats <= MAX_SEATS:
        raise InputError(
            say(
                "a game seats {min_seats} to {max_seats} players, not {seats}",
                min_seats=MIN_SEATS,
                max_seats=MAX_SEATS,
                seats=seats,
            )
        )
    laid_out = (STARTER_SETS + STARTER_RUNS) * rules.min_meld * rules.starter_table
    if (needed := seats * rules.hand_size + laid_out) > len(rules.deck):
        values = {"seats": seats, "size": rules.hand_size, "deck": len(rules.deck)}
        many = say_pieces(rules.pieces, needed)
        raise InputError(
            say(
                "{seats} hands of {size} and a starter table need {pieces}, "
                "but the deck has {deck}",
                pieces=many,
                **values,
            )
            if rules.starter_table
            else say(
                "{seats} hands of {size} need {pieces}, but the deck has {deck}",
                pieces=many,
                **values,
            )
        )


def deal(rules: Rules, seats: int, seed: int | str) -> Deal:
    """A shuffled deal. Where the human starts, that is the first seat."""
    check_seats(rules, seats)
    random = Random(f"deal {seed}")
    table = _starter_table(rules, random) if rules.starter_table else ()
    order = list(without(rules.deck, cards_in(table)))
    random.shuffle(order)
    first = 0 if rules.first_player == "human" else random.randrange(seats)
    picks = _pick_tiles(rules, seats, random) if rules.first_player == "highest_tile" else ()
    if picks:
        first = max(range(seats), key=lambda seat: picks[seat].rank)
    return Deal(order=tuple(order), first=first, table=table, picks=picks)


def _pick_tiles(rules: Rules, seats: int, random: Random) -> tuple[Card, ...]:
    """The picks that settle it, after any ties. A tiny deck may always tie: then it goes by lot."""
    for _ in range(_TRIES if seats <= len(rules.faces) * rules.copies else 0):
        picks = random.sample(rules.faces * rules.copies, seats)
        ranks = [card.rank for card in picks]
        if ranks.count(max(ranks)) == 1:
            return tuple(picks)
    return ()


def _starter_table(rules: Rules, random: Random) -> Table:
    size = rules.min_meld
    if size <= rules.suits and run_starts(size, rules):
        for _ in range(_TRIES):
            if table := _try_starter_table(rules, random):
                return table
    raise InputError(
        say(
            "starter_table: this deck cannot lay out two sets and four runs of {pieces}",
            pieces=say_pieces(rules.pieces, size),
        )
    )


def _try_starter_table(rules: Rules, random: Random) -> Table:
    size, suits = rules.min_meld, range(rules.suits)
    sets = [
        tuple(card_of(rules.pieces, suit, rank) for suit in sorted(random.sample(suits, size)))
        for rank in range(1, rules.ranks + 1)
    ] * rules.copies
    runs = [run_from(s, start, size, rules) for s in suits for start in run_starts(size, rules)]
    table: list[Meld] = []
    left = rules.deck
    for melds in [sets] * STARTER_SETS + [runs] * STARTER_RUNS:
        possible = [meld for meld in melds if not without(meld, left)]
        if not possible:
            return ()
        table.append(random.choice(possible))
        left = without(left, table[-1])
    return tuple(table)
