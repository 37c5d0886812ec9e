"""How to play, as a few illustrated slides made from the rules."""

from analyzer.model.cards import Meld, card_of, cards_in, without
from analyzer.model.melds import is_meld, meld_points, run_from
from analyzer.model.notation.speech import say_card, say_count
from analyzer.model.rules import Rules
from analyzer.web.assets import component
from analyzer.web.board.mailbox import Json
from analyzer.web.rules.words import describe


def show_tutorial(rules: Rules) -> None:
    draw = component(
        "room/tutorial.js", "common/faces.css", "common/controls.css", "room/slides.css"
    )
    draw(key="tutorial", data={"title": rules.title, "slides": slides(rules)})


def slides(rules: Rules) -> list[Json]:
    deck = [_goal(rules), _melds(rules), _rearranging(rules)]
    if rules.opening_points:
        deck.append(_opening(rules))
    if rules.jokers:
        deck.append(_jokers(rules))
    deck += [_drawing(rules), _moving(rules)]
    if rules.house:
        deck.append(_slide("House rules in this game", ". ".join(describe(rules)) + "."))
    return deck


def _slide(title: str, text: str, *pictures: Json) -> Json:
    return {"title": title, "text": text, "pictures": pictures}


def _picture(label: str, *melds: Meld, mark: Meld = (), wrong: bool = False) -> Json:
    return {"label": label, "melds": melds, "mark": mark, "wrong": wrong}


def _set(rules: Rules, rank: int, *suits: int) -> Meld:
    """Like `_run`, it keeps within the house's deck."""
    return tuple(card_of(rules.pieces, s % rules.suits, min(rank, rules.ranks)) for s in suits)


def _run(rules: Rules, suit: int, start: int, length: int) -> Meld:
    start = max(min(start, rules.ranks - length + 1), 1)
    return run_from(suit % rules.suits, start, length, rules)


def _smallest_set(rules: Rules, rank: int) -> Meld:
    return _set(rules, rank, *range(rules.min_meld))


def _are_melds(rules: Rules, *melds: Meld) -> bool:
    return all(is_meld(meld, rules) for meld in melds) and not without(cards_in(melds), rules.deck)


def _goal(rules: Rules) -> Json:
    match = f" The best total after {rules.rounds} rounds wins the match." * (rules.rounds > 1)
    examples = {"A run": _run(rules, 2, 4, rules.min_meld + 1), "A set": _smallest_set(rules, 12)}
    return _slide(
        "Be first to empty your hand",
        f"You start with {say_count(rules.hand_size, rules.noun)}. Lay them on the table in runs "
        f"and sets. The winner scores what the others still hold.{match}",
        *(_picture(label, meld) for label, meld in examples.items() if _are_melds(rules, meld)),
    )


def _melds(rules: Rules) -> Json:
    suit, rank = ("suit", "rank") if rules.pieces == "cards" else ("colour", "number")
    suits = f"each of a different {suit}" if rules.distinct_suits else f"of any {suit}s"
    least, most, top = rules.min_meld, rules.suits, rules.ranks
    sizes = f"{least} {'or' if most == least + 1 else 'to'} {most}" if most > least else least
    sets = f"A set is {sizes} of one {rank}, {suits}." if most >= least else "There are no sets."
    pictures = []
    for cards in (
        _set(rules, 8, 2, *range(2, least + 1)),
        run_from(0, max(top - least + 2, 1), least, rules),
        run_from(1, top, least, rules),
    ):
        legal = is_meld(cards, rules)
        if not without(cards, rules.deck):
            pictures.append(_picture("Allowed" if legal else "Not allowed", cards, wrong=not legal))
    return _slide(
        "Runs and sets", f"A run is {least} or more in a row, of one {suit}. {sets}", *pictures
    )


def _rearranging(rules: Rules) -> Json:
    size = rules.min_meld
    run = _run(rules, 2, 4, 2 * size - 1)
    twin, halves = run[size - 1 : size], (run[:size], run[size - 1 :])
    pictures = [
        _picture("On the table", run),
        _picture("You hold", twin, mark=twin),
        _picture("Split the run", *halves, mark=twin),
    ]
    cap = f" You may play at most {rules.max_play} in a turn." * bool(rules.max_play)
    return _slide(
        "The table is everyone's",
        "Add to any meld, split it or take it apart. When your turn ends, every "
        f"{rules.noun} on the table must be in a run or a set, and at least one must be new.{cap}",
        *(pictures if _are_melds(rules, run) and _are_melds(rules, *halves) else ()),
    )


def _opening(rules: Rules) -> Json:
    needed, pictures = rules.opening_points, []
    for meld in (_run(rules, 1, 3, rules.min_meld), _smallest_set(rules, 10)):
        if _are_melds(rules, meld):
            few = (points := meld_points(meld, rules)) < needed
            pictures.append(
                _picture(f"{points}: {'too few' if few else 'enough'}", meld, wrong=few)
            )
    when = (
        "After that, even in this turn"
        if rules.manipulate_after_opening
        else "From your next turn on"
    )
    return _slide(
        f"Open with {say_count(needed, 'point')}",
        "Your first play is new melds from your own hand, whose numbers add up to "
        f"{needed} or more. {when}, the whole table is yours to use.",
        *pictures,
    )


def _jokers(rules: Rules) -> Json:
    first, middle, *rest = _run(rules, 3, 7, max(rules.min_meld, 3))
    meld, source = (first, rules.joker, *rest), " from your hand" * (rules.replace_from == "hand")
    replaced = f"replace it with the {rules.noun} that it stands for{source}"
    moves = {
        "free": "You may move one that is on the table and give it a new meaning",
        "replace": f"To give one on the table a new meaning, first {replaced}",
        "locked": f"A meld with one may grow, but stays together until you {replaced}",
    }[rules.joker_moves]
    return _slide(
        "Jokers",
        f"A joker stands for any {rules.noun}. {moves}. It never goes back to a hand. "
        f"Left in your hand, it costs {rules.joker_value}.",
        *([_picture(f"Here it is {say_card(middle)}", meld)] if _are_melds(rules, meld) else ()),
    )


def _drawing(rules: Rules) -> Json:
    if rules.draw == "until_playable":
        text = f"Draw one {rules.noun} at a time until you can play."
    else:
        text = f"If you do not play, draw one {rules.noun}, and your turn ends."
    text += " You may not draw while you have a play." if rules.must_play else " You may hold back."
    return _slide(
        "No play? Draw",
        f"{text} With the stock empty, you pass. If everyone passes, the lowest hand wins.",
        {"label": "The stock", "backs": rules.pieces},
    )


def _moving(rules: Rules) -> Json:
    run = _run(rules, 3, 4, rules.min_meld + 1)
    pictures = [_picture("Tap this", run[-1:], mark=run[-1:]), _picture("then this", run[:-1])]
    return _slide(
        f"Moving {rules.pieces}",
        f"Drag a {rules.noun}, or tap some and then tap a meld or the open felt. Melds put "
        "themselves in order. Nothing counts until End turn, so try things. Stuck? Ask for a hint.",
        *(pictures if _are_melds(rules, run) else ()),
    )
