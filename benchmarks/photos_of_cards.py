"""The parts of `benchmarks.photos` that measure playing cards."""

from collections import Counter
from pathlib import Path
from random import Random

import numpy as np

from analyzer.model.cards import RANK_NAMES, SUIT_LETTERS
from analyzer.model.errors import InputError
from analyzer.model.rules import Rules
from analyzer.photo.reading import OtherPiecesError, PhotoReading, read_photo, read_picture
from benchmarks.report import verdict
from training.cards.decks import Deck
from training.cards.scenes import STYLES
from training.cards.tables import drawn_table
from training.numerals import installed_fonts
from training.photos import is_held_out, labelled

RULES = Rules.preset("vatikan")  # two decks and jokers, so that no count helps the reader


def compared(reading: PhotoReading, labels: list[str]) -> Counter[str]:
    """By name. A missed card and an extra one in the same photo are one misnamed card."""
    read, wanted = Counter(map(str, reading.tiles)), Counter(labels)
    missed, extra = wanted - read, read - wanted
    marked = extra & Counter(map(str, reading.unsure))
    return Counter(
        cards=len(labels),
        missed=missed.total(),
        extra=extra.total(),
        wrong=max(missed.total(), extra.total()),
        marked=marked.total(),
        unsure=len(reading.unsure),
    )


def tally(folder: Path, series: str) -> Counter[str]:
    counts = Counter[str]()
    for photo in labelled(folder):
        name = photo["photo"]
        if name.startswith(series) and (series == "fans" or is_held_out(name)):
            try:
                reading = read_photo(folder / name, RULES)
            except InputError:
                reading = PhotoReading(())
            counts += compared(reading, photo["cards"]) + Counter(photos=1)
    print(f"{series}: {dict(counts)}")
    return counts


def share_right(counts: Counter[str]) -> float:
    return 1 - counts["wrong"] / counts["cards"]


def cards(folder: Path) -> list[bool]:
    single, heaps, fans = (tally(folder / "cards", kind) for kind in ("single", "heap", "fans"))
    every, found = single + heaps + fans, fans["cards"] - fans["wrong"]
    marked = f"{every['marked']} of {every['wrong']} wrong cards are marked unsure"
    return [
        verdict(f"single cards: {share_right(single):.1%}", share_right(single) >= 0.95, "95%"),
        verdict(f"heaps: {share_right(heaps):.1%}", share_right(heaps) >= 0.92, "92%"),
        verdict(f"a deck never seen: {found} of 52", found >= 49, "49"),
        verdict(marked, every["marked"] * 2 > every["wrong"] or not every["wrong"], "most"),
    ]


def any_melds(rng: Random, count: int) -> list[list[str]]:
    """From two decks. Few ranks are used, so that many cards are there twice."""
    melds: list[list[str]] = []
    ranks = (RANK_NAMES * 2)[(low := rng.randrange(13)) : low + 8]
    while len(melds) < count:
        if rng.random() < 0.5:
            rank = rng.choice(ranks)
            meld = [rank + suit for suit in rng.sample(SUIT_LETTERS, rng.randint(3, 4))]
        else:
            suit, start = rng.choice(SUIT_LETTERS), rng.randrange(6)
            meld = [rank + suit for rank in ranks[start : start + rng.randint(3, 5)]]
        if rng.random() < 0.15:
            meld[1] = "joker"
        if max(Counter(card for each in (*melds, meld) for card in each).values()) <= 2:
            melds.append(meld)
    return melds


def tables(_: Path, seeds: range = range(1000, 1024)) -> list[bool]:
    """Drawn tables of two decks, each of a made-up deck. They have no target."""
    counts = Counter[str]()
    for rng in map(Random, seeds):
        melds, deck = any_melds(rng, 8), Deck.invent(rng, installed_fonts())
        styles = rng.choices(STYLES, (4, 3, 2, 1), k=len(melds))
        picture = drawn_table(
            rng, deck, melds, styles, turn=rng.gauss(0, 1), slant=rng.random() / 2
        )
        reading = read_picture(np.asarray(picture), RULES)
        groups = Counter(tuple(sorted(map(str, group))) for group in reading.groups)
        whole = groups & Counter(tuple(sorted(meld)) for meld in melds)
        counts += compared(reading, [card for meld in melds for card in meld])
        counts += Counter(melds=len(melds), whole=whole.total())
    print(f"drawn tables: {share_right(counts):.1%} of cards right, {dict(counts)}")
    return []


def kinds(folder: Path) -> list[bool]:
    """How often a photo of the other game's pieces is told as that. It has no target."""
    for name, rules in (("cards", "rummikub"), ("classic", RULES), ("racks", RULES)):
        photos = [p for p in labelled(folder / name) if p.get("cards") or p.get("tiles")]
        photos = [p for p in photos if name == "racks" or is_held_out(p["photo"])]
        told = 0
        for photo in photos:
            try:
                read_photo(folder / name / photo["photo"], rules)
            except OtherPiecesError:
                told += 1
        print(f"{name} in the wrong game: {told} of {len(photos)} photos are told")
    return []
