"""The best play with one more card in the hand, for many cards: its cards only, with no layout."""

from analyzer.model.cards import Card, Meld, in_order
from analyzer.model.errors import OutOfTimeError
from analyzer.solver.encoding import encode
from analyzer.solver.program import Clock
from analyzer.solver.task import Task


def played_with(task: Task, card: Card, to_beat: int, clock: Clock) -> Meld:
    """The cards of the best play that has this new card, if its size is above `to_beat`."""
    task = task._replace(must_play=(*task.must_play, card))
    if not _has_partners(card, task):
        return ()
    # Melds that need not stay are only cards here, which makes a model of half the size.
    kept = tuple(task.old_melds[at] for at in task.fates)
    task = task._replace(old_melds=kept, fates=dict.fromkeys(range(len(kept)), "alone"))
    encoding, rules = encode(task), task.rules
    program, by_points = encoding.program, task.objective == "points"
    sizes = {count: rules.value_of(c) if by_points else 1 for c, count in encoding.played.items()}
    due = rules.hand_value(task.must_play) if by_points else len(task.must_play)
    program.require(sizes, low=to_beat + 1 - due)
    if not by_points:
        program.gain = sizes
    outcome = program.maximize(clock)
    if outcome.status != "optimal":
        raise OutOfTimeError
    if (values := outcome.values) is None:
        return ()
    chosen = [each for each, count in encoding.played.items() for _ in range(values[count])]
    return in_order([*task.must_play, *chosen])


def _has_partners(card: Card, task: Task) -> bool:
    """False only if no meld could hold it."""
    rules, cards = task.rules, task.table + task.must_play + task.may_play
    jokers = sum(each.is_joker for each in cards)
    if card.is_joker or any(each.is_special for each in cards):
        return True
    mates = [each for each in cards if each.rank == card.rank]
    if len(set(mates) if rules.distinct_suits else mates) + jokers >= rules.min_meld:
        return True
    ranks, size = {each.rank for each in cards if each.suit == card.suit}, rules.min_meld
    rows = (range(card.rank - back, card.rank - back + size) for back in range(size))
    return any(
        sum((r - 1) % rules.ranks + 1 in ranks for r in row) + jokers >= size for row in rows
    )
