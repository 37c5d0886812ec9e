"""Sets of house rules that a visitor has named and saved."""

import json
from contextlib import suppress
from pathlib import Path

from analyzer.database import Database, data_folder
from analyzer.model.errors import InputError, printable
from analyzer.model.notation.files import load_json
from analyzer.model.rules import Rules

MOST_SETS, MOST_LETTERS = 50, 40
_SCHEMA = (
    """CREATE TABLE IF NOT EXISTS rule_sets (
        owner TEXT, name TEXT, rules TEXT NOT NULL, house TEXT NOT NULL, PRIMARY KEY (owner, name)
    )""",
)


class RuleSets:
    """One owner's sets. Any method may raise `StoreError`."""

    def __init__(self, owner: str = "", folder: Path | None = None) -> None:
        self._database = Database((folder or data_folder()) / "rules.sqlite", _SCHEMA, 1.0)
        self._owner = owner

    def all(self) -> dict[str, Rules]:
        """By name. A row that does not read hides no other, and is left as it is."""
        with self._database.transaction() as database:
            rows = database.execute(
                "SELECT name, rules, house FROM rule_sets WHERE owner = ? ORDER BY name",
                (self._owner,),
            ).fetchall()
        sets = {}
        for name, preset, house in rows:
            with suppress(InputError, AttributeError):
                sets[str(name)] = Rules.preset(preset, load_json(str(house)))
        return sets

    def save(self, name: str, rules: Rules) -> str:
        """Replaces a set of the same name. Gives the name as it was saved."""
        name = printable(" ".join(name.split()))
        if not 0 < len(name) <= MOST_LETTERS:
            raise InputError(f"give the rules a name of 1 to {MOST_LETTERS} letters")
        with self._database.transaction(write=True) as database:
            (others,) = database.execute(
                "SELECT count(*) FROM rule_sets WHERE owner = ? AND name != ?", (self._owner, name)
            ).fetchone()
            if others >= MOST_SETS:
                raise InputError(f"up to {MOST_SETS} rule sets can be saved; delete one first")
            database.execute(
                "INSERT OR REPLACE INTO rule_sets VALUES (?, ?, ?, ?)",
                (self._owner, name, rules.name, json.dumps(rules.house)),
            )
        return name

    def delete(self, name: str) -> None:
        with self._database.transaction(write=True) as database:
            database.execute(
                "DELETE FROM rule_sets WHERE owner = ? AND name = ?", (self._owner, name)
            )
