"""Why a turn is advised, in facts of the position that a player can check."""

from analyzer.game.view import View
from analyzer.language import Message, say, say_n
from analyzer.model.cards import Meld, without
from analyzer.model.notation.speech import say_piece, say_pieces, say_points, say_some
from analyzer.players.expert.ranking import Option, Ranking

_NAMED_AT_MOST = 4  # cards in a sentence; more are counted
_FEW = 4  # cards in a hand that may go out soon
_COSTLY_CHANCE, _COSTLY_POINTS = 0.1, 25  # what the most cards must cost, to be warned against


def percent(chance: float) -> int:
    """Only what is certain is 0 or 100."""
    return round(100 * chance) if chance in (0, 1) else min(max(round(100 * chance), 1), 99)


def say_few(cards: Meld) -> Message:
    """A few cards by name, and more by their number."""
    return (
        say_some(cards) if len(cards) <= _NAMED_AT_MOST else say_pieces(cards[0].pieces, len(cards))
    )


def say_turn(view: View, cards: Meld, like: Meld = ()) -> Message:
    """The name of a turn that gives no card away: "drawing", "playing 3 tiles"."""
    if cards and len(cards) == len(like):
        return say("another play of that size")
    if cards:
        return say("playing {pieces}", pieces=say_pieces(view.rules.pieces, len(cards)))
    return say("drawing") if view.stock_size else say("passing")


def reason_for(view: View, ranking: Ranking, most: Meld, is_pinned: bool = False) -> Message:
    """For the first of the ranking, in one sentence. `most` is the largest play."""
    cards = ranking.options[0].cards
    kept = without(most, cards) if len(cards) < len(most) else ()
    because = why(view, ranking, most, is_pinned)
    if cards and kept:
        return say(
            "Play {cards}, and keep {kept}: {because}.",
            cards=say_few(cards),
            kept=say_few(kept),
            because=because,
        )
    if cards:
        return say("Play {cards}: {because}.", cards=say_few(cards), because=because)
    if view.stock_size and kept:
        return say("Draw, and keep {kept}: {because}.", kept=say_few(kept), because=because)
    if kept:
        return say("Pass, and keep {kept}: {because}.", kept=say_few(kept), because=because)
    if view.stock_size:
        return say("Draw: {because}.", because=because)
    return say("Pass: {because}.", because=because)


def why(view: View, ranking: Ranking, most: Meld, is_pinned: bool = False) -> Message:
    """A clause on why the first of the ranking is better than the rest."""
    best, *others = ranking.options
    if len(best.cards) == len(view.hand):
        return say("that wins the round")
    if not most:
        return say("no play meets your conditions") if is_pinned else say("there is no play")
    if best.is_proved:
        return say(
            "no {piece} is hidden now, and this wins whatever your opponent does",
            piece=say_piece(view.rules.pieces),
        )
    likeliest = max(others, key=lambda option: option.value.win_chance, default=best)
    if percent(likeliest.value.win_chance) > percent(best.value.win_chance):
        return say(
            "{other} wins more often, but is worth about {points} less on average",
            other=say_turn(view, likeliest.cards, like=best.cards),
            points=say_points(max(round(best.value.points - likeliest.value.points), 1)),
        )
    if len(best.cards) < len(most):
        return _why_hold_back(view, ranking, most, is_pinned)
    return _why_play(view, best.cards)


