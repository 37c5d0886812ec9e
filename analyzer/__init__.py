"""Find the best play in manipulation rummy. The names in `__all__` are the public API."""

# The names are imported on first use, so that the command is ready for Ctrl-C at once.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from analyzer.explain.steps import steps_of
    from analyzer.model.cards import Card
    from analyzer.model.errors import IllegalPlayError, InputError, RummyError, SolverError
    from analyzer.model.position import Position
    from analyzer.model.rules import Rules
    from analyzer.solver.play import Play
    from analyzer.solver.solve import solve
    from analyzer.solver.sweep import max_cards

__all__ = [
    "Card",
    "IllegalPlayError",
    "InputError",
    "Play",
    "Position",
    "Rules",
    "RummyError",
    "SolverError",
    "max_cards",
    "solve",
    "steps_of",
]

_HOMES = {
    "explain.steps": ("steps_of",),
    "model.cards": ("Card",),
    "model.errors": ("IllegalPlayError", "InputError", "RummyError", "SolverError"),
    "model.position": ("Position",),
    "model.rules": ("Rules",),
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
