"""What a puzzle is about, found from its solution."""

from collections.abc import Iterator

from analyzer.explain.steps import steps_of
from analyzer.language import say
from analyzer.model.cards import Card, cards_in
from analyzer.model.errors import unknown
from analyzer.model.melds import read_meld
from analyzer.model.referee import new_melds
from analyzer.model.values import read_key
from analyzer.solver.play import Play

# The codes are in files, links and the database.
THEME_NAMES = {
    "split a run": say("Split a run"),
    "borrow from a set": say("Borrow from a set"),
    "free a joker": say("Free a joker"),
    "runs into sets": say("Runs into sets"),
    "round the corner": say("Round the corner"),
    "open": say("Opening"),
    "go out": say("Go out"),
    "no play": say("Is there a play?"),
    "safe turn": say("Safe turn"),
    "double joker": say("Double joker"),
    "change joker": say("Colour-change joker"),
    "mirror joker": say("Mirror joker"),
}
THEMES = tuple(THEME_NAMES)


def read_theme(written: object) -> str:
    if (theme := read_key(written).replace("_", " ")) not in THEMES:
        raise unknown(say("theme"), written, THEMES)
    return theme


def themes_of(best: Play) -> tuple[str, ...]:
    """All but "safe turn", which needs the next player's hand."""
    if not best.played:
        return ("no play",)
    found = {
        *_from_the_table(best),
        *(f"{joker} joker" for joker in _special_jokers_used(best)),
        *["open"] * best.position.must_open,
        *["go out"] * best.goes_out,
    }
    return tuple(theme for theme in THEMES if theme in found)


def _special_jokers_used(best: Play) -> set[Card]:
    """Those that are played, or whose meld changes."""
    changed = cards_in(new_melds(best.start, best.table)[0])
    return {card for card in changed if card.is_special}


def _from_the_table(best: Play) -> Iterator[str]:
    rules, old = best.position.rules, best.position.entries
    if not best.played or (best.melds_kept == len(old) and rules.ace != "wrap"):
        return
    last, faces = steps_of(best)[-1], cards_in(old)
    readings = [read_meld(meld, rules) for meld in last.table]
    kinds = [reading and reading.kind for reading in readings]
    goes_to = {number: at for at, meld in enumerate(last.layout) for number in meld}
    numbers, runs_in_sets, corners = iter(range(len(faces))), 0, 0
    for meld in old:
        reading, ends = read_meld(meld, rules), [goes_to[next(numbers)] for _ in meld]
        corners -= bool(reading and _turns_the_corner([card.rank for card in reading.stands_for]))
        if not reading or len(set(ends)) == 1:
            continue
        stays = max(ends, key=ends.count)
        left = [card for card, end in zip(meld, ends, strict=True) if end != stays]
        if any(
            card.is_joker and ends.count(end) == 1 for card, end in zip(meld, ends, strict=True)
        ):
            yield "free a joker"
        if reading.kind == "run" and len({end for end in ends if kinds[end] == "run"}) > 1:
            yield "split a run"
        is_lent = reading.kind == kinds[stays] == "set" and ends.count(stays) > 1
        if is_lent and any(not card.is_joker for card in left):
            yield "borrow from a set"
        runs_in_sets += reading.kind == "run" and all(kinds[end] == "set" for end in ends)
    if runs_in_sets:
        yield "runs into sets"
    ranks = ([card.rank for card in reading.stands_for] for reading in readings if reading)
    if rules.ace == "wrap" and corners + sum(map(_turns_the_corner, ranks)) > 0:
        yield "round the corner"


def _turns_the_corner(ranks: list[int]) -> bool:
    return ranks != sorted(ranks)
