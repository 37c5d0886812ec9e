"""The expert's choice as a hint, with its reason."""

from collections.abc import Sequence
from dataclasses import dataclass

from analyzer.game.deal import MAX_SEATS
from analyzer.game.moves import Move
from analyzer.game.view import View
from analyzer.model.cards import Card, without
from analyzer.model.errors import InputError, located
from analyzer.model.notation.speech import say_card, say_count, say_list
from analyzer.model.position import Position
from analyzer.model.referee import cards_played
from analyzer.model.rules import read_number
from analyzer.players.expert.choice import Choice, Why
from analyzer.players.expert.player import as_move, decide
from analyzer.solver.solve import solve

_NAMED_AT_MOST = 4  # cards in a sentence; more are counted


@dataclass(frozen=True, kw_only=True)
class Advice:
    move: Move  # a play with its table, a draw or a pass
    played: tuple[Card, ...]
    differs: bool  # from the most-cards play
    reason: str  # one sentence that says what to do, and why


def advise(view: View) -> Advice:
    """What the expert would do in this seat."""
    choice = decide(view, seed=0)
    move, most = as_move(choice, view), solve(view.position, repeatable=True).played
    played = cards_played(view.position, move.table) if move.kind == "play" else ()
    if played == most and choice.why in (Why.BLOCK, Why.OPEN_SMALL):
        choice = choice._replace(why=Why.MOST)  # there was no smaller play to be had
    reason = _reason(choice, view, played, most)
    return Advice(move=move, played=played, differs=played != most, reason=reason)


def advise_position(position: Position, other_hands: Sequence[int]) -> Advice:
    return advise(view_of(position, other_hands))


def view_of(position: Position, other_hands: Sequence[int]) -> View:
    """A position as a seat sees it, given the sizes of the other hands in turn order.

    The other players are taken to have opened, and the rest of the unseen cards are the stock.
    """
    rules, unseen = position.rules, len(position.unseen)
    with located("other hands"):
        if not 1 <= len(other_hands) < MAX_SEATS:
            raise InputError(
                f"give 1 to {MAX_SEATS - 1} sizes, one for each opponent, not {len(other_hands)}"
            )
        if len(other_hands) > unseen:
            raise InputError(f"only {say_count(unseen, rules.noun)} can be in them")
        sizes = [read_number(size, 1, unseen) for size in other_hands]
        if sum(sizes) > unseen:
            raise InputError(f"they hold {sum(sizes)} {rules.pieces}, but only {unseen} are unseen")
    if not position.hand:
        raise InputError("hand: it is empty, so the round is over")
    if position.loose:
        position = solve(position).start
    return View(
        rules=rules,
        seat=0,
        table=position.table,
        hand=position.hand,
        hand_sizes=(len(position.hand), *sizes),
        opened=(position.opened, *[True] * len(sizes)),
        stock_size=unseen - sum(sizes),
    )


def _reason(choice: Choice, view: View, played: tuple[Card, ...], most: tuple[Card, ...]) -> str:
    noun, pieces = view.rules.noun, view.rules.pieces
    alone = len(view.hand_sizes) == 2
    rivals = "your opponent" if alone else "your opponents"
    rival = "your opponent" if alone else "an opponent"
    kept = without(most, played)
    do = f"Play {_name(played, noun)}" if played else view.draw_or_pass.kind.title()
    if kept:
        do += f" and keep {_name(kept, noun)}"
    stay = (
        "it stays playable, and laying it"
        if len(kept) == 1
        else "they stay playable, and laying them"
    )
    because = {
        Why.GO_OUT: "that wins the round",
        Why.NO_PLAY: "there is no play",
        Why.MOST: f"nothing here does better than the most {pieces}",
        Why.OPEN_LATER: f"you are far from going out, and opening now would only help {rivals}",
        Why.OPEN_SMALL: f"a small opening frees you to use the table and gives {rivals} little",
        Why.HOLD: f"{stay} down helps {rivals}",
        Why.SHED: f"{rival} may well go out next, and the {pieces} in your hand would count",
        Why.BLOCK: f"playing the most {pieces} would let {rival} go out",
        Why.PLAYOUTS: f"that did best against the hands that {rivals} may hold",
        Why.PROVED: f"no {noun} is hidden now, and that wins whatever {rival} does",
        Why.SEARCHED: f"no {noun} is hidden now, and that leaves the best chances in the endgame",
    }
    return f"{do}: {because[choice.why]}."


def _name(cards: Sequence[Card], noun: str) -> str:
    if len(cards) > _NAMED_AT_MOST:
        return say_count(len(cards), noun)
    return f"the {say_list(map(say_card, cards))}"
