"""The variables for laying tiles out where special jokers are in play.

Sets and mirrors are listed. Runs are a flow along `paths.py`. As in `Layout`, all variables at zero
is the table as it stands, and plain jokers come from one pool.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import combinations

from analyzer.model.cards import MIRROR, SPECIAL_JOKERS, Card, Meld, cards_in, in_order, without
from analyzer.model.melds import arrange, meld_points
from analyzer.model.shapes import Shape, shapes_from
from analyzer.solver.candidates import Supply
from analyzer.solver.layout import Laid, OldMeld, with_spare_jokers
from analyzer.solver.paths import Link, Spot, Step, runs_through, useful_steps, with_starts_joined
from analyzer.solver.program import UNBOUNDED, Program, Sum
from analyzer.solver.task import Fate
from analyzer.solver.variables import Variables


class TwistLayout(Variables):
    def __init__(
        self,
        program: Program,
        supply: Supply,
        old_melds: Iterable[tuple[Meld, Fate]] = (),
        spare_jokers: bool = False,
    ) -> None:
        """The supply has the old melds' tiles too.

        With `spare_jokers`, those that no meld needs are placed afterwards, as in a `Covering`.
        """
        super().__init__(program, supply)
        self.spare_jokers = spare_jokers
        self._copies = dict.fromkeys(SPECIAL_JOKERS, 0) | supply.copies | supply.specials
        self._copies[self.rules.joker] = supply.jokers
        self._limits = {
            tile: self._copies[tile] + supply.jokers * (not tile.is_joker)
            for tile in self.rules.kinds
        }
        self._points: Sum = {}
        self._listed: dict[int, Meld] = {}  # new sets and mirrors
        self._grown: dict[int, tuple[int, Meld]] = {}  # an old meld, and what makes it one of those
        self._through: dict[int, tuple[int, Link]] = {}  # an old meld, as a stretch of a run
        self._steps: dict[int, Step] = {}
        shapes = sorted(shapes_from(self._copies, self.rules), key=lambda shape: -shape.points)
        for takes, shape in self._distinct(each for each in shapes if each.is_short).items():
            self._listed[self._worth(takes, shape.points, self._most(takes))] = shape.tiles
        holding: defaultdict[Card, list[Shape]] = defaultdict(list)
        for shape in shapes:
            for tile in {*shape.tiles, self.rules.joker}:
                holding[tile].append(shape)
        self.old = [self._allow_changing(at, *old, holding) for at, old in enumerate(old_melds)]
        self._allow_runs()

    def _most(self, tiles: Meld) -> int:
        return min(map(self._limits.__getitem__, tiles))

    def _taken(self, tiles: Meld, own: Meld = ()) -> Meld:
        """What it takes to lay these tiles beside an old meld's `own`.

        A copy that does not exist is taken as a joker at once. Else the LP would make half a
        mirror from single copies, and be far from the answer.
        """
        copies, joker, taken = self._copies, self.rules.joker, list(own)
        if not (own or copies[joker]):  # then only shapes with all their copies are listed
            return tiles
        for tile in tiles:
            taken.append(tile if taken.count(tile) < copies[tile] else joker)
        return in_order(taken[len(own) :])

    def _distinct(self, shapes: Iterable[Shape], own: Meld = ()) -> dict[Meld, Shape]:
        """By what they take. Of shapes that differ only in what a joker stands for, the first."""
        distinct: dict[Meld, Shape] = {}
        for shape in shapes:
            distinct.setdefault(self._taken(shape.tiles, own), shape)
        return distinct

    def _worth(self, takes: Meld, points: int, most: int = 1) -> int:
        self._points[variable := self.takes(takes, most)] = points
        return variable

    def _allow_changing(
        self, index: int, meld: Meld, fate: Fate, holding: Mapping[Card, list[Shape]]
    ) -> OldMeld:
        """An old meld is left, or broken, or lies whole in one run, set or mirror."""
        worth, ways, broken = meld_points(meld, self.rules), [], None
        if fate == "open":
            self._points[broken := self.takes((), 1, frees=meld)] = -worth
            ways.append(broken)
        for link in runs_through(meld, self._copies, self.rules):
            takes = self._taken(without(link.tiles, meld), meld)
            ways.append(variable := self._worth(takes, link.points - worth))
            self._through[variable] = index, link
        shapes = min((holding[tile] for tile in meld), key=len)
        for takes, gain in self._distinct(self._gains(meld, shapes), meld).items():
            ways.append(variable := self._worth(takes, gain.points - worth))
            self._grown[variable] = index, gain.tiles
        self.program.at_most_one(ways)
        return OldMeld(meld, fate, broken)

    def _gains(self, meld: Meld, shapes: list[Shape]) -> Iterator[Shape]:
        """The tiles that would make an old meld into one of these, with the points of the whole."""
        jokers = meld.count(self.rules.joker)
        known = without(meld, [self.rules.joker] * jokers)
        needed = set(known)
        for shape in shapes:
            if len(shape.tiles) > len(meld) and needed.issubset(shape.tiles):
                if len(rest := without(shape.tiles, known)) + len(known) > len(shape.tiles):
                    continue
                for wild in combinations([tile for tile in rest if not tile.is_special], jokers):
                    yield Shape(without(rest, wild), shape.points)

    def _allow_runs(self) -> None:
        """A run that is still too short must go on, or else lead into an old meld."""
        last, joker = self.rules.min_meld - 1, self.rules.joker
        # By spot and then by their tiles so far, the runs that arrive less those that go on.
        ending: defaultdict[Spot, list[Sum]] = defaultdict(lambda: [{} for _ in range(last + 2)])
        entering: defaultdict[Spot, Sum] = defaultdict(dict)
        for variable, (_, link) in self._through.items():
            entering[link.start][variable] = -1
            ending[link.end][last + 1][variable] = 1
        old_melds = [link for _, link in self._through.values()]
        used, copies, limits = self.used, self._copies, self._limits
        steps = useful_steps(self._copies, self.rules, old_melds, self.spare_jokers)
        # With melds of two, a count of one stands for any number of tiles.
        for link, count in with_starts_joined(steps, old_melds) if last > 1 else steps:
            start, end, tiles, points = link
            variable = self.program.count(limits[tiles[0]])
            for tile in tiles:
                takers = used[tile if copies[tile] else joker]
                takers[variable] = takers.get(variable, 0) + 1
            self._steps[variable], self._points[variable] = (link, count), points
            ending[end][count + len(tiles)][variable] = 1
            if count:
                ending[start][count][variable] = -1
        for spot, (_, *short, nearly, whole) in ending.items():
            self._balance(short, nearly, whole, entering.get(spot, {}))

    def _balance(self, short: list[Sum], nearly: Sum, whole: Sum, old_melds: Sum) -> None:
        """At one spot. A tile that would finish a `nearly` whole run may also join a whole one."""
        require, must_join = self.program.require, dict(old_melds)
        if not (old_melds or whole):
            short, nearly = [*short, nearly], {}
        for runs in filter(None, short):
            if -1 in runs.values() or not old_melds:
                require(runs, 0, UNBOUNDED if old_melds else 0)
            must_join |= runs if old_melds else {}
        if len(must_join) > len(old_melds):
            require(must_join, high=0)
        if 1 in nearly.values():
            require(must_join | nearly, high=0)
        if -1 in nearly.values():
            require(nearly | whole, low=0)

    def pool_jokers(self) -> None:
        """Let a plain joker fill any place but a special joker's."""
        for card in [card for card in self.used if not card.is_joker] if self.supply.jokers else ():
            self.stand_in(card, self.supply.jokers)

    def flag_doubled_tiles(self) -> None:
        """A yes or no for each tile that a mirror could take twice.

        The LP makes half a mirror from one copy, and these let a search rule that out for all of
        a tile's mirrors at once. CP-SAT starts with the last variables, so this must come last.
        """
        mirrors = self.used.get(MIRROR, {})
        for tile, takers in self.used.items() if mirrors else ():
            twice = {
                v: 1
                for v, copies in takers.items()
                if copies == 2 and (v in mirrors or v in self._grown)
            }
            if twice and not tile.is_joker:
                most = min(self._copies[MIRROR], self._limits[tile] // 2)
                self.program.require(twice | {self.program.count(1): -1 for _ in range(most)}, 0, 0)

    def totals(self) -> Iterator[Sum]:
        """Nothing here is worth settling first, beyond `flag_doubled_tiles`."""
        return iter(())

    def points(self) -> tuple[int, Sum]:
        """What the melds are worth in an opening: the old ones as they are, and the change."""
        return sum(meld_points(old.cards, self.rules) for old in self.old), self._points

    def new_runs(self) -> Sum:
        return {variable: 1 for variable, (_, count) in self._steps.items() if not count}

    def read(self, values: list[int], cards: Meld) -> list[Laid] | None:
        """The melds of a solution, made of these cards. None if its spare jokers do not fit."""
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

        melds: list[tuple[Meld, int | None]] = [
            (filled(t), None) for v, t in self._listed.items() for _ in range(values[v])
        ]
        for variable, (index, gained) in self._grown.items():
            if values[variable]:
                melds.append((kept.pop(index) + filled(gained), index))
        for tiles, old in self._paths(values):
            melds.append((filled(tiles, () if old is None else kept.pop(old)), old))
        laid = [Laid(arrange(meld, self.rules), old) for meld, old in melds]
        laid += map(Laid, kept.values(), kept)
        left = without(cards, cards_in([meld for meld, _ in laid])) if self.spare_jokers else ()
        return with_spare_jokers(laid, left, self.rules)

    def _paths(self, values: list[int]) -> list[tuple[Meld, int | None]]:
        """Each run's tiles, and the old meld that it keeps. The flow is followed place by place."""
        whole = self.rules.min_meld
        ending: defaultdict[tuple[Spot, int], list[tuple[Meld, int | None]]] = defaultdict(list)
        links: list[tuple[Link, int, int | None]] = [
            (*self._steps[v], None) for v in self._steps if values[v] for _ in range(values[v])
        ]
        links += [(link, whole, old) for v, (old, link) in self._through.items() if values[v]]
        for link, count, old in sorted(links, key=lambda each: each[0].start[1]):
            # How long the run before it may be, the neediest first.
            lengths = [count, *[whole] * (count == whole - 1)] if old is None else range(1, whole)
            before = (ending[link.start, length] for length in lengths if length)
            tiles, own = next((runs.pop() for runs in before if runs), ((), None))
            run = tiles + link.tiles, own if old is None else old
            ending[link.end, min(count + len(link.tiles), whole)].append(run)
        return [run for runs in ending.values() for run in runs]
