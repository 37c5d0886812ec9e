"""Puzzles from seeded self-play."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import count
from random import Random

from analyzer.game.game import Game
from analyzer.game.moves import Move
from analyzer.game.seats import Seat
from analyzer.game.state import State
from analyzer.language import listed, say
from analyzer.model.cards import SPECIAL_JOKERS
from analyzer.model.errors import InputError
from analyzer.model.rules import Rules
from analyzer.puzzles.puzzle import Puzzle, expect_of
from analyzer.puzzles.solution import lets_rival_out, solution_of
from analyzer.puzzles.themes import themes_of
from analyzer.solver.play import Play
from analyzer.solver.solve import proved, solve

LEVELS = range(1, 6)
_SEATS = (Seat("North", "strong"), Seat("South", "strong"))
_PATIENCE = 300  # games in a row without a puzzle
_MOST_FROM_ONE_GAME = 2  # later turns of a game look much alike


def difficulty(best: Play) -> int:
    """1 to 5, by the fewest melds that a best play must break."""
    if not best.played:  # the more there is to rule out, the harder
        return min(1 + len(best.old_melds) * len(best.hand) // 40, 4)
    broken = len(best.old_melds) - best.melds_kept
    if broken <= 1:
        return 1 if best.cards_played <= (2 if broken else 5) else 2
    return min(broken + 1, 5)


def generate(
    rules: Rules,
    seed: int,
    level: int | None = None,
    theme: str | None = None,
    patience: int = _PATIENCE,
) -> Iterator[Puzzle]:
    """An endless supply: all of one level and theme, or else of whatever the games bring."""
    _check_possible(rules, theme)
    made = fruitless = 0
    for number in count():
        rng = Random(f"puzzles {seed} {number}")
        turns = self_play(rules, rng.getrandbits(48))
        found = (puzzle_from(*turn, theme) for turn in turns)
        puzzles = [p for p in found if p and level in (None, p.difficulty)]
        fruitless = 0 if puzzles else fruitless + 1
        if fruitless == patience:
            raise InputError(_none_found(patience, level, theme))
        # Most turns are simple lay-offs, which would crowd out the rest.
        puzzles.sort(key=lambda puzzle: rng.random() / (puzzle.difficulty or 1) ** 2)
        for puzzle in puzzles[: 1 if theme else _MOST_FROM_ONE_GAME]:
            made += 1
            title = rules.title + f" level {level}" * bool(level) + f": {theme}" * bool(theme)
            yield replace(puzzle, name=f"{title} no. {made}", source=f"self-play, seed {seed}")


def _none_found(games: int, level: int | None, theme: str | None) -> str:
    wanted = [say("difficulty {level}", level=level)] * bool(level)
    wanted += [say('theme "{theme}"', theme=theme)] * bool(theme)
    found = say("{games} games under these rules gave no puzzle", games=games)
    return (
        say("{problem} ({wanted})", problem=found, wanted=listed(wanted, ",")) if wanted else found
    )


def is_possible(rules: Rules, theme: str | None) -> bool:
    needs = {
        "free a joker": rules.jokers,
        "round the corner": rules.ace == "wrap",
        "open": rules.has_opening,
        **{f"{joker} joker": joker in rules.special_jokers for joker in SPECIAL_JOKERS},
    }
    return bool(needs.get(theme or "", True))


def _check_possible(rules: Rules, theme: str | None) -> None:
    if not is_possible(rules, theme):
        raise InputError(
            say('{game} with these rules has no puzzle on "{theme}"', game=rules.title, theme=theme)
        )


def puzzle_from(state: State, best: Play, theme: str | None) -> Puzzle | None:
    """This turn as a puzzle, if it has the theme and is worth asking."""
    position = best.position
    if len(best.old_melds) < 2 and theme != "open":
        return None
    if theme == "safe turn":
        return _safe_turn(state, best)
    is_bare = theme == "no play" and (len(position.hand) < 3 or position.must_open)
    if (
        bool(best.played) == (theme == "no play")
        or is_bare
        or (theme == "go out" and best.cards_played < 2)
    ):
        return None
    if theme not in (None, *(themes := themes_of(best))):
        return None
    return Puzzle(
        position=position, expect=expect_of(best), difficulty=difficulty(best), themes=themes
    )


def _safe_turn(state: State, best: Play) -> Puzzle | None:
    """The most cards let the next player go out, and some other play does not."""
    rival = (state.seat + 1) % len(state.hands)
    if best.cards_played < 2 or (state.rules.has_opening and not state.opened[rival]):
        return None
    puzzle = Puzzle(position=best.position, rival=state.hands[rival], themes=("safe turn",))
    if not lets_rival_out(puzzle, best.table) or lets_rival_out(puzzle, state.table):
        return None
    with suppress(InputError):
        safe = solution_of(puzzle)
        return replace(
            puzzle, expect={"cards_played": safe.cards_played}, difficulty=max(difficulty(best), 2)
        )
    return None


def self_play(rules: Rules, seed: int) -> Iterator[tuple[State, Play]]:
    """The turns of one round between two players who always play the most cards."""
    state = Game.new(rules, _SEATS, seed).state
    while not state.is_over:
        play = proved(solve(state.position, repeatable=True))
        if play.status == "optimal":
            yield state, play
        move = Move.play(play.table) if play.played else state.view(state.seat).draw_or_pass
        state = state.after_trusted(move)
