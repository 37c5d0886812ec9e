"""What the expert decides, before CP-SAT lays it out."""

from enum import Enum, auto
from typing import NamedTuple

from analyzer.model.cards import Table


class Why(Enum):
    GO_OUT = auto()
    NO_PLAY = auto()
    MOST = auto()  # nothing better than the solver's most-cards play was found
    OPEN_LATER = auto()
    OPEN_SMALL = auto()
    HOLD = auto()
    SHED = auto()  # someone is about to go out
    BLOCK = auto()  # the most cards would let the next player go out
    PLAYOUTS = auto()
    PROVED = auto()  # a win against any defence
    SEARCHED = auto()


class Choice(NamedTuple):
    why: Why
    cards: bytes = b""  # to play; none for a draw or a pass
    table: Table = ()  # after the play, where CP-SAT has laid it out already
