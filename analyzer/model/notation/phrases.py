"""The grammar of typed cards.

    cards  = { phrase | joker }
    phrase = suit+ ranks+ | ranks+ suit+        red 4 5 6    9 red blue black    kb1-3
    ranks  = rank [ "-" [suit] rank ]           4-8    r4 to r6

A joker may stand inside a phrase. Where the phrases can be cut in several ways, the one that
follows the punctuation and keeps its word order wins, and a tie is refused.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

from analyzer.language import listed, say, sentences
from analyzer.model.cards import COLOUR_LETTERS, SPECIAL_JOKERS, SUIT_LETTERS, Card, Pieces, card_of
from analyzer.model.errors import InputError, quote
from analyzer.model.notation.speech import say_piece, say_pieces, say_suit
from analyzer.model.notation.words import Gap, Token, spell
from analyzer.model.rules import Rules
from analyzer.model.runs import run_from, run_starts

_COURTS = {"a": 1, "t": 10, "j": 11, "q": 12, "k": 13}
_COST_TO_JOIN = {Gap.SPACE: 2, Gap.COMMA: 4, Gap.BRACKET: 8}
_COST_TO_CUT = {Gap.GLUED: 9, Gap.DASH: 1, Gap.TO: 1}
_COST_TO_TURN = 3  # from suit first to rank first, or back
_MOST_DIGITS = 20

# How firmly a card is parted from the one before it. Brackets add to the last by their depth.
SAME_PHRASE, NEW_PHRASE, AFTER_COMMA, AFTER_BRACKET = 0, 1, 2, 100_000


class Said(NamedTuple):
    card: Card
    parted: int


class _Cuts(NamedTuple):
    """One way to cut the tokens so far: its cost, and the places as a chain, the last first."""

    cost: int
    last: int
    earlier: "_Cuts | None"


# By the kind of token that the last phrase began with, and whether the other kind has come.
_States = dict[tuple[str, bool], list[_Cuts]]


def read_tokens(tokens: Sequence[Token], rules: Rules, colours: Mapping[str, str]) -> list[Said]:
    """`colours` gives the letter that the game has for one that it lacks."""
    places = [at for at, token in enumerate(tokens) if token.kind != "joker"]
    # Pairs come first: "red 4 5 blue" is two tiles, whatever else it might be.
    ways = _ways_to_cut(tokens, places, pairs=True) or _ways_to_cut(tokens, places, pairs=False)
    if not ways:
        raise not_a_piece(_stray(tokens, places).word, rules)
    first, *others = (_cards(tokens, _phrases(places, way), rules, colours) for way in ways)
    for other in others:
        if [said.card for said in other] != [said.card for said in first]:
            text = " ".join(dict.fromkeys(token.word for token in tokens))
            raise _unclear(text, [[said.card for said in cards] for cards in (first, other)])
    return first


def _ways_to_cut(tokens: Sequence[Token], places: list[int], pairs: bool) -> list[_Cuts]:
    """The cheapest way, and a second if it costs the same. It takes one pass over the tokens."""
    if not places:
        return [_Cuts(0, 0, None)]
    states: _States = {(tokens[places[0]].kind, False): [_Cuts(0, 0, None)]}
    for count, (before, at) in enumerate(pairwise(places), 1):
        kind, gap = tokens[at].kind, max(token.gap for token in tokens[before + 1 : at + 1])
        over_joker, same_kind = at > before + 1, kind == tokens[before].kind
        loosely = over_joker or gap >= (Gap.SPACE if same_kind else Gap.COMMA)
        after: _States = {}
        for (head, whole), ways in states.items():
            # "black joker red 5" names a black joker, not a black 5.
            refused = (pairs and loosely) or (over_joker and kind == head == "suit")
            if (kind != head or not whole) and not refused:
                cost = _COST_TO_JOIN.get(gap, 0)
                after.setdefault((head, kind != head), []).extend(
                    way._replace(cost=way.cost + cost) for way in ways
                )
            if whole and gap != Gap.TIGHT:
                cost = _COST_TO_CUT.get(gap, 0) + _COST_TO_TURN * (kind != head)
                after.setdefault((kind, False), []).extend(
                    _Cuts(way.cost + cost, count, way) for way in ways
                )
        states = {state: _cheapest(ways) for state, ways in after.items()}
    return _cheapest([way for (_, whole), ways in states.items() if whole for way in ways])


def _cheapest(ways: list[_Cuts]) -> list[_Cuts]:
    least = min((way.cost for way in ways), default=0)
    return [way for way in ways if way.cost == least][:2]


def _phrases(places: list[int], cuts: _Cuts | None) -> list[list[int]]:
    phrases, end = [], len(places)
    while cuts and end:
        phrases.append(places[cuts.last : end])
        end, cuts = cuts.last, cuts.earlier
    return phrases[::-1]


def _stray(tokens: Sequence[Token], places: list[int]) -> Token:
    """The likeliest culprit: the first token that finds no partner beside it."""
    real, at = [tokens[place] for place in places], 0
    while at + 1 < len(real) and real[at].kind != real[at + 1].kind:
        if at + 2 < len(real) and real[at + 2].gap == Gap.TIGHT:
            break
        at += 2
    return real[min(at, len(real) - 1)]


def _cards(
    tokens: Sequence[Token], phrases: list[list[int]], rules: Rules, colours: Mapping[str, str]
) -> list[Said]:
    letters = {
        at: "".join(colours.get(c, c) for p in phrase for c in _suits_of(tokens[p]))
        for phrase in phrases
        for at in phrase
    }
    ends = _range_ends(tokens, phrases, letters, rules)
    taken, starts = set(ends.values()), {phrase[0] for phrase in phrases}
    found = [
        (at, Said(_joker(token, rules), _parting(token, not _is_inside(at, tokens, starts))))
        for at, token in enumerate(tokens)
        if token.kind == "joker"
    ]
    for phrase in phrases:
        _check_jack([tokens[at] for at in phrase], rules)
        suits = [
            (at, _suit(c, tokens[at], rules, colours))
            for at in phrase
            for c in _suits_of(tokens[at])
        ]
        ranks = [
            (at, rank)
            for at in phrase
            if tokens[at].kind == "rank" and at not in taken
            for rank in _ranks(
                tokens[at], tokens[ends[at]] if at in ends else None, suits[0][1], rules
            )
        ]
        if len(ranks) == len(suits) and len({rank for _, rank in ranks}) == 1:
            ranks = ranks[:1]  # 9 9 9 black blue orange
        parted = _parting(tokens[phrase[0]], True)
        for suit_at, suit in suits:
            for rank_at, rank in ranks:
                at = rank_at if len(suits) == 1 else suit_at
                found.append((at, Said(card_of(rules.pieces, suit, rank), parted)))
                parted = SAME_PHRASE
            parted = NEW_PHRASE * (len(ranks) > 1)  # kb1-3 is two runs
        if len(found) > 2 * len(rules.deck) + 1000:
            raise InputError(say("this is far more than any deck holds"))
    return [said for _, said in sorted(found, key=lambda item: item[0])]


def _joker(token: Token, rules: Rules) -> Card:
    return next((joker for joker in SPECIAL_JOKERS if joker == token.value), rules.joker)


def _suits_of(token: Token) -> str:
    return token.value if token.kind == "suit" else ""


def _is_inside(joker: int, tokens: Sequence[Token], starts: set[int]) -> bool:
    following = joker + 1
    return following < len(tokens) and tokens[following].kind != "joker" and following not in starts


def _parting(token: Token, is_new: bool) -> int:
    if token.gap == Gap.BRACKET:
        return AFTER_BRACKET - token.depth
    if not is_new or token.gap in (Gap.TIGHT, Gap.GLUED):
        return SAME_PHRASE
    return AFTER_COMMA if token.gap in (Gap.COMMA, Gap.DASH) else NEW_PHRASE


def _range_ends(
    tokens: Sequence[Token], phrases: list[list[int]], letters: dict[int, str], rules: Rules
) -> dict[int, int]:
    """The last rank of each range, by its first. Three ranks with dashes are a list: 4-5-6."""
    links: dict[int, int] = {}
    starts = {phrase[0] for phrase in phrases}
    ranks = [at for at, token in enumerate(tokens) if token.kind != "suit"]
    for low, high in pairwise(ranks):
        cut = next((at for at in range(low + 1, high) if at in starts), high)
        if tokens[cut].gap in (Gap.DASH, Gap.TO):
            links[low] = high
            if tokens[cut].gap == Gap.TO and letters.get(low, "") != letters.get(high):
                raise InputError(
                    say(
                        "{word} is not a range; both ends need the same {suit}",
                        word=quote(f"{tokens[low].word} to {tokens[high].word}"),
                        suit=say("suit") if rules.pieces == "cards" else say("colour"),
                    )
                )
    chained = set(links.values())
    return {
        low: high
        for low, high in links.items()
        if low not in chained and high not in links and letters.get(low, "") == letters.get(high)
    }


def _check_jack(phrase: list[Token], rules: Rules) -> None:
    """In "4h j 6h" the j is more likely a joker than the jack of hearts, so it is not guessed."""
    ranks = [token for token in phrase if token.kind == "rank"]
    if any(
        token.gap == Gap.TIGHT and token.word == before.word for before, token in pairwise(phrase)
    ):
        beside_jack = any(token.value in ("10", "t", "q") for token in ranks)
        if not beside_jack and any(token.word.lower() == "j" for token in ranks):
            raise not_a_piece("j", rules)


def _suit(letter: str, token: Token, rules: Rules, colours: Mapping[str, str]) -> int:
    letters = SUIT_LETTERS if rules.pieces == "cards" else COLOUR_LETTERS[: rules.suits]
    if (suit := letters.find(colours.get(letter, letter))) < 0:
        raise not_a_piece(token.word, rules)
    return suit


def _ranks(first: Token, last: Token | None, suit: int, rules: Rules) -> list[int]:
    if last is None:
        return _run_together(first, suit, rules) or [_rank(first, rules)]
    low, high = _rank(first, rules), _rank(last, rules)
    word = first.word if first.word == last.word else f"{first.word}-{last.word}"
    length = (high - low) % rules.ranks + 1
    if low == high:
        raise InputError(
            say("{word} is not a range; it starts and ends at the same rank", word=quote(word))
        )
    if low not in run_starts(length, rules):
        raise InputError(
            say(
                "{word} is not a range here, because runs do not loop; write it from low to high",
                word=quote(word),
            )
        )
    return [card.rank for card in run_from(suit, low, length, rules)]


def _rank(token: Token, rules: Rules) -> int:
    if token.value in _COURTS:
        return _COURTS[token.value]
    rank = int(token.value[:_MOST_DIGITS])
    if rules.pieces == "cards" and not 1 <= rank <= 10:
        raise InputError(
            say("{word} is not a card; ranks are A, 2 to 10, J, Q and K", word=quote(token.word))
        )
    if not 1 <= rank <= rules.ranks:
        raise InputError(
            say(
                "{word} is not a tile; numbers run from 1 to {ranks}",
                word=quote(token.word),
                ranks=rules.ranks,
            )
        )
    return rank


def _run_together(token: Token, suit: int, rules: Rules) -> list[int]:
    """Numbers with no spaces: 456 is a run, but 1234 may start with a 12."""
    if not 3 <= len(token.value) <= _MOST_DIGITS or not token.value.isdigit():
        return []
    top = 10 if rules.pieces == "cards" else rules.ranks
    splits = list(islice(_splits(token.value, top), 200))
    splits.sort(key=lambda ranks: sum(a + 1 != b for a, b in pairwise(ranks)))
    is_run = bool(splits) and all(a + 1 == b for a, b in pairwise(splits[0]))
    if is_run and len(splits) > 1:
        readings = [[card_of(rules.pieces, suit, rank) for rank in ranks] for ranks in splits[:3]]
        raise _unclear(token.word, readings)
    return splits[0] if is_run and len(splits[0]) > 1 else []


def _splits(digits: str, top: int) -> Iterator[list[int]]:
    if not digits:
        yield []
    for size in (2, 1):
        if len(digits) >= size and digits[0] != "0" and int(digits[:size]) <= top:
            yield from ([int(digits[:size]), *rest] for rest in _splits(digits[size:], top))


def _unclear(text: str, readings: list[list[Card]]) -> InputError:
    shown = listed((quote(" ".join(cards), 100) for cards in readings), "or")
    return InputError(
        say("{word} may mean {shown}; write the one that you mean", word=quote(text), shown=shown)
    )


def not_a_piece(word: str, rules: Rules) -> InputError:
    other: Pieces = "cards" if rules.pieces == "tiles" else "tiles"
    kinds = {token.kind for token in spell(word.partition("-")[0], other)}
    if kinds >= {"suit", "rank"} or ("suit" in kinds and len(word) > 2 and word.isalpha()):
        return InputError(
            say(
                "{word} is a {other}, but {name} is played with {pieces}; cards and tiles "
                "cannot be mixed",
                word=quote(word),
                other=say_piece(other),
                name=rules.name,
                pieces=say_pieces(rules.pieces),
            )
        )
    if rules.pieces == "tiles":
        letters = enumerate(COLOUR_LETTERS[: rules.suits])
        legend = listed((sentences(letter, say_suit("tiles", at)) for at, letter in letters), ",")
        advice = say(
            "write a colour and a number, as in k7 ({legend}), or j for a joker", legend=legend
        )
    elif word.lower() == "j":
        advice = say('a jack needs its suit, as in Js, and a joker is written "joker"')
    else:
        advice = say("write a rank and a suit (c, d, h or s), as in 7h, 10d or Ks")
    return InputError(
        say(
            "{word} is not a {piece}; {advice}",
            word=quote(word),
            piece=say_piece(rules.pieces),
            advice=advice,
        )
    )
