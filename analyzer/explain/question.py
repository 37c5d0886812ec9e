"""What is being asked of a position. Every answer about it starts from this one value."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from analyzer.language import say
from analyzer.model.cards import Card, Meld, Table, cards_in, in_order, without
from analyzer.model.errors import OutOfTimeError
from analyzer.model.jokers import bound_melds, cards_to_replace_with, explain_play
from analyzer.model.notation.speech import say_card, say_cards
from analyzer.model.position import Position
from analyzer.model.referee import cards_played
from analyzer.solver.play import Play, count_kept
from analyzer.solver.program import Clock
from analyzer.solver.solve import best_plays
from analyzer.solver.task import Objective


@dataclass(frozen=True)
class Question:
    position: Position
    objective: Objective = "cards"
    play: Meld = ()  # cards of the hand that must be played
    keep: Meld = ()  # cards that must stay in the hand
    leave: Table = ()  # melds that may grow but not be broken

    @property
    def is_pinned(self) -> bool:
        return bool(self.play or self.keep or self.leave)

    def plays(self, clock: Clock, best: Play | None = None) -> Iterator[Play]:
        """From the best, which may be given and may be "no play". The last may be unproved."""
        return best_plays(
            self.position,
            objective=self.objective,
            play=self.play,
            keep=self.keep,
            leave=self.leave,
            time_limit=max(clock.left, 1e-9),
            one_limit=True,
            best=best,
        )

    def best(self, clock: Clock) -> Play:
        """The best play, proved. Raises `OutOfTimeError` otherwise."""
        if not clock.left or (play := next(self.plays(clock))).status != "optimal":
            raise OutOfTimeError
        return play

    def size(self, play: Play) -> int:
        """What the objective counts."""
        return play.points if self.objective == "points" else play.cards_played

    def after_drawing(self, card: Card) -> "Question":
        hand = in_order((*self.position.hand, card))
        return replace(self, position=replace(self.position, hand=hand))

    def broken_pin(self, table: Sequence[Meld]) -> str | None:
        """Which pin a play that ends with this table goes against, if any."""
        played = cards_played(self.position, table)
        if missing := without(self.play, played):
            return say("the {card} must be played", card=say_card(missing[0]))
        if spent := without(self.keep, without(self.position.hand, played)):
            return say("the {card} must stay in the hand", card=say_card(spent[0]))
        for count, meld in enumerate(self.leave, 1):
            if not self._are_left_alone(self.leave[:count], tuple(table)):
                return say("{meld} must be left alone", meld=say_cards(meld))
        return None

    def _are_left_alone(self, melds: Table, table: Table) -> bool:
        """A locked meld with the same cards cannot stand in for one: it keeps its own."""
        position, rules = self.position, self.position.rules
        if count_kept(melds, table, rules) < len(melds):
            return False
        if rules.joker_moves != "locked":
            return True
        locked, at_hand = bound_melds(position.table, rules), cards_to_replace_with(position, table)
        with_jokers = set(cards_in(bound_melds(table, rules)))
        near = tuple(meld for meld in melds if not with_jokers.isdisjoint(meld))
        return not near or explain_play(locked, at_hand, table, rules, near) is not None
