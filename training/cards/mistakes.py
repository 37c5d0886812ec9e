"""Places that both networks take for a card's corner and that are none: pips, pictures, cloth."""

from collections.abc import Iterator
from random import Random

from analyzer.photo.belief import clarity, distinct
from analyzer.photo.networks import CARDS, View, candidates, cut_out, name
from analyzer.photo.spots import Pixels, Spot
from training.cards.batches import CardBatches
from training.scenes import Scene

_MOST_LOOKED_AT = 70
_UNLABELLED = 0.92  # in a photo, a corner this clear is a real one that has no label


def false_corners(rng: Random, scene: Scene, is_photo: bool) -> Iterator[Pixels]:
    def is_false(spot: Spot) -> bool:
        return not any(
            spot.reach(real) < CardBatches.off_the_mark and 0.5 < spot.width / real.width < 2
            for real, _, _ in scene.labels
        )

    reader = CARDS._replace(sides=(rng.randint(416, 900), CARDS.sides[1]))
    sources, spots = candidates(reader, scene.picture, faintest=0.08)
    spots = distinct([found for found in spots if is_false(found[1])][:_MOST_LOOKED_AT])
    for (_, spot), seen in zip(spots, name(CARDS, sources, spots, [View()]), strict=True):
        is_real = is_photo and clarity(seen) > _UNLABELLED
        if seen.is_tile > 0.05 and is_false(seen.spot) and not is_real:
            for shown in (spot, seen.spot):
                yield cut_out(sources, shown, View())
                yield cut_out(sources, shown, View(rng.uniform(0.85, 1.18), rng.gauss(0, 0.3)))
