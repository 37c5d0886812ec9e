"""Who wins a round and what each player scores, from the values of the hands that are left."""

from collections.abc import Sequence


def round_winner(values: Sequence[int], went_out: int | None) -> int | None:
    """Whoever went out, or else the lowest hand. None if several hands are lowest."""
    if went_out is not None:  # even if a joker that counts nothing makes a tie of it
        return went_out
    return values.index(min(values)) if values.count(min(values)) == 1 else None


def round_scores(values: Sequence[int], winner: int | None) -> tuple[int, ...]:
    """By seat. Nobody scores in a drawn round."""
    if winner is None:
        return (0,) * len(values)
    scores = [values[winner] - value for value in values]
    scores[winner] = -sum(scores)
    return tuple(scores)


def leader(totals: Sequence[int]) -> int | None:
    """The seat with the highest total. None if several share it."""
    return totals.index(max(totals)) if totals.count(max(totals)) == 1 else None
