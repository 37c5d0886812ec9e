"""The turns open to a seat, best first. The expert, hints and lessons all take them from here."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from analyzer.game.view import View
from analyzer.model.cards import Meld, in_order
from analyzer.model.errors import OutOfTimeError
from analyzer.players.evaluator.candidates import candidates
from analyzer.players.evaluator.outlook import Outlook, Value
from analyzer.players.evaluator.situation import Situation
from analyzer.players.expert.endgame import DRAW, WIN, proved_results
from analyzer.players.expert.unswept import outlook_by_cp_sat
from analyzer.players.hurry import MOVE_SECONDS
from analyzer.solver.play import Play
from analyzer.solver.program import Clock
from analyzer.solver.sweep import max_cards
from analyzer.solver.sweep.counting import StillCompilingError, codes
from analyzer.solver.sweep.engine import kernel

_LEFT_OF_A_LOSS = 0.2  # of its win chance, for a turn that is proved to lose: they may miss it
_NEARLY_PROVED = 0.95
_NEARLY_WON, _SMALL_LEAD = 0.88, 0.02


class Option(NamedTuple):
    cards: Meld  # none for a draw or a pass
    value: Value
    play: Play | None = None  # if CP-SAT has laid the cards out already
    is_proved: bool = False  # to win against any defence


@dataclass(frozen=True)
class Ranking:
    options: list[Option]  # best first
    others: dict[Meld, Value]  # the plays that the caller asked about
    stuck: int  # cards of the hand that have no place
    outs: int | None  # unseen cards that would leave fewer stuck; None without the sweep


def rank_turns(
    view: View, clock: Clock | None = None, also: Iterable[Meld] = (), most: Play | None = None
) -> Ranking:
    """It leaves a part of the clock's time for laying out a play.

    The plays in `also` are valued but not ranked. `most` saves a solve for a caller who has it.
    """
    clock, asked = clock or Clock(MOVE_SECONDS), list(also)
    situation = Situation.seen_in(view, clock.left * 0.35)
    if situation.can_sweep and kernel():
        with suppress(StillCompilingError, OutOfTimeError):  # a rougher move beats a stalled page
            outlook = Outlook(situation)
            if plays := _legal(candidates(situation, outlook.block), view, situation, clock):
                return _ranked(outlook, dict.fromkeys(plays), asked)
    outlook, solved = outlook_by_cp_sat(view, Clock(clock.left * 0.7), asked, most)
    return _ranked(outlook, solved, asked)


def _legal(plays: list[bytes], view: View, now: Situation, clock: Clock) -> list[bytes]:
    """The sweep leaves out `jokers_per_meld`, and may miss a play under `max_play`."""
    rules, seconds = view.rules, clock.left / 8

    def count(hand: Meld) -> int:
        return max_cards(replace(view.position, hand=hand), seconds)

    if plays == [b""]:
        return [] if rules.max_play and count(view.hand) else plays
    if rules.max_play and len(now.hand) <= rules.max_play and count(view.hand) > len(plays[0]):
        return []
    if not rules.jokers_per_meld or rules.jokers <= rules.jokers_per_meld:
        return plays
    legal = [play for play in plays if not play or count(now.judge.cards(play)) == len(play)]
    return legal if plays[0] in legal else []


def _ranked(outlook: Outlook, solved: dict[bytes, Play | None], asked: Sequence[Meld]) -> Ranking:
    now, judge = outlook.situation, outlook.judge
    extra = {cards: judge.by_value(codes(cards)) for cards in asked}
    plays = list(dict.fromkeys([*solved, *extra.values()]))
    values = dict(zip(plays, outlook.values(plays), strict=True))
    ranked = sorted(solved, key=lambda play: -values[play].worth)
    outs = sum(outlook.outs[code] < outlook.stuck for code in outlook.unseen if outlook.outs)
    if now.stock and b"" in ranked and _is_safe_to_wait(values[b""], values[ranked[0]]):
        ranked = ranked[ranked.index(b"") :]
    win = None
    if not now.stock and len(now.sizes) == 2 and len(ranked) > 1 and not outlook.is_rough:
        win = _apply_proofs(outlook, ranked, values)
        ranked.sort(key=lambda play: -values[play].worth)
    if win is not None:
        ranked = [win, *(play for play in ranked if play != win)]
    options = [
        Option(
            in_order(judge.cards(play)),
            values[play],
            solved.get(play),
            play == win and values[play].win_chance == 1,
        )
        for play in ranked
    ]
    others = {cards: values[play] for cards, play in extra.items()}
    return Ranking(options, others, outlook.stuck, outs if outlook.outs else None)


def _is_safe_to_wait(draw: Value, best: Value) -> bool:
    """In a round that is nearly won, a play's small lead is noise, and it feeds the others."""
    return draw.win_chance >= _NEARLY_WON and best.worth - draw.worth <= _SMALL_LEAD


def _apply_proofs(
    outlook: Outlook, ranked: list[bytes], values: dict[bytes, Value]
) -> bytes | None:
    """Put what the endgame search proves in the place of estimates. Gives a winning turn."""
    rules = outlook.situation.rules
    # The search knows heaps of cards and no layouts, so under these rules it may be wrong.
    is_exact = not (rules.binds_jokers or rules.jokers_per_meld or rules.max_play)
    results = proved_results(outlook.situation, ranked)
    outlook.judge.deadline += 0.2  # to value a play that only the search has found
    for play, result in results.items():
        if play not in values and (result != WIN or not is_exact):
            continue
        chance, points = values.get(play) or outlook.values([play])[0]
        if result == WIN:
            values[play] = Value(1.0 if is_exact else max(chance, _NEARLY_PROVED), max(points, 1))
            return play
        lost = Value(chance * _LEFT_OF_A_LOSS, min(points, -1))
        values[play] = Value(0.5, 0.0) if result == DRAW else lost
    return None
