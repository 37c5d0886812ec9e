"""What each thing that the user does on the Analyze page makes of the sheet."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from analyzer.model.cards import Card, Meld, cards_in, in_order, without
from analyzer.model.errors import InputError, quote
from analyzer.model.grouping import group_taps
from analyzer.model.melds import is_meld
from analyzer.model.notation.reading import (
    format_cards,
    format_table,
    parse_card,
    parse_cards,
    parse_table,
)
from analyzer.model.position import check_copies, default_game
from analyzer.model.rules import Rules
from analyzer.puzzles.links import format_house
from analyzer.web.analyze.sheet import LINK_KEYS, Sheet

Action = Mapping[str, Any]  # from the browser, so its values are unchecked
_DEPEND_ON_THE_DECK = ("suits", "ranks", "hand_size")


def edited(sheet: Sheet, action: Action) -> Sheet:
    """Raises `InputError` for an action that makes no sense on this sheet."""
    value = str(action.get("value", ""))
    match action["do"]:
        case "tap":
            return tapped(sheet, parse_card(value, sheet.game()), action.get("to"))
        case "remove":
            return _removed(sheet, parse_card(value, sheet.game()), action.get("from"))
        case "game" if "house" in action:
            return sheet.changed(rules=value, house=str(action["house"]))
        case "game":
            return with_game(sheet, value)
        case "set" if action.get("field") in ("table", "hand"):
            return _with_fitting_game(sheet.changed(**{action["field"]: value}))
        case "set" if action.get("field") in LINK_KEYS:
            return sheet.changed(**{action["field"]: value})
        case "pin":
            return _pinned(sheet, parse_card(value, sheet.game()), action.get("from"))
        case "leave":
            return _left_alone(sheet, parse_cards(value, sheet.game()), bool(action.get("alone")))
        case "clear":
            return sheet.changed(rules=sheet.game().name, table="", hand="", others="")
    raise InputError(f"unknown action {quote(action['do'])}")


def tapped(sheet: Sheet, card: Card, to: object) -> Sheet:
    """`to` is "hand", "table" to go on there, "meld" to start one, or a meld's index."""
    rules, (entries, hand, _) = sheet.game(), sheet.typed()
    check_copies([other for other in (*cards_in(entries), *hand, card) if other == card], rules)
    table, (start, end) = list(entries), sheet.tapping
    if to == "hand":
        hand = (*hand, card)
    else:
        if isinstance(to, int) and 0 <= to < len(table):
            start, end = to, to + 1
        elif to == "meld" or start == end:
            is_begun = to != "meld" and bool(table) and not is_meld(table[-1], rules)
            start, end = len(table) - is_begun, len(table)
        table[start:end] = groups = group_taps([*cards_in(table[start:end]), card], rules)
        end = start + len(groups)
    sheet = sheet.changed(rules=rules.name, table=format_table(table), hand=format_cards(hand))
    return replace(sheet, tapping=(start, end), by_tap=True)


def _removed(sheet: Sheet, card: Card, place: object) -> Sheet:
    table, hand, _ = sheet.typed()
    holders = [at for at, meld in enumerate(table) if card in meld]
    if place == "hand" or not holders:
        hand = without(hand, [card] * (place == "hand"))
        return sheet.changed(table=format_table(table), hand=format_cards(hand))
    # An earlier removal may have shifted the melds since this one was tapped.
    at = min(holders, key=lambda at: abs(at - place) if isinstance(place, int) else 0)
    rest = without(table[at], [card])
    table = (*table[:at], *([rest] if rest else []), *table[at + 1 :])
    sheet = sheet.changed(table=format_table(table), hand=format_cards(hand))
    return replace(sheet, tapping=(at, at + bool(rest)))


def with_game(sheet: Sheet, name: str) -> Sheet:
    """House rules go along where they can."""
    house = {k: v for k, v in sheet.game().house.items() if k not in _DEPEND_ON_THE_DECK}
    rules = Rules.preset(name)
    with suppress(InputError):
        rules = rules.with_house(house)
    return with_rules(sheet, rules)


def with_rules(sheet: Sheet, rules: Rules) -> Sheet:
    return sheet.changed(rules=rules.name, house=format_house(rules.house))


def _with_fitting_game(sheet: Sheet) -> Sheet:
    """Typing only tiles while a card game is chosen, or the other way round, changes the game."""
    try:
        sheet.typed()
    except InputError:
        with suppress(InputError):
            other = with_game(sheet, default_game(sheet.table, sheet.hand))
            if other.typed() and other.game().pieces != sheet.game().pieces:
                return other
    return sheet


def _pinned(sheet: Sheet, card: Card, was: object) -> Sheet:
    """A tap takes one copy from free to kept, to must-play, and to free again."""
    rules, hand = sheet.game(), sheet.typed().hand
    keep, play = (parse_cards(text, rules, among=hand) for text in (sheet.keep, sheet.play))
    if was == "keep":
        keep, play = without(keep, [card]), (*play, card)
    elif was == "play":
        play = without(play, [card])
    else:
        keep = (*keep, card)
    return sheet.changed(keep=format_cards(keep), play=format_cards(play))


def _left_alone(sheet: Sheet, meld: Meld, on: bool) -> Sheet:
    melds = list(parse_table(sheet.leave, sheet.game()))
    same = [other for other in melds if in_order(other) == in_order(meld)]
    if on:
        melds.append(meld)
    elif same:
        melds.remove(same[0])
    return sheet.changed(leave=format_table(melds))
