"""The variables for laying tiles out where special jokers are in play.

Sets and mirrors are listed. Runs are a flow along `paths.py`. As in `Layout`, all variables at zero
is the table as it stands, and plain jokers come from one pool.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import combinations

from analyzer.model.cards import Card, Meld, cards_in, without
from analyzer.model.melds import arrange, meld_points
from analyzer.model.shapes import Shape, shapes_from
from analyzer.solver.candidates import Supply
from analyzer.solver.layout import Laid, OldMeld
from analyzer.solver.paths import Link, Spot, runs_through, useful_steps
from analyzer.solver.program import Program, Sum
from analyzer.solver.task import Fate
from analyzer.solver.variables import Variables


class TwistLayout(Variables):
    def __init__(
        self, program: Program, supply: Supply, old_melds: Iterable[tuple[Meld, Fate]] = ()
    ) -> None:
        """The supply has the old melds' tiles too."""
        super().__init__(program, supply)
        self._copies = Counter(supply.copies) + supply.specials
        self._copies[self.rules.joker] = supply.jokers
        self._points: Sum = {}
        self._listed: dict[int, Meld] = {}  # new sets and mirrors
        self._grown: dict[int, tuple[int, Meld]] = {}  # an old meld, and what makes it one of those
        self._through: dict[int, tuple[int, Link]] = {}  # an old meld, as a stretch of a run
        self._steps: dict[int, tuple[Link, int]] = {}  # a run's tile, and how many lie before it
        shapes = list(shapes_from(self._copies, self.rules))
        for shape in (shape for shape in shapes if shape.is_short):
            variable = self._worth(shape.tiles, shape.points, self._most(shape.tiles))
            self._listed[variable] = shape.tiles
        self.old = [self._allow_changing(at, *old, shapes) for at, old in enumerate(old_melds)]
        self._allow_runs()

    def _most(self, tiles: Meld) -> int:
        jokers = self.supply.jokers
        return min([self._copies[tile] + jokers * (not tile.is_special) for tile in tiles])

    def _worth(self, takes: Meld, points: int, most: int = 1, own: Meld = ()) -> int:
        """A variable that takes these tiles, besides an old meld's `own`.

        A copy that does not exist is taken as a joker at once. Else the LP would make half a
        mirror from single copies, and be far from the answer.
        """
        copies, taken = self._copies, list(own)
        for tile in takes:
            taken.append(tile if taken.count(tile) < copies[tile] else self.rules.joker)
        self._points[variable := self.takes(taken[len(own) :], most)] = points
        return variable

    def _allow_changing(self, index: int, meld: Meld, fate: Fate, shapes: list[Shape]) -> OldMeld:
        """An old meld is left, or broken, or lies whole in one run, set or mirror."""
        worth, ways, broken = meld_points(meld, self.rules), [], None
        if fate == "open":
            self._points[broken := self.takes((), 1, frees=meld)] = -worth
            ways.append(broken)
        for link in runs_through(meld, self._copies, self.rules):
            ways.append(
                variable := self._worth(without(link.tiles, meld), link.points - worth, own=meld)
            )
            self._through[variable] = index, link
        jokers = meld.count(self.rules.joker)
        known = without(meld, [self.rules.joker] * jokers)
        for shape in shapes:
            if len(shape.tiles) > len(meld) and set(shape.tiles).issuperset(known):
                if len(rest := without(shape.tiles, known)) + len(known) > len(shape.tiles):
                    continue
                places = combinations([tile for tile in rest if not tile.is_special], jokers)
                for gained in dict.fromkeys(without(rest, wild) for wild in places):
                    ways.append(variable := self._worth(gained, shape.points - worth, own=meld))
                    self._grown[variable] = index, gained
        if len(ways) > 1:
            self.program.require(dict.fromkeys(ways, 1), high=1)
        return OldMeld(meld, fate, broken)

    def _allow_runs(self) -> None:
        """A run that is still too short must go on, or else lead into an old meld."""
        whole = self.rules.min_meld
        surplus: defaultdict[tuple[Spot, int], Sum] = defaultdict(dict)
        entering: defaultdict[Spot, Sum] = defaultdict(dict)
        for variable, (_, link) in self._through.items():
            entering[link.start][variable] = -1
            surplus[link.end, whole][variable] = 1
        exits = {spot for spot, _ in surplus}
        for link, count in useful_steps(self._copies, self.rules, set(entering), exits):
            variable = self._worth(link.tiles, link.points, self._most(link.tiles))
            self._steps[variable] = link, count
            surplus[link.end, min(count + 1, whole)][variable] = 1
            if count:
                surplus[link.start, count][variable] = -1
        for (spot, count), flow in surplus.items():
            if count < whole and spot not in entering:
                self.program.require(flow, 0, 0)
            elif -1 in flow.values():
                self.program.require(flow, low=0)
        for spot, old_melds in entering.items():
            short = {v: n for count in range(1, whole) for v, n in surplus[spot, count].items()}
            if short:
                self.program.require(short | old_melds, high=0)

    def pool_jokers(self) -> None:
        """Let a plain joker fill any place but a special joker's."""
        for card in [card for card in self.used if not card.is_joker] if self.supply.jokers else ():
            self.stand_in(card, self.supply.jokers)

    def points(self) -> tuple[int, Sum]:
        """What the melds are worth in an opening: the old ones as they are, and the change."""
        return sum(meld_points(old.cards, self.rules) for old in self.old), self._points

    def new_runs(self) -> Sum:
        return {variable: 1 for variable, (_, count) in self._steps.items() if not count}

    def read(self, values: list[int], cards: Iterable[Card]) -> list[Laid]:
        """The melds of a solution, made of these cards. Jokers fill in for the rest."""
        kept = {
            index: old.cards
            for index, old in enumerate(self.old)
            if old.broken is None or not values[old.broken]
        }
        spare = Counter(without(cards, cards_in(kept.values())))

        def take(tile: Card) -> Card:
            spare[tile] -= 1
            return tile if spare[tile] >= 0 else self.rules.joker

        def filled(tiles: Meld, own: Meld = ()) -> Meld:
            left = list(own)
            return tuple([left.pop(left.index(t)) if t in left else take(t) for t in tiles])

        laid = [(filled(t), None) for v, t in self._listed.items() for _ in range(values[v])]
        melds: list[tuple[Meld, int | None]] = [*laid]
        for variable, (index, gained) in self._grown.items():
            if values[variable]:
                melds.append((kept.pop(index) + filled(gained), index))
        for tiles, old in self._paths(values):
            melds.append((filled(tiles, () if old is None else kept.pop(old)), old))
        melds += [(meld, index) for index, meld in kept.items()]
        return [Laid(arrange(meld, self.rules), old) for meld, old in melds]

    def _paths(self, values: list[int]) -> list[tuple[Meld, int | None]]:
        """Each run's tiles, and the old meld that it keeps. The flow is followed place by place."""
        whole = self.rules.min_meld
        ending: defaultdict[tuple[Spot, int], list[tuple[Meld, int | None]]] = defaultdict(list)
        links: list[tuple[Link, int, int | None]] = [
            (link, count, None)
            for v, (link, count) in self._steps.items()
            for _ in range(values[v])
        ]
        links += [(link, whole, old) for v, (old, link) in self._through.items() if values[v]]
        for link, count, old in sorted(links, key=lambda each: each[0].start[1]):
            before = [ending[link.start, count]] if count and old is None else []
            before += [ending[link.start, short] for short in range(1, whole) if old is not None]
            tiles, own = next((runs.pop() for runs in before if runs), ((), None))
            run = tiles + link.tiles, own if old is None else old
            ending[link.end, min(count + 1, whole)].append(run)
        return [run for runs in ending.values() for run in runs]
