"""How the sweep's functions are compiled."""

from collections.abc import Callable
from typing import Any, TypeVar

from numba.extending import register_jitable

F = TypeVar("F", bound=Callable[..., Any])

# No wrappers, reference counts or checks for division by zero: none is needed, and each slows
# the compiler.
OPTIONS: dict[str, Any] = {"no_cfunc_wrapper": True, "_nrt": False, "error_model": "numpy"}


def compiled(function: F) -> F:
    """Let compiled code call this function. To Python it stays as it is.

    It is inlined, since a call costs as much as most of these functions do.
    """
    return register_jitable(forceinline=True, **OPTIONS)(function)
