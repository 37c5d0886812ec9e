"""How to play, as a few illustrated slides made from the rules."""

from typing import Any

from analyzer.game.rule_words import house_sentences
from analyzer.language import say, say_n, sentences, translate_all
from analyzer.model.cards import Meld, card_of, cards_in, without
from analyzer.model.melds import is_meld, meld_points, run_from
from analyzer.model.notation.speech import say_card, say_piece, say_pieces
from analyzer.model.rules import Rules
from analyzer.web.assets import component
from analyzer.web.text import page_language

Json = dict[str, Any]


def show_tutorial(rules: Rules) -> None:
    draw = component(
        "room/tutorial.js", "common/faces.css", "common/controls.css", "room/slides.css"
    )
    data = {"title": rules.title, "slides": slides(rules)}
    draw(key="tutorial", data=translate_all(data, page_language()))


def slides(rules: Rules) -> list[Json]:
    deck = [_goal(rules), _melds(rules), _rearranging(rules)]
    if rules.opening_points:
        deck.append(_opening(rules))
    if rules.jokers:
        deck.append(_jokers(rules))
    deck += [_drawing(rules), _moving(rules)]
    if rules.house:
        deck.append(_slide(say("House rules in this game"), house_sentences(rules)))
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
    match = say_n(
        "The best total after {count} round wins the match.",
        "The best total after {count} rounds wins the match.",
        rules.rounds,
    )
    examples = (
        (say("A run"), _run(rules, 2, 4, rules.min_meld + 1)),
        (say("A set"), _smallest_set(rules, 12)),
    )
    goal = say(
        "You start with {cards}. Lay them on the table in runs and sets. "
        "The winner scores what the others still hold.",
        cards=say_pieces(rules.pieces, rules.hand_size),
    )
    return _slide(
        say("Be first to empty your hand"),
        sentences(goal, match if rules.rounds > 1 else ""),
        *(_picture(label, meld) for label, meld in examples if _are_melds(rules, meld)),
    )


def _melds(rules: Rules) -> Json:
    least, top, pictures = rules.min_meld, rules.ranks, []
    for cards in (
        _set(rules, 8, 2, *range(2, least + 1)),
        run_from(0, max(top - least + 2, 1), least, rules),
        run_from(1, top, least, rules),
    ):
        legal = is_meld(cards, rules)
        if not without(cards, rules.deck):
            label = say("Allowed") if legal else say("Not allowed")
            pictures.append(_picture(label, cards, wrong=not legal))
    runs = say("A run is {least} or more in a row, of one colour.", least=least)
    if rules.pieces == "cards":
        runs = say("A run is {least} or more in a row, of one suit.", least=least)
    return _slide(say("Runs and sets"), sentences(runs, _sets(rules)), *pictures)


def _sets(rules: Rules) -> str:
    least, most = rules.min_meld, rules.suits
    if most < least:
        return say("There are no sets.")
    size: object = least if most == least else say("{least} to {most}", least=least, most=most)
    if most == least + 1:
        size = say("{least} or {most}", least=least, most=most)
    if rules.pieces == "cards":
        if rules.distinct_suits:
            return say("A set is {size} of one rank, each of a different suit.", size=size)
        return say("A set is {size} of one rank, of any suits.", size=size)
    if rules.distinct_suits:
        return say("A set is {size} of one number, each of a different colour.", size=size)
    return say("A set is {size} of one number, of any colours.", size=size)


def _rearranging(rules: Rules) -> Json:
    size = rules.min_meld
    run = _run(rules, 2, 4, 2 * size - 1)
    twin, halves = run[size - 1 : size], (run[:size], run[size - 1 :])
    pictures = [
        _picture(say("On the table"), run),
        _picture(say("You hold"), twin, mark=twin),
        _picture(say("Split the run"), *halves, mark=twin),
    ]
    text = say(
        "Add to any meld, split it or take it apart. When your turn ends, every "
        "{piece} on the table must be in a run or a set, and at least one must be new.",
        piece=say_piece(rules.pieces),
    )
    cap = say("You may play at most {most} in a turn.", most=rules.max_play)
    return _slide(
        say("The table is everyone's"),
        sentences(text, cap if rules.max_play else ""),
        *(pictures if _are_melds(rules, run) and _are_melds(rules, *halves) else ()),
    )


def _opening(rules: Rules) -> Json:
    needed, pictures = rules.opening_points, []
    for meld in (_run(rules, 1, 3, rules.min_meld), _smallest_set(rules, 10)):
        if _are_melds(rules, meld):
            few = (points := meld_points(meld, rules)) < needed
            label = (
                say("{points}: too few", points=points)
                if few
                else say("{points}: enough", points=points)
            )
            pictures.append(_picture(label, meld, wrong=few))
    first = say(
        "Your first play is new melds from your own hand, "
        "whose numbers add up to {needed} or more.",
        needed=needed,
    )
    then = say("From your next turn on, the whole table is yours to use.")
    if rules.manipulate_after_opening:
        then = say("After that, even in this turn, the whole table is yours to use.")
    title = say_n("Open with {count} point", "Open with {count} points", needed)
    return _slide(title, sentences(first, then), *pictures)


def _jokers(rules: Rules) -> Json:
    first, middle, *rest = _run(rules, 3, 7, max(rules.min_meld, 3))
    meld, piece = (first, rules.joker, *rest), say_piece(rules.pieces)
    moves = {
        "free": say("You may move one that is on the table and give it a new meaning."),
        "replace": say(
            "To give one on the table a new meaning, "
            "first replace it with the {piece} that it stands for.",
            piece=piece,
        ),
        "locked": say(
            "A meld with one may grow, but stays together "
            "until you replace it with the {piece} that it stands for.",
            piece=piece,
        ),
    }[rules.joker_moves]
    from_hand = rules.binds_jokers and rules.replace_from == "hand"
    text = sentences(
        say("A joker stands for any {piece}.", piece=piece),
        moves,
        say("That {piece} must come from your hand.", piece=piece) if from_hand else "",
        say(
            "A joker never goes back to a hand. Left in yours, it costs {points}.",
            points=rules.joker_value,
        ),
    )
    picture = _picture(say("Here it is {card}", card=say_card(middle)), meld)
    return _slide(say("Jokers"), text, *([picture] if _are_melds(rules, meld) else ()))


def _drawing(rules: Rules) -> Json:
    piece = say_piece(rules.pieces)
    draws = say("If you do not play, draw one {piece}, and your turn ends.", piece=piece)
    if rules.draw == "until_playable":
        draws = say("Draw one {piece} at a time until you can play.", piece=piece)
    text = sentences(
        draws,
        say("You may not draw while you have a play.")
        if rules.must_play
        else say("You may hold back."),
        say("With the stock empty, you pass. If everyone passes, the lowest hand wins."),
    )
    return _slide(say("No play? Draw"), text, {"label": say("The stock"), "backs": rules.pieces})


def _moving(rules: Rules) -> Json:
    run = _run(rules, 3, 4, rules.min_meld + 1)
    pictures = (
        _picture(say("Tap this"), run[-1:], mark=run[-1:]),
        _picture(say("then this"), run[:-1]),
    )
    text = say(
        "Drag a {piece}, or tap some and then tap a meld or the open felt. Melds put themselves "
        "in order. Nothing counts until End turn, so try things. Stuck? Ask for a hint.",
        piece=say_piece(rules.pieces),
    )
    title = say("Moving {pieces}", pieces=say_pieces(rules.pieces))
    return _slide(title, text, *(pictures if _are_melds(rules, run) else ()))
