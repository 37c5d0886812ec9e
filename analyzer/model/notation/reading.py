"""Cards and melds as text: one printed form, and the many forms that people type.

words.py finds the tokens, phrases.py has the grammar, and dialects.py the words with two meanings.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from analyzer.language import say
from analyzer.model.cards import SPECIAL_JOKERS, Card, Meld, Pieces, Table, cards_in, without
from analyzer.model.errors import InputError, located, quote
from analyzer.model.melds import arrange, is_meld
from analyzer.model.notation.counts import without_counts
from analyzer.model.notation.dialects import Dialect, dialects_of, pieces_in
from analyzer.model.notation.phrases import AFTER_COMMA, NEW_PHRASE, Said, not_a_piece, read_tokens
from analyzer.model.notation.speech import say_piece
from analyzer.model.notation.words import UnknownWordError, in_plain_words, tokens_of, words_of
from analyzer.model.rules import Rules

Written = str | Sequence[str]
WrittenTable = str | Sequence[Written]

_MOST_LETTERS = 20_000  # the largest deck, with every colour spelled out, takes under half
_MELD_BREAK = re.compile("[|;]")
_NUMBERED = r"\(?[0-9]{1,2}(?:\.(?![.0-9])|\))"
_LIST_MARK = re.compile(
    rf" ?[-•◦▪‣·+]? ?(?:(?:{_NUMBERED}|[a-z]\))(?= ?\S)|(?:meld|run|set|group) ?[0-9]{{0,2}} ?:)?",
    re.IGNORECASE,
)
_NOTHING = re.compile(r"\W*(?:none|empty|nothing|nil|null|n/a)\W*|\s*-+\s*", re.IGNORECASE)


class Typed(NamedTuple):
    """A table and a hand as they were typed: in that order, and perhaps with too many copies."""

    table: Table
    hand: Meld
    notes: tuple[str, ...] = ()  # on any word whose meaning had to be assumed


class _Entry(NamedTuple):
    text: str
    place: str  # for messages; empty if it is the only entry


def read_typed(table: WrittenTable, hand: Written, rules: Rules) -> Typed:
    """Each helps to read the other: beside the meld bk4 bk5 bk6, "bk7" is a black 7."""
    with located("table"):
        melds = _entries(table, rules)
    with located("hand"):
        held = _entries(_texts(hand), rules, "line")

    def read(dialect: Dialect) -> Typed:
        with located("table"):
            entries = _table(melds, rules, dialect)
        with located("hand"):
            return Typed(entries, _hand(held, rules, dialect), dialect.notes)

    first, *others = dialects = _dialects(melds + held, rules)
    if not others:
        return read(first)
    readings = [read(dialect) for dialect in dialects]
    faults = [_faults(reading, rules) for reading in readings]
    best = readings[faults.index(min(faults))]
    is_open = first.doubt and faults[0] == faults[1]
    return best._replace(notes=(*best.notes, first.doubt)) if is_open else best


def _faults(typed: Typed, rules: Rules) -> tuple[int, bool]:
    copies = Counter([*cards_in(typed.table), *typed.hand])
    too_many = any(count > rules.copies for card, count in copies.items() if not card.is_joker)
    return sum(not is_meld(entry, rules) for entry in typed.table), too_many


def guess_pieces(*texts: WrittenTable) -> Pieces:
    return pieces_in(line for text in texts for line in _lines(text))


def names_special_joker(*texts: WrittenTable) -> bool:
    words = (word.lower() for text in texts for line in _lines(text) for word in words_of(line))
    return any(word in SPECIAL_JOKERS for word in words)


def parse_cards(written: Written, rules: Rules, among: Sequence[Card] = ()) -> tuple[Card, ...]:
    """The cards in a string or a list of strings, in the order written.

    Words with two meanings get the one that is `among` these cards.
    """
    entries = _entries(_texts(written), rules, "line")
    readings = [_hand(entries, rules, dialect) for dialect in _dialects(entries, rules)]
    return min(readings, key=lambda cards: bool(among and without(cards, among)))


def parse_card(written: str, rules: Rules, among: Sequence[Card] = ()) -> Card:
    cards = parse_cards(written, rules, among)
    if len(cards) != 1:
        raise InputError(
            say(
                "{word} is not a single {piece}", word=quote(written), piece=say_piece(rules.pieces)
            )
        )
    return cards[0]


def parse_table(written: WrittenTable, rules: Rules) -> Table:
    """The entries of a table. Each meld is put in order; any other entry stays as written."""
    entries = _entries(written, rules)
    tables = (_table(entries, rules, dialect) for dialect in _dialects(entries, rules))
    table = min(tables, key=lambda table: sum(not is_meld(entry, rules) for entry in table))
    return tuple(arrange(entry, rules) for entry in table)


def format_cards(cards: Iterable[Card]) -> str:
    return " ".join(cards)


def format_table(table: Iterable[Meld]) -> str:
    return " | ".join(map(format_cards, table))


def _texts(written: object) -> list[str]:
    texts = [written] if isinstance(written, str) else written
    if not isinstance(texts, list | tuple):
        raise InputError(say('expected cards such as "4h 5h 6h", not {word}', word=quote(texts)))
    for text in texts:
        if not isinstance(text, str):
            raise InputError(say('expected cards such as "4h 5h 6h", not {word}', word=quote(text)))
    return list(texts)


def _lines(written: object) -> list[str]:
    items = written if isinstance(written, list | tuple) else [written]
    texts = [" ".join(_texts(item)) for item in items]
    if sum(len("".join(text.split())) for text in texts) > _MOST_LETTERS:
        raise InputError(say("this is far more than any deck holds"))
    return [" ".join(line.split()) for text in texts for line in in_plain_words(text).splitlines()]


def _entries(written: object, rules: Rules, called: str = "meld") -> list[_Entry]:
    """The text between meld breaks, less any list marks."""
    lines = _lines(written)
    numbered = [
        (n, line) for n, line in enumerate(lines, 1) if line and not _NOTHING.fullmatch(line)
    ]
    starred = _are_bullets([line for _, line in numbered], rules)
    parts = [
        (number, part)
        for number, line in numbered
        for part in _MELD_BREAK.split(_unmarked(line[starred:]))
        if part.strip()
    ]
    if isinstance(written, str) and len(numbered) > 1:
        return [_Entry(part, say("line {number}", number=number)) for number, part in parts]
    is_counted = called == "meld" and len(parts) > 1
    return [
        _Entry(part, say("meld {number}", number=n) if is_counted else "")
        for n, (_, part) in enumerate(parts, 1)
    ]


def _unmarked(line: str) -> str:
    if line.startswith(("1.", "1)")):  # a numbered list may be on one line
        line = re.sub(rf" {_NUMBERED} ", " | ", line) if re.search(" 2[.)] ", line) else line
    mark = _LIST_MARK.match(line)
    return line[mark.end() :] if mark else line


def _are_bullets(lines: list[str], rules: Rules) -> bool:
    """A star is a joker, unless it starts each line of a list of whole melds."""
    if not lines or not all(line.startswith("* ") for line in lines):
        return False
    if len(lines) == 1 or len(lines) > rules.jokers:
        return len(lines) > rules.jokers
    try:
        table = parse_table([line[1:] for line in lines], rules)
    except InputError:
        return False
    return all(is_meld(entry, rules) for entry in table)


def _dialects(entries: list[_Entry], rules: Rules) -> list[Dialect]:
    text = " ".join(entry.text for entry in entries)
    return [Dialect()] if _printed(text, rules) is not None else dialects_of(text, rules)


@lru_cache(maxsize=32)
def _by_print(rules: Rules) -> dict[str, Card]:
    return {card: card for card in rules.kinds}


def _printed(text: str, rules: Rules) -> list[Card] | None:
    """The quick way, for the printed form that records and links hold."""
    cards = _by_print(rules)
    try:
        return [cards[word] for word in text.split()]
    except KeyError:
        return None


def _said(text: str, rules: Rules, dialect: Dialect) -> list[Said]:
    if (cards := _printed(text, rules)) is not None:
        return [Said(card, NEW_PHRASE) for card in cards]
    try:
        tokens = list(tokens_of(without_counts(text), rules.pieces, dialect.shorts))
    except UnknownWordError as error:
        raise not_a_piece(str(error), rules) from None
    return read_tokens(tokens, rules, {"g": dialect.green})


def _rows(entry: _Entry, rules: Rules, dialect: Dialect) -> list[list[Said]]:
    """A slash parts melds, unless it parts numbers, as in "red 4/5/6"."""
    with located(entry.place):
        try:
            return [_said(part, rules, dialect) for part in entry.text.split("/")]
        except InputError:
            if "/" not in entry.text:
                raise
            return [_said(entry.text.replace("/", ","), rules, dialect)]


def _hand(entries: list[_Entry], rules: Rules, dialect: Dialect) -> Meld:
    return tuple(s.card for entry in entries for row in _rows(entry, rules, dialect) for s in row)


def _table(entries: list[_Entry], rules: Rules, dialect: Dialect) -> Table:
    rows = (row for entry in entries for row in _rows(entry, rules, dialect) if row)
    return tuple(group for row in rows for group in _groups(row, rules))


def _groups(row: list[Said], rules: Rules, depth: int = 0) -> list[Meld]:
    """A row's melds. It is parted at its brackets, commas or phrases where that gives melds."""
    whole = tuple(said.card for said in row)
    firmest = max((said.parted for said in row[1:]), default=0)
    # Far too many cards are hopeless: spare the work, since counting the copies will refuse them.
    if not firmest or len(whole) > len(rules.deck) or depth > 5:
        return [whole]
    starts = [at for at, said in enumerate(row) if not at or said.parted == firmest]
    rows = [row[a:b] for a, b in zip(starts, [*starts[1:], len(row)], strict=True)]
    parts = [tuple(said.card for said in part) for part in rows]
    are_melds = all(is_meld(part, rules) for part in parts)
    if are_melds and firmest > NEW_PHRASE:
        return parts
    if is_meld(whole, rules):
        return [whole]
    if firmest == NEW_PHRASE:
        return parts if are_melds else [whole]
    if firmest > AFTER_COMMA:
        return [group for part in rows for group in _groups(part, rules, depth + 1)]
    rest = tuple(cards_in(part for part in parts if not is_meld(part, rules)))
    return [*(part for part in parts if is_meld(part, rules)), rest]
