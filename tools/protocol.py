"""Writes the JavaScript types and the manual's reference from the protocol: `make protocol`."""

import inspect
from collections.abc import Callable
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin

from msgspec import Struct, structs

from analyzer.rooms import protocol
from analyzer.rooms.refusals import Reason
from tools.rules_table import PAGE, rules_page

ROOT = Path(__file__).parent.parent
_MADE = "Made from analyzer/rooms/protocol.py by `make protocol`."
_SIMPLE = {int: "number", float: "number", str: "string", bool: "boolean", NoneType: "null"}
_COMMANDS: tuple[type[Struct], ...] = get_args(protocol.Command)
_OTHERS = [
    shape
    for shape in vars(protocol).values()
    if inspect.isclass(shape)
    and issubclass(shape, Struct)
    and shape not in (Struct, protocol.BaseCommand, *_COMMANDS)
]
_BODIES = (protocol.NewRoom, protocol.Join, protocol.Claim, protocol.Hello, *_COMMANDS)


class Field(NamedTuple):
    name: str
    type: str  # in TypeScript
    note: str
    optional: bool


def _type(shape: Any) -> str:
    origin, parts = get_origin(shape), get_args(shape)
    if origin is Annotated:
        return _type(parts[0])
    if origin is Literal:
        return " | ".join(f'"{part}"' for part in parts)
    if origin in (Union, UnionType):
        return " | ".join(map(_type, parts))
    if origin is tuple:
        return f"({item})[]" if "|" in (item := _type(parts[0])) else f"{item}[]"
    if origin is dict:
        return f"Record<string, {_type(parts[1])}>"
    return _SIMPLE.get(shape) or str(shape.__name__)


def _fields(shape: type[Struct]) -> list[Field]:
    may_omit = shape in _BODIES or shape.__struct_config__.omit_defaults
    fields = []
    for field in structs.fields(shape):
        notes = [note for note in getattr(field.type, "__metadata__", ()) if isinstance(note, str)]
        optional = may_omit and not field.required
        fields.append(Field(field.name, _type(field.type), "".join(notes), optional))
    return fields


def types() -> str:
    lines = [f"// {_MADE}"]
    for shape in (*_OTHERS, *_COMMANDS):
        lines += ["", f"/** {shape.__doc__} */", f"export interface {shape.__name__} {{"]
        if tag := shape.__struct_config__.tag:
            lines.append(f'  kind: "{tag}";')
        lines += [f"  {f.name}{'?' * f.optional}: {f.type};" for f in _fields(shape)] + ["}"]
    commands = "".join(f"\n  | {shape.__name__}" for shape in _COMMANDS)
    return "\n".join([*lines, "", f"export type Command ={commands};", ""])


def _row(*cells: object) -> str:
    return "| " + " | ".join(str(cell).replace("|", r"\|") for cell in cells) + " |"


def reference() -> str:
    lines = [
        "# Protocol reference",
        "",
        f"{_MADE} [rooms.md](rooms.md) explains the routes.",
        "A field with `?` may be left out.",
        "",
        "## Commands",
        "",
        "Each has an `id` of up to 200 characters and a `kind`.",
        "With `at`, copied from a view, it is refused once that turn is over.",
        "",
        "| kind | does | fields |\n|---|---|---|",
    ]
    for shape in _COMMANDS:
        own = [field for field in _fields(shape) if field.name not in ("id", "at")]
        said = (f"`{f.name}{'?' * f.optional}: {f.type}` {f.note}".strip() for f in own)
        lines.append(_row(f"`{shape.__struct_config__.tag}`", shape.__doc__, "; ".join(said)))
    lines += ["", "## Refusals", "", "| code | status | meaning |\n|---|---|---|"]
    lines += [_row(f"`{reason.code}`", *reason.value) for reason in Reason]
    for shape in _OTHERS:
        lines += ["", f"## {shape.__name__}", "", str(shape.__doc__), ""]
        lines.append("| field | type | meaning |\n|---|---|---|")
        for field in _fields(shape):
            lines.append(
                _row(f"`{field.name}{'?' * field.optional}`", f"`{field.type}`", field.note)
            )
    return "\n".join([*lines, ""])


MADE: dict[Path, Callable[[], str]] = {
    ROOT / "analyzer/web/static/common/protocol.d.ts": types,
    ROOT / "docs/protocol.md": reference,
    PAGE: rules_page,
}

if __name__ == "__main__":
    for path, make in MADE.items():
        path.write_text(make(), encoding="utf-8")
