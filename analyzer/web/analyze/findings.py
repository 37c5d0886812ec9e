"""The answers for a sheet, each worked out once: every tap on the page is a rerun."""

from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache

from analyzer.explain.alternatives import Alternatives, alternatives
from analyzer.explain.outs import Outs, find_outs
from analyzer.explain.question import Question
from analyzer.explain.stuck import Stuck, why_stuck
from analyzer.model.cards import Card, Meld
from analyzer.players.advice import Advice, view_of
from analyzer.players.pinned import advise_within
from analyzer.review.chances import Outlook
from analyzer.solver.play import Play
from analyzer.solver.program import Clock
from analyzer.solver.solve import TIME_LIMIT
from analyzer.solver.sweep import max_cards
from analyzer.solver.sweep.counting import StillCompilingError

EXTRAS_SECONDS = 5.0  # for all that is shown beside the best play
_PLAYS = 5


@dataclass
class Findings:
    question: Question
    best: Play
    _plays: Alternatives | None = None
    _outs: Outs | None = None
    _stuck: dict[Card, Stuck] = field(default_factory=dict)
    _advice: dict[tuple[int, ...], Advice] = field(default_factory=dict)
    _outlooks: dict[tuple[int, ...], Outlook] = field(default_factory=dict)
    _chances: dict[tuple[tuple[int, ...], Meld], float] = field(default_factory=dict)

    def plays(self, clock: Clock) -> Alternatives:
        """The best play comes first, even if there is no time for more."""
        if self._plays is None:
            proved = self.best.status == "optimal"
            if proved and self.best.played:
                self._plays = alternatives(self.question, _PLAYS, clock, self.best)
            else:
                self._plays = Alternatives((self.best,), proved)
        return self._plays

    def outs(self, clock: Clock) -> Outs:
        self._outs = self._outs or find_outs(self.question, self.best, clock, max_cards)
        return self._outs

    def why_stuck(self, card: Card, clock: Clock) -> Stuck:
        if card not in self._stuck:
            self._stuck[card] = why_stuck(self.question, self.best, card, clock)
        return self._stuck[card]

    def advice(self, sizes: tuple[int, ...], clock: Clock) -> Advice:
        """Raises `OutOfTimeError` if the other answers have used up the time."""
        if sizes not in self._advice:
            self._advice[sizes] = advise_within(self.question, self.best, sizes, clock)
        return self._advice[sizes]

    def chance(self, sizes: tuple[int, ...], played: Meld, clock: Clock) -> float | None:
        """Of winning after this play, or after a draw. None if there is no time to work it out."""
        if (sizes, played) not in self._chances and clock.left:
            with suppress(StillCompilingError):
                if sizes not in self._outlooks:
                    self._outlooks[sizes] = Outlook(view_of(self.best.start, sizes))
                self._chances[sizes, played] = self._outlooks[sizes].chance(played)
        return self._chances.get((sizes, played))


@lru_cache(maxsize=32)
def findings_for(question: Question) -> Findings:
    """Raises `InputError` for a table that cannot be arranged."""
    return Findings(question, next(question.plays(Clock(TIME_LIMIT))))
