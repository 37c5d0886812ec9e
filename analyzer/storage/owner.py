"""Whose games, puzzle results and rule sets these are."""

from dataclasses import dataclass

from analyzer.language import say
from analyzer.model.errors import InputError

MACHINE = ""  # the owner of what was saved without a cookie


@dataclass(frozen=True)
class Owner:
    """A browser, known by the hash of its cookie.

    One at the server's own machine also has what belongs to the machine.
    """

    key: str | None = None
    is_local: bool = True

    @property
    def saves_as(self) -> str:
        """For the `owner` column of a new row. Raises `InputError` if there is nobody to name."""
        if not self.key and not self.is_local:
            raise InputError(say("saving needs a cookie to know you by; allow cookies, and reload"))
        return self.key or MACHINE

    @property
    def reads(self) -> tuple[str | None, str | None]:
        """For `WHERE owner IN (?, ?)`."""
        return self.key or None, MACHINE if self.is_local else None


AT_THE_MACHINE = Owner()
