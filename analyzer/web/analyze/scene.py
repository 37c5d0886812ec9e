"""What the browser is told about a sheet. The shapes are in static/analyze/types.js."""

from contextlib import suppress
from typing import Any

from analyzer.api.photos import UPLOAD_BYTES
from analyzer.explain.alternatives import keeps_jokers, say_size
from analyzer.explain.idea import idea_of
from analyzer.explain.question import Question
from analyzer.explain.steps import steps_of
from analyzer.game.draft import Layout
from analyzer.model.cards import Meld, cards_in, in_order
from analyzer.model.errors import InputError
from analyzer.model.jokers import is_locked, stands_for
from analyzer.model.melds import arrange, is_meld
from analyzer.model.notation.reading import format_table
from analyzer.model.referee import meld_fault
from analyzer.model.rules import PRESETS, Rules
from analyzer.puzzles.links import format_house
from analyzer.rooms.jokers import jokers_on
from analyzer.solver.play import Play
from analyzer.web.analyze.history import History
from analyzer.web.analyze.sheet import Sheet
from analyzer.web.board.scene import as_json
from analyzer.web.rules.saved import name_of, saved_sets
from analyzer.web.text import sentence

Json = dict[str, Any]


def entry_scene(history: History) -> Json:
    sheet, rules = history.sheet, history.sheet.game()
    name = name_of(rules, saved := saved_sets())
    return {
        "history": history.name,
        "past": history.packed(),
        "version": sheet.version,
        "client": history.client,
        "done": history.done,
        "notice": history.notice and sentence(history.notice),
        "canUndo": bool(history.earlier),
        "canTakeBack": bool(history.earlier) and sheet.by_tap,
        "game": rules.name,
        "games": [_choice(game.title, game, False) for game in PRESETS.values()]
        + [_choice(name, game, True) for name, game in saved.items()],
        "chosen": list(saved).index(name) + len(PRESETS)
        if name
        else list(PRESETS).index(rules.name),
        "house": format_house(rules.house),
        "uploadBytes": UPLOAD_BYTES,
        "noun": rules.noun,
        "suits": [rules.faces[s * rules.ranks : (s + 1) * rules.ranks] for s in range(rules.suits)],
        "copies": rules.copies,
        "joker": rules.joker,
        "jokers": rules.jokers,
        "hasOpening": rules.opening_points > 0,
        "typed": {"table": sheet.table, "hand": sheet.hand},
        "entered": _entered(sheet, rules),
    }


def _choice(title: str, rules: Rules, is_saved: bool) -> Json:
    """A game keeps the sheet's house rules, and a saved set brings its own."""
    action = {"do": "game", "value": rules.name}
    return {
        "title": title,
        "action": action | ({"house": format_house(rules.house)} if is_saved else {}),
    }


def _entered(sheet: Sheet, rules: Rules) -> Json | None:
    """None if the text cannot be shown as cards."""
    with suppress(InputError):
        table, hand, _ = sheet.typed()
        if len(cards_in(table)) + len(hand) <= 2 * len(rules.deck):
            last = sheet.tapping[1] - 1 if sheet.tapping[0] < sheet.tapping[1] else None
            melds = [_meld(meld, rules, at == last) for at, meld in enumerate(table)]
            return {"table": melds, "hand": hand, "last": last}
    return None


def _meld(cards: Meld, rules: Rules, is_being_tapped: bool) -> Json:
    is_begun = is_being_tapped and len(cards) < rules.min_meld  # no mistake yet
    fault = None if is_begun else meld_fault(cards, rules)
    cards = arrange(cards, rules)
    is_bound = rules.binds_jokers and is_meld(cards, rules)
    return {
        "cards": cards,
        "fault": fault and sentence(fault),
        "locked": is_bound and is_locked(cards, rules),
        "standsFor": {str(at): can for at, can in stands_for(cards, rules).items()}
        if is_bound
        else {},
    }


def question_scene(question: Question) -> Json:
    position = question.position
    pins = [(card, "keep") for card in question.keep] + [(card, "play") for card in question.play]
    hand, leave, melds = [], [in_order(meld) for meld in question.leave], []
    for card in position.hand:
        pin = next((pin for pin in pins if pin[0] == card), None)
        hand.append({"card": card, "pin": pins.pop(pins.index(pin))[1] if pin else ""})
    for meld in position.table:
        melds.append({"cards": meld, "alone": (alone := in_order(meld) in leave)})
        if alone:
            leave.remove(in_order(meld))
    return {
        "objective": question.objective,
        "opened": position.opened,
        "hand": hand,
        "melds": melds,
    }


def play_scene(play: Play, objective: str, label: str = "") -> Json:
    """Cards go by number, as in the steps: those of the table, then those of the hand."""
    position, steps = play.position, steps_of(play)
    cards = [*cards_in(position.entries), *position.hand]
    numbers = iter(range(len(cards)))
    home = tuple(tuple(next(numbers) for _ in entry) for entry in position.entries)

    def frame(layout: Layout) -> Json:
        jokers = jokers_on(cards, home, layout := tuple(filter(None, layout)), position.rules)
        return {"layout": layout, "jokers": list(map(as_json, jokers))}

    return {
        "label": label or "Keeps the jokers" * keeps_jokers(play),
        "size": say_size(play, objective) + ", and you go out" * play.goes_out,
        "idea": idea_of(play),
        "played": play.played,
        "left": play.hand,
        "table": format_table(play.table),
        "cards": cards,
        "start": frame(home),
        "held": list(numbers),
        "steps": [frame(step.layout) | {"text": step.text, "moved": step.moved} for step in steps],
    }
