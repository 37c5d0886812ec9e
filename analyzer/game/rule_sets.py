"""Sets of house rules that a visitor has named and saved."""

import json
from contextlib import suppress
from pathlib import Path

from analyzer.language import say
from analyzer.model.errors import InputError, printable
from analyzer.model.notation.files import load_json
from analyzer.model.rules import Rules
from analyzer.storage.database import Database
from analyzer.storage.owner import AT_THE_MACHINE, MACHINE, Owner

MOST_SETS, MOST_LETTERS = 50, 40


class NameTakenError(InputError):
    """The owner has other rules of that name."""


class RuleSets:
    """One owner's sets. Any method may raise `StoreError`."""

    def __init__(self, owner: Owner = AT_THE_MACHINE, folder: Path | None = None) -> None:
        self._database, self._owner = Database(folder), owner

    def all(self) -> dict[str, Rules]:
        """By name. A row that does not read hides no other, and is left as it is."""
        with self._database.transaction() as database:
            rows = database.execute(
                "SELECT name, rules, house FROM rule_sets WHERE owner IN (?, ?) "
                "ORDER BY name, owner",
                self._owner.reads,
            ).fetchall()
        sets = {}
        for name, preset, house in rows:
            with suppress(InputError, AttributeError):
                sets[str(name)] = Rules.preset(preset, load_json(str(house)))
        return sets

    def save(self, name: str, rules: Rules, *, replace: bool = False) -> str:
        """Gives the name as it was saved. Without `replace`, it may raise `NameTakenError`.

        A set that is saved at the machine is given to the machine, so all its browsers have it.
        """
        name = printable(" ".join(name.split()))
        owner = MACHINE if self._owner.is_local else self._owner.saves_as
        if not 0 < len(name) <= MOST_LETTERS:
            raise InputError(say("give the rules a name of 1 to {most} letters", most=MOST_LETTERS))
        saved = rules.name, json.dumps(rules.house)
        with self._database.transaction(write=True) as database:
            query = (
                "SELECT name, owner, rules, house FROM rule_sets WHERE owner IN (?, ?) ORDER BY 2"
            )
            own = {row[0]: row[1:] for row in database.execute(query, self._owner.reads)}
            if name in own:
                if own[name][1:] != saved and not replace:
                    raise NameTakenError(
                        say('you already have other rules called "{name}"', name=name)
                    )
                owner = own[name][0]
            elif len(own) >= MOST_SETS:
                raise InputError(
                    say("up to {most} rule sets can be saved; delete one first", most=MOST_SETS)
                )
            database.execute("REPLACE INTO rule_sets VALUES (?, ?, ?, ?)", (owner, name, *saved))
        return name

    def delete(self, name: str) -> None:
        with self._database.transaction(write=True) as database:
            database.execute(
                "DELETE FROM rule_sets WHERE owner IN (?, ?) AND name = ?",
                (*self._owner.reads, name),
            )
