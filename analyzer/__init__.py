"""Find the best play in manipulation rummy. The names in `__all__` are the public API."""

# The names are imported on first use, so that the command is ready for Ctrl-C at once.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from analyzer.analysis import advise, alternatives, outs, repair, review_game, why_stuck
    from analyzer.explain.check import check_move
    from analyzer.explain.steps import steps_of
    from analyzer.game.game import Game
    from analyzer.game.moves import Move
    from analyzer.game.view import View
    from analyzer.model.cards import Card
    from analyzer.model.errors import IllegalPlayError, InputError, RummyError, SolverError
    from analyzer.model.position import Position
    from analyzer.model.rules import Rules
    from analyzer.photo.reading import read_photo
    from analyzer.players.arena import arena, round_robin
    from analyzer.players.bots import BotError, play_game
    from analyzer.players.player import Player
    from analyzer.players.registry import LEVELS, make_player
    from analyzer.solver.play import Play
    from analyzer.solver.solve import solve
    from analyzer.solver.sweep import max_cards

__all__ = [
    "LEVELS",
    "BotError",
    "Card",
    "Game",
    "IllegalPlayError",
    "InputError",
    "Move",
    "Play",
    "Player",
    "Position",
    "Rules",
    "RummyError",
    "SolverError",
    "View",
    "advise",
    "alternatives",
    "arena",
    "check_move",
    "make_player",
    "max_cards",
    "outs",
    "play_game",
    "read_photo",
    "repair",
    "review_game",
    "round_robin",
    "solve",
    "steps_of",
    "why_stuck",
]

_HOMES = {
    "analysis": ("advise", "alternatives", "outs", "repair", "review_game", "why_stuck"),
    "explain.check": ("check_move",),
    "explain.steps": ("steps_of",),
    "game.game": ("Game",),
    "game.moves": ("Move",),
    "game.view": ("View",),
    "model.cards": ("Card",),
    "model.errors": ("IllegalPlayError", "InputError", "RummyError", "SolverError"),
    "model.position": ("Position",),
    "model.rules": ("Rules",),
    "photo.reading": ("read_photo",),
    "players.arena": ("arena", "round_robin"),
    "players.bots": ("BotError", "play_game"),
    "players.player": ("Player",),
    "players.registry": ("LEVELS", "make_player"),
    "solver.play": ("Play",),
    "solver.solve": ("solve",),
    "solver.sweep": ("max_cards",),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        from importlib import import_module

        for home, names in _HOMES.items():
            if name in names:
                globals()[name] = getattr(import_module(f"{__name__}.{home}"), name)
                return globals()[name]
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