def _why_hold_back(view: View, ranking: Ranking, most: Meld, is_pinned: bool) -> Message:
    best, pieces = ranking.options[0], view.rules.pieces
    laid, more = say_pieces(pieces, len(best.cards)), say_pieces(pieces, len(most))
    largest = max(ranking.options, key=lambda option: len(option.cards))
    if not view.stock_size and len(view.hand_sizes) == 2 and largest.value.win_chance == 0:
        return say("playing {pieces} would let your opponent go out", pieces=more)
    if not best.cards and view.passes + 1 == len(view.hand_sizes):
        return say(
            "that ends the round, and the lowest hand wins; yours has {points}",
            points=say_points(view.rules.hand_value(view.hand)),
        )
    if best.cards and view.position.must_open:
        return say(
            "opening lets you use the table, and this gives away {few} instead of {many}",
            few=laid,
            many=more,
        )
    if best.cards and view.stock_size and not view.rules.must_play:
        return say(
            "it saves you a draw, and gives away {few} instead of {many}", few=laid, many=more
        )
    if best.cards or is_pinned or not (ranking.stuck and view.stock_size):
        return say(
            "the next player has {held}, and could build on the {many} that you can play",
            held=say_pieces(pieces, view.hand_sizes[(view.seat + 1) % len(view.hand_sizes)]),
            many=more,
        )
    if ranking.outs and not view.position.must_open:
        return say_n(
            "you cannot go out while {stuck} has no place, and {outs} of the {unseen} that you "
            "cannot see would help",
            "you cannot go out while {stuck} have no place, and {outs} of the {unseen} that you "
            "cannot see would help",
            ranking.stuck,
            stuck=say_pieces(pieces, ranking.stuck),
            outs=ranking.outs,
            unseen=len(view.position.unseen),
        )
    return say_n(
        "you cannot go out while {stuck} has no place, and others could use what you lay down",
        "you cannot go out while {stuck} have no place, and others could use what you lay down",
        ranking.stuck,
        stuck=say_pieces(pieces, ranking.stuck),
    )


def _why_play(view: View, cards: Meld) -> Message:
    rules, seats = view.rules, len(view.hand_sizes)
    sizes = [view.hand_sizes[(view.seat + step) % seats] for step in range(1, seats)]
    left = without(view.hand, cards)
    points = {
        "after": say_points(rules.hand_value(left)),
        "now": rules.hand_value(view.hand),
        "held": say_pieces(rules.pieces, min(sizes)),
    }
    if min(sizes) <= _FEW and min(sizes) == sizes[0]:
        return say(
            "the next player has {held}, and this leaves you {after} instead of {now}", **points
        )
    if min(sizes) <= _FEW:
        return say(
            "another player has {held}, and this leaves you {after} instead of {now}", **points
        )
    if not view.stock_size:
        return say(
            "nothing is left to draw, and this leaves you {after} instead of {now}", **points
        )
    if view.position.must_open:
        return say(
            "opening lets you use the table, and leaves you {left}",
            left=say_pieces(rules.pieces, len(left)),
        )
    if rules.max_play and len(view.hand) > rules.max_play:
        return say(
            "a turn may play only {cap}, so your {held} cannot go down at once",
            cap=rules.max_play,
            held=say_pieces(rules.pieces, len(view.hand)),
        )
    return say(
        "that leaves you {left}, and the next player has {held}",
        left=say_pieces(rules.pieces, len(left)),
        held=sizes[0],
    )


def warning_against(most: Option, best: Option, view: View) -> str:
    """One line that names no card, if the largest play costs a lot; else nothing."""
    if most.value.worth >= best.value.worth:
        return ""
    other = say_turn(view, best.cards, like=most.cards)
    if best.value.win_chance - most.value.win_chance >= _COSTLY_CHANCE:
        return say(
            "Your chance to win would be {chance}%, against {better}% by {other}.",
            chance=percent(most.value.win_chance),
            other=other,
            better=percent(best.value.win_chance),
        )
    if (points := round(best.value.points - most.value.points)) >= _COSTLY_POINTS:
        return say(
            "On average that scores about {points} less than {other}.",
            points=say_points(points),
            other=other,
        )
    return ""


def say_rough() -> str:
    """For figures that were made while the sweep was compiling."""
    return say(
        "These win chances are rough, because the program is still setting itself up. "
        "Ask again in a minute for better ones."
    )
