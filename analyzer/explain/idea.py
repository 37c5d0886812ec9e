"""The idea of a play in one line, to hold in mind while following its steps."""

from dataclasses import replace

from analyzer.explain.steps import steps_of
from analyzer.language import say, say_n
from analyzer.model.cards import Meld, cards_in
from analyzer.model.melds import read_meld
from analyzer.model.notation.speech import say_pieces, say_rank, say_run, say_some
from analyzer.solver.play import Play

_MOST_NAMED = 3


def idea_of(play: Play) -> str | None:
    """Such as "Free the red 7 to make a set of sevens". None if the play breaks no meld."""
    broken = len(play.old_melds) - play.melds_kept
    if not broken or not play.played:
        return None
    start, pieces = play.start, play.position.rules.pieces
    steps = steps_of(replace(play, position=start))
    faces = [*cards_in(start.table), *start.hand]
    homes = [slot for slot, meld in enumerate(start.table) for _ in meld]

    def name(cards: Meld) -> str:
        return say_some(cards) if len(cards) <= _MOST_NAMED else say_pieces(pieces, len(cards))

    def freed(meld: tuple[int, ...]) -> list[int]:
        """Its cards from the table whose old meld has not come along whole."""
        slots = [homes[number] for number in meld if number < len(homes)]
        whole = {slot for slot in slots if slots.count(slot) == len(start.table[slot])}
        return [number for number in meld if number < len(homes) and homes[number] not in whole]

    def own(meld: tuple[int, ...]) -> Meld:
        return tuple(faces[number] for number in meld if number >= len(homes))

    carried = {number for step in steps if step.kind != "split" for number in step.moved}
    aims = [meld for meld in steps[-1].layout if own(meld) and freed(meld)]
    if not aims:
        return say_n(
            "Rearrange {count} meld to make room for your {cards}",
            "Rearrange {count} melds to make room for your {cards}",
            broken,
            cards=name(play.played),
        )
    # The aim is the meld that takes most from the hand, for the fewest cards fetched.
    aim = min(aims, key=lambda m: (carried.isdisjoint(freed(m)), -len(own(m)), len(freed(m))))
    goal = read_meld([faces[number] for number in aim], start.rules)
    old = read_meld(start.table[homes[freed(aim)[0]]], start.rules)
    assert goal is not None and old is not None
    wanted = [number for number in freed(aim) if number in carried]
    if not wanted and goal.kind == old.kind == "run":
        values = {"run": say_run(old.stands_for), "cards": name(own(aim))}
        if any(step.kind == "split" for step in steps):
            return say("Split {run} to make room for your {cards}", **values)
        return say("Break up {run} to make room for your {cards}", **values)
    cards = tuple(faces[number] for number in wanted or freed(aim))
    meld = say("a set of {rank}", rank=say_rank(goal.stands_for[0]))
    if goal.kind == "run":
        meld = say("the run {run}", run=say_run(goal.stands_for))
    elif goal.kind == "mirror":
        meld = say("a mirror")
    if len(cards) <= _MOST_NAMED:
        return say("Free the {cards} to make {meld}", cards=name(cards), meld=meld)
    return say("Free {pieces} to make {meld}", pieces=name(cards), meld=meld)
