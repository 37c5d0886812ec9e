import math
from random import Random

import pytest

from analyzer.photo.spots import Spot


@pytest.mark.parametrize("seed", range(5))
def test_the_correction_that_training_teaches_leads_to_the_tile(seed):
    rng = Random(seed)
    shown, tile = (Spot(*(rng.uniform(20, 90) for _ in "xyw"), rng.uniform(-3, 3)) for _ in "ab")
    found = shown.corrected(*shown.correction_to(tile))
    assert found[:3] == pytest.approx(tile[:3])
    assert math.remainder(found.angle - tile.angle, math.tau) == pytest.approx(0)
