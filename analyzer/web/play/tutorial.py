"""How to play, as a few illustrated slides made from the rules."""

from typing import Any

from analyzer.game.rule_words import house_sentences
from analyzer.language import capitalized, say, say_n, sentences, translate_all
from analyzer.model.cards import Card, Meld, Table, cards_in, without
from analyzer.model.melds import is_meld
from analyzer.model.notation.speech import say_card, say_piece, say_pieces, say_points
from analyzer.model.opening import is_opening, opening_worth
from analyzer.model.rules import Rules
from analyzer.model.runs import run_from
from analyzer.puzzles.examples import a_run, a_set, an_opening, fit, tries_with
from analyzer.puzzles.teaching import (
    drawing_rule,
    joker_rule,
    opening_rule,
    opening_title,
    run_rule,
    set_rule,
    special_joker_rule,
)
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
    if rules.has_opening:
        deck.append(_opening(rules))
    if rules.jokers:
        deck.append(_jokers(rules))
    deck += [_special_joker(rules, joker) for joker in dict.fromkeys(rules.special_jokers)]
    deck += [_drawing(rules), _moving(rules)]
    if rules.house:
        deck.append(_slide(say("House rules in this game"), house_sentences(rules)))
    return deck


def _slide(title: str, text: str, *pictures: Json) -> Json:
    return {"title": title, "text": text, "pictures": pictures}


def _picture(label: str, *melds: Meld, mark: Meld = (), wrong: bool = False) -> Json:
    return {"label": label, "melds": melds, "mark": mark, "wrong": wrong}


def _goal(rules: Rules) -> Json:
    match = say_n(
        "The best total after {count} round wins the match.",
        "The best total after {count} rounds wins the match.",
        rules.rounds,
    )
    if rules.match_points:
        points = say_points(rules.match_points)
        match = say("Rounds go on until someone has {points}, and wins the match.", points=points)
    examples = (
        (say("A run"), a_run(rules, 2, 4, rules.min_meld + 1)),
        (say("A set"), a_set(rules, 12)),
    )
    goal = say(
        "You start with {cards}. Lay them on the table in runs and sets. "
        "The winner scores what the others still hold.",
        cards=say_pieces(rules.pieces, rules.hand_size),
    )
    return _slide(
        say("Be first to empty your hand"),
        sentences(goal, match if rules.is_match else ""),
        *(_picture(label, meld) for label, meld in examples if fit(rules, meld)),
    )


def _judged(rules: Rules, *tries: Meld) -> list[Json]:
    """A picture of each that the deck has, with whether it is a meld."""
    return [
        _picture(say("Allowed"), cards)
        if is_meld(cards, rules)
        else _picture(say("Not allowed"), cards, wrong=True)
        for cards in tries
        if not without(cards, rules.deck)
    ]


def _melds(rules: Rules) -> Json:
    least, top = rules.min_meld, rules.ranks
    pictures = _judged(
        rules,
        a_set(rules, 8, 2, *range(2, least + 1)),
        run_from(0, max(top - least + 2, 1), least, rules),
        run_from(1, 1 if rules.ace == "high" else top, least, rules),
    )
    text = sentences(run_rule(rules), set_rule(rules), say("Both are called melds."))
    return _slide(say("Runs and sets"), text, *pictures)


def _rearranging(rules: Rules) -> Json:
    size = rules.min_meld
    run = a_run(rules, 2, 4, 2 * size - 1)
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
        *(pictures if fit(rules, run) and fit(rules, *halves) else ()),
    )


def _opening(rules: Rules) -> Json:
    good, low = an_opening(rules), (a_run(rules, 1, 3, rules.min_meld),)
    tries: list[Table] = [low, (a_set(rules, 10),)] if rules.opening_run else [low]
    if good and not rules.opening_jokers:
        tries.append(((*good[0][:-1], rules.joker), *good[1:]))
    pictures = [
        _picture(_why_no_opening(rules, melds), *melds, wrong=True)
        for melds in tries
        if fit(rules, *melds) and not is_opening(melds, rules)
    ]
    if good:
        enough = say("{points}: enough", points=opening_worth(good, rules))
        pictures.append(_picture(enough if rules.opening_points else say("Allowed"), *good))
    return _slide(opening_title(rules), opening_rule(rules), *pictures)


def _why_no_opening(rules: Rules, melds: Table) -> str:
    if rules.joker in cards_in(melds):
        return say("Not with a joker")
    points = opening_worth(melds, rules)
    return say("Not a run") if points is None else say("{points}: too few", points=points)


def _jokers(rules: Rules) -> Json:
    first, middle, *rest = a_run(rules, 3, 7, max(rules.min_meld, 3))
    meld = first, rules.joker, *rest
    cost = say(
        "A joker never goes back to a hand. Left in yours, it costs {points}.",
        points=rules.joker_value,
    )
    picture = _picture(say("Here it is {card}", card=say_card(middle)), meld)
    text = sentences(joker_rule(rules), cost)
    return _slide(say("Jokers"), text, *([picture] if fit(rules, meld) else ()))


def _special_joker(rules: Rules, joker: Card) -> Json:
    pictures = _judged(rules, *tries_with(joker, rules))
    return _slide(capitalized(say_card(joker)), special_joker_rule(joker), *pictures)


def _drawing(rules: Rules) -> Json:
    pool = {"label": say("The pool, to draw from"), "backs": rules.pieces}
    return _slide(say("No play? Draw"), drawing_rule(rules), pool)


def _moving(rules: Rules) -> Json:
    run = a_run(rules, 3, 4, rules.min_meld + 1)
    pictures = (
        _picture(say("Tap this"), run[-1:], mark=run[-1:]),
        _picture(say("then this"), run[:-1]),
    )
    text = say(
        "Drag a {piece}, or tap some and then tap a meld or the empty table. Melds put themselves "
        "in order. Nothing counts until End turn, so try things. Stuck? Ask for a hint.",
        piece=say_piece(rules.pieces),
    )
    title = say("Moving {pieces}", pieces=say_pieces(rules.pieces))
    return _slide(title, text, *(pictures if fit(rules, run) else ()))
