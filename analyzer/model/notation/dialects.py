"""What a word means can depend on the rest of the input: bk, green, a star, cards or tiles."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from analyzer.language import listed, say, sentences
from analyzer.model.cards import COLOUR_LETTERS, Pieces
from analyzer.model.errors import InputError
from analyzer.model.notation.speech import say_suit
from analyzer.model.notation.words import (
    SHORT_COLOURS,
    as_colour_letters,
    letter_runs,
    spell,
    words_of,
)
from analyzer.model.rules import Rules


class Dialect(NamedTuple):
    shorts: tuple[tuple[str, str], ...] = ()  # the short colour names in force
    green: str = "g"  # the letter that green stands for
    notes: tuple[str, ...] = ()
    doubt: str = ""  # a note for when another dialect fits as well


def pieces_in(texts: Iterable[str]) -> Pieces:
    """Cards or tiles, by the first word that can only be one of them."""
    words, shorts = [word for text in texts for word in words_of(text)], (*SHORT_COLOURS.items(),)
    hint: Pieces | None = None
    for word in words:
        card, tile = (
            {token.kind for token in spell(word, pieces, shorts)} for pieces in ("cards", "tiles")
        )
        as_card, as_tile = (
            kinds >= {"suit", "rank"} or ("suit" in kinds and not other)
            for kinds, other in ((card, tile), (tile, card))
        )
        if as_card != as_tile:
            return "cards" if as_card else "tiles"
        if "suit" in card:
            hint = "cards"
        elif "suit" in tile or word.lower() == "j":
            hint = hint or "tiles"
    return hint or "cards"


def looks_like_cards(text: str) -> bool:
    """Whether most of its words are suits and ranks, so that it is no title, even if mistyped."""
    pieces, shorts = pieces_in([text]), (*SHORT_COLOURS.items(),)
    words = [spell(word, pieces, shorts) for word in words_of(text) if word not in ",-:.[]()"]
    kinds = {token.kind for tokens in words for token in tokens}
    return kinds >= {"suit", "rank"} and 2 * sum(map(bool, words)) > len(words)


def dialects_of(text: str, rules: Rules) -> list[Dialect]:
    """The ways to read this text, the likeliest first."""
    if rules.pieces == "cards":
        return [Dialect()]
    runs, letters = letter_runs(text), set(COLOUR_LETTERS[: rules.suits])
    names = {run: SHORT_COLOURS[run] for run in sorted(runs) if run in SHORT_COLOURS}
    if "bl" in names and runs & {"bu", "blu", "be", "blue"} and "k" not in names.values():
        names["bl"] = "b" if runs & {"black", "k"} else "k"  # blue has another name here
    if names.get("bl") == "b" and "b" in runs and not runs & {"k", "black", "bk", "blk"}:
        raise InputError(say('"b" and "bl" are both blue here; write k for black'))
    rows = {run for run in runs if len(run) > 1 and set(as_colour_letters(run)) <= letters}
    two_way = [run for run in names if run in rows]
    notes: tuple[str, ...] = ()
    if re.search(r"\bB[0-9]", text) and re.search(r"\bb[0-9]", text):  # two colours, to some
        notes = (say('"B" and "b" were both read as blue. For black, write k.'),)
    as_names = _with_green(Dialect(tuple(names.items()), notes=notes), text, rules)
    if not two_way or len(two_way) < len(names):
        return [as_names]
    as_rows = _with_green(Dialect(notes=notes), text, rules)
    if rows - set(two_way):  # such as kbo9
        return [as_rows, as_names]
    return [as_rows._replace(doubt=sentences(*map(_say_doubt, two_way))), as_names]


def _name(letter: str) -> str:
    return say_suit("tiles", COLOUR_LETTERS.index(letter))


def _say_doubt(run: str) -> str:
    colours, letter = listed(map(_name, as_colour_letters(run))), SHORT_COLOURS[run]
    return say(
        '"{word}" was read as two tiles, {colours}. For {colour} alone, write {letter}.',
        word=run,
        colours=colours,
        colour=_name(letter),
        letter=letter,
    )


def _with_green(dialect: Dialect, text: str, rules: Rules) -> Dialect:
    """Some sets have green for one of the four colours: the one that the text never names."""
    used = {
        letter
        for word in words_of(text)
        for token in spell(word, "tiles", dialect.shorts)
        if token.kind == "suit"
        for letter in token.value
    }
    spare = [letter for letter in "okbr" if letter not in used]
    if rules.suits != 4 or "g" not in used or not spare:
        return dialect
    note = say("This game has no green, so green was read as {colour}.", colour=_name(spare[0]))
    return dialect._replace(green=spare[0], notes=(*dialect.notes, note))
