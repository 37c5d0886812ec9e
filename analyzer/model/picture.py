"""Tables and hands as an SVG picture that needs no script, style sheet or font of its own."""

from collections.abc import Collection, Iterator, Sequence
from html import escape
from typing import NamedTuple

from analyzer.language import ENGLISH, say, translate
from analyzer.model.cards import RANK_NAMES, SUIT_SYMBOLS, Card, Meld, Table, cards_in, without
from analyzer.model.notation.reading import format_table

_WIDTH, _MARGIN = 640, 12
_CARD_WIDTH, _CARD_HEIGHT, _STEP, _LINE, _MELD_GAP = 32, 46, 34, 56, 14
_SPECIAL_SIGNS = {"double": "×2", "change": "⇄", "mirror": "◁▷"}
_FELT, _RACK, _GOLD, _JOKER = "#17754a", "#6b4529", "#ffd25e", "#6b2fb3"
_INKS = {
    "cards": ("#1b1b1f", "#cc1630", "#cc1630", "#1b1b1f"),
    "tiles": (
        *("#1b1b1f", "#1259c3", "#d97400", "#cc1630"),
        *("#13803c", "#c2189b", "#8a8a8a", "#0891a6"),
    ),
}


class Panel(NamedTuple):
    title: str
    melds: Table
    marked: Collection[int] = ()  # by place, counting through all the melds
    is_hand: bool = False


def position_panels(table: Table, hand: Meld, played: Meld = ()) -> list[Panel]:
    marked = [at for at, card in enumerate(hand) if hand[:at].count(card) < played.count(card)]
    return [Panel(say("Table"), table), Panel(say("Hand"), (hand,), marked, is_hand=True)]


def play_panels(before: Table, hand: Meld, after: Table, played: Meld) -> list[Panel]:
    """The position, and the table and hand afterwards, with the played cards marked."""
    panels = position_panels(before, hand, played)
    if not played and before == after:
        return panels
    # Of two copies, mark the one whose meld is the least like an old meld that held this card.
    places = [(card, meld) for meld in after for card in meld]

    def likeness(at: int) -> int:
        card, meld = places[at]
        return max((len({*old} & {*meld}) for old in before if card in old), default=0)

    marked: list[int] = []
    for card in played:
        copies = (at for at, (face, _) in enumerate(places) if face == card and at not in marked)
        marked.append(min(reversed([*copies]), key=likeness))
    left = Panel(say("Hand afterwards"), (without(hand, played),), is_hand=True)
    return [*panels, Panel(say("Table afterwards"), after, marked), left]


def picture_of(panels: Sequence[Panel], language: str = ENGLISH) -> str:
    """The panels, one below the other."""
    parts, top = [], 0
    for panel in panels:
        places = list(_places(panel, top + 30))
        bottom = max((y + _LINE for _, y in places), default=top + 30 + _LINE) + 2
        cards = cards_in(panel.melds)
        title = escape(translate(panel.title, language))
        parts += [
            f"<g><title>{title}: {format_table(panel.melds)}</title>",
            f'<rect y="{top}" width="{_WIDTH}" height="{bottom - top}" '
            f'fill="{_RACK if panel.is_hand else _FELT}"/>',
            f'<text x="{_MARGIN}" y="{top + 20}" font-size="14" fill="#fff">{title}</text>',
            *(_face(card, places[at], at in panel.marked) for at, card in enumerate(cards)),
            "</g>",
        ]
        top = bottom
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{_WIDTH}" height="{top}" role="img" '
        f'viewBox="0 0 {_WIDTH} {top}" font-family="sans-serif" font-weight="bold">\n'
        + "\n".join(parts)
        + "\n</svg>\n"
    )


def _places(panel: Panel, top: int) -> Iterator[tuple[int, int]]:
    """A meld starts a new line if it does not fit, and only a very long one is folded."""
    x, y, right = _MARGIN, top, _WIDTH - _MARGIN
    for meld in panel.melds:
        if x > _MARGIN and x + len(meld) * _STEP > right:
            x, y = _MARGIN, y + _LINE
        for _ in meld:
            if x + _CARD_WIDTH > right:
                x, y = _MARGIN, y + _LINE
            yield x, y
            x += _STEP
        x += _MELD_GAP


def _face(card: Card, place: tuple[int, int], is_marked: bool) -> str:
    if card.is_joker:
        rank, sign, ink = "★", _SPECIAL_SIGNS.get(card, ""), _JOKER
    elif card.pieces == "cards":
        rank, sign = RANK_NAMES[card.rank - 1], SUIT_SYMBOLS[card.suit]
        ink = _INKS["cards"][card.suit]
    else:  # the colour's letter, for those who cannot tell the colours apart
        rank, sign, ink = str(card.rank), card[0], _INKS["tiles"][card.suit]
    ring = f' stroke="{_GOLD}" stroke-width="4" class="played"' if is_marked else ""
    return (
        f'<g transform="translate({place[0]} {place[1] - 4 * is_marked})" fill="{ink}" '
        f'text-anchor="middle" data-card="{card}">'
        f'<rect width="{_CARD_WIDTH}" height="{_CARD_HEIGHT}" rx="4" fill="#fffaf0"{ring}/>'
        f'<text x="16" y="22" font-size="19">{rank}</text>'
        f'<text x="16" y="40" font-size="14">{sign}</text></g>'
    )
