"""What `solve --json` prints and `POST /api/solve` answers. docs/commands.md explains the keys."""

from collections.abc import Sequence
from typing import Literal, NotRequired, TypedDict

from analyzer.explain.alternatives import count_moved
from analyzer.explain.idea import idea_of
from analyzer.explain.outs import Out, Outs
from analyzer.explain.step import Step, parts_of
from analyzer.explain.stuck import Stuck
from analyzer.solver.play import Play

Cards = Sequence[str]


class PlayKeys(TypedDict):
    status: Literal["optimal", "time_limit"]
    cards_played: int
    points: int
    goes_out: bool
    played: Cards
    hand: Cards
    table: Sequence[Cards]
    melds_kept: int
    cards_moved: int
    idea: str | None
    steps: Sequence[str]
    parts: Sequence[int]
    notes: Sequence[str]


class AlternativeKeys(PlayKeys):
    keeps_jokers: bool


class WhyKeys(TypedDict):
    card: str
    reason: str
    text: str
    cost: int | None
    needs: Cards


class OutKeys(TypedDict):
    card: str
    copies: int
    cards_played: int
    wins: bool
    points: NotRequired[int]


class OutsKeys(TypedDict):
    text: str
    unseen: int
    chance: float
    win_chance: float
    proved: bool
    cards: Sequence[OutKeys]


class ChoiceKeys(TypedDict):
    kind: str
    played: Cards
    win_chance: float
    points: float


class AdviceKeys(ChoiceKeys):
    reason: str
    warning: str
    choices: Sequence[ChoiceKeys]


class AnswerKeys(PlayKeys):
    name: str
    rules: str
    alternatives: NotRequired[Sequence[AlternativeKeys]]
    why: NotRequired[WhyKeys]
    outs: NotRequired[OutsKeys]
    advice: NotRequired[AdviceKeys]


def play_keys(play: Play, steps: Sequence[Step]) -> PlayKeys:
    return {
        "status": play.status,
        "cards_played": play.cards_played,
        "points": play.points,
        "goes_out": play.goes_out,
        "played": play.played,
        "hand": play.hand,
        "table": play.table,
        "melds_kept": play.melds_kept,
        "cards_moved": count_moved(play),
        "idea": idea_of(play),
        "steps": [step.text for step in steps],
        "parts": parts_of(play.position, steps),
        "notes": play.notes,
    }


def why_keys(why: Stuck) -> WhyKeys:
    return WhyKeys(card=why.card, reason=why.reason, text=why.text, cost=why.cost, needs=why.needs)


def outs_keys(outs: Outs) -> OutsKeys:
    return {
        "text": outs.text,
        "unseen": outs.unseen,
        "chance": outs.chance,
        "win_chance": outs.win_chance,
        "proved": outs.proved,
        "cards": [_out_keys(out, outs.question.objective) for out in outs.cards],
    }


def _out_keys(out: Out, objective: str) -> OutKeys:
    keys = OutKeys(card=out.card, copies=out.copies, cards_played=out.cards_played, wins=out.wins)
    if objective == "points":
        keys["points"] = out.size
    return keys
