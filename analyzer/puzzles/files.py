"""Finding the puzzles in files, folders and streams, one at a time."""

import io
import json
import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from analyzer.language import say
from analyzer.model.errors import InputError, located, printable
from analyzer.model.notation.files import decode, encoding_of, fenced_blocks, load_json, load_toml
from analyzer.puzzles.plain import load_plain
from analyzer.puzzles.puzzle import Puzzle, lenient_keys

MAX_BYTES = 1_000_000
SUFFIXES = (".toml", ".json", ".jsonl", ".txt")
TOO_LARGE = say("a puzzle may not be larger than 1 MB")
_SEVERAL = say("this has several puzzles; give each a file or a JSON line")
_HAND_LINE = re.compile(r"^[-*+ \t]*(hand|rack)[*\s]*[:=]", re.IGNORECASE | re.MULTILINE)
_HAND_KEY = re.compile(r"\b(hand|rack)\W{0,4}[:=]", re.IGNORECASE)


@dataclass(frozen=True)
class Entry:
    """A puzzle as found, not yet checked; or what was wrong with the text in its place."""

    place: str  # the file, and where in it
    default_name: str
    keys: object = None
    fault: str | None = None

    @property
    def name(self) -> str:
        name = lenient_keys(self.keys).get("name")
        return (str(name).strip() if isinstance(name, str | int) else "") or self.default_name

    def puzzle(self) -> Puzzle:
        """Raises `InputError` with the place in front."""
        with located(printable(self.place)):
            if self.fault is not None:
                raise InputError(self.fault)
            return Puzzle.from_keys(self.keys, self.default_name)


def bundled_folder() -> Path:
    """The puzzles that come with the project: inside an installed package, or in the checkout."""
    installed = Path(__file__).with_name("bundled")
    return installed if installed.is_dir() else Path(__file__).parents[2] / "puzzles"


def read_path(path: Path) -> Iterator[Entry]:
    """The puzzles in a file, or in a folder and the folders below it."""
    try:
        if not path.is_dir():
            with path.open("rb") as file:
                yield from read_stream(file, str(path))
            return
        files = _puzzle_files(path)
    except OSError as error:
        yield Entry(
            str(path), path.stem, fault=(error.strerror or "").lower() or say("cannot be read")
        )
        return
    if not files:
        yield Entry(
            str(path),
            path.name,
            fault=say("no puzzle files here ({endings})", endings=", ".join(SUFFIXES)),
        )
    for found in files:
        yield from read_path(Path(found))


def _puzzle_files(folder: Path) -> list[str]:
    def natural(name: str) -> str:
        return re.sub("[0-9]+", lambda number: number[0].zfill(20), name.lower())

    def refuse(error: OSError) -> None:
        raise error

    found = []
    for top, folders, names in os.walk(folder, onerror=refuse):
        folders[:] = sorted((name for name in folders if name[0] not in "._"), key=natural)
        paths = (Path(top, name) for name in sorted(names, key=natural))
        found += [str(path) for path in paths if _looks_like_a_puzzle(path)]
    return found


def _looks_like_a_puzzle(path: Path) -> bool:
    name, suffix = path.name.lower(), path.suffix.lower()
    if name.startswith((".", "~", "readme")) or name.endswith("~") or not path.is_file():
        return False
    if suffix in SUFFIXES:
        return True
    try:
        with path.open("rb") as file:
            head = file.read(4096)
    except OSError:
        return False
    text = head.decode(encoding_of(head), errors="ignore").removeprefix("\ufeff")
    return suffix not in (".md", ".py", ".bak") and bool(_HAND_LINE.search(text))


def read_bytes(data: bytes, name: str) -> Iterator[Entry]:
    """The puzzles in an upload."""
    return read_stream(io.BufferedReader(io.BytesIO(data)), name)


def read_stream(stream: io.BufferedReader, name: str) -> Iterator[Entry]:
    """The puzzles in a stream. The name's ending gives the format; without one, the text does."""
    stem, suffix = Path(name).stem, Path(name).suffix.lower()
    try:
        text = _Text(stream)
        start = text.first_line().lstrip()
        if not start.startswith(("{", "[")) and (inside := text.fenced_json()):
            text = _Text(io.BufferedReader(io.BytesIO(inside.encode())))
            start = text.first_line().lstrip()
        is_json = start.startswith("{") or re.match(r"\[\s*($|[{\[\]])", start)
        one_a_line = start.rstrip().endswith("}") and start.startswith("{") and suffix != ".json"
        if suffix != ".toml" and (one_a_line or (suffix == ".jsonl" and start.strip() not in "[{")):
            yield from _json_lines(text, name, stem)
        elif suffix != ".toml" and (is_json or suffix == ".json"):
            yield from _json(text, name, stem)
        else:
            yield Entry(name, stem, _toml_or_plain(text.whole(), suffix))
    except InputError as error:
        yield Entry(name, stem, fault=str(error))


class _Text:
    """A stream's text, never much more than a puzzle's worth at a time."""

    def __init__(self, stream: io.BufferedReader) -> None:
        head = stream.peek(4096)[:4096]
        wide = encoding_of(head[: len(head) // 4 * 4]) if b"\0" in head else None
        # Latin-1 passes bytes through, so that each piece can be decoded by what it holds.
        self._bytes_as = "utf-8" if wide else "latin-1"
        self._reader = io.TextIOWrapper(stream, wide or "latin-1", errors="replace")
        self._ahead: list[str] = []

    def decoded(self, raw: str) -> str:
        return decode(raw.encode(self._bytes_as))

    def first_line(self) -> str:
        """The start of the first line that is no blank or comment. It is still there to be read."""
        size = 0
        while size <= MAX_BYTES and (raw := self._reader.readline(MAX_BYTES + 1)):
            self._ahead.append(raw)
            size += len(raw)
            if _has_text(raw):
                return self.decoded(raw if len(raw) <= MAX_BYTES else raw[:80].strip() or "?")
        raise InputError(TOO_LARGE if size > MAX_BYTES else say("the file is empty"))

    def fenced_json(self) -> str | None:
        """The JSON in a Markdown fence, if there is some. The text is still there to be read."""
        self._ahead = io.StringIO(raw := self.read(MAX_BYTES + 1)).readlines()
        if len(raw) > MAX_BYTES:
            self._ahead[-1] += self._reader.readline(MAX_BYTES + 1)
            return None
        blocks = fenced_blocks(self.decoded(raw))
        found = [block for block in blocks if re.match(r"\s*(\[\s*)?\{", block)]
        if len(found) > 1:
            raise InputError(_SEVERAL)
        return next(iter(found), None)

    def read(self, size: int) -> str:
        ahead, self._ahead = "".join(self._ahead), []
        return ahead + self._reader.read(max(size - len(ahead), 0))

    def whole(self) -> str:
        raw = self.read(MAX_BYTES + 1)
        if len(raw) > MAX_BYTES:
            raise InputError(TOO_LARGE)
        return self.decoded(raw)

    def lines(self) -> Iterator[str | None]:
        """Each raw line, or None for one that is too long."""
        pieces = chain(self._ahead, iter(lambda: self._reader.readline(MAX_BYTES + 1), ""))
        for raw in pieces:
            too_long = len(raw.removesuffix("\n")) > MAX_BYTES
            yield None if too_long else raw
            while too_long and not raw.endswith("\n"):
                raw = next(pieces, "\n")


def _has_text(raw: str) -> bool:
    line = raw.strip(" \t\n\x0c\x1a\xa0\xc2\xef\xbb\xbf\ufeff")
    return bool(line) and not line.startswith(("#", "//"))


def _toml_or_plain(text: str, suffix: str) -> object:
    # A puzzle pasted from a chat or a Markdown page is the block that holds its hand.
    blocks = [block for block in fenced_blocks(text) if _HAND_KEY.search(block)]
    try:
        return load_json(text) if text.lstrip().startswith("{") else load_toml(text)
    except InputError:
        if len(blocks) > 1:
            raise InputError(_SEVERAL) from None
        if blocks:
            return _toml_or_plain(blocks[0], suffix)
        if suffix == ".toml" or text.lstrip().startswith("{"):
            raise
    return load_plain(text)


def _json_lines(text: _Text, name: str, stem: str) -> Iterator[Entry]:
    count = 0
    for number, raw in enumerate(text.lines(), 1):
        if raw is not None and not _has_text(raw):
            continue
        count += 1
        place = say("{file}: line {number}", file=name, number=number)
        default_name = f"{stem} #{count}"
        try:
            if raw is None:
                raise InputError(TOO_LARGE)
            entry = Entry(place, default_name, load_json(text.decoded(raw).rstrip()))
        except InputError as error:
            entry = Entry(place, default_name, fault=str(error))
        yield entry


def _json(text: _Text, name: str, stem: str) -> Iterator[Entry]:
    raw = text.read(MAX_BYTES + 1)
    items: Iterable[object]
    if len(raw) > MAX_BYTES:
        items = _long_list(raw, text)
    elif not isinstance(value := load_json(text.decoded(raw)), list):
        yield Entry(name, stem, value)
        return
    elif not (items := value):
        raise InputError(say("the list has no puzzles"))
    for count, keys in enumerate(items, 1):
        yield Entry(say("{file}: puzzle {count}", file=name, count=count), f"{stem} #{count}", keys)


def _long_list(raw: str, text: _Text) -> Iterator[object]:
    """A list too long to hold at once, an item at a time."""
    joint, at, decoder = re.compile(r"[^\[{]{0,1000}\[\s*"), 0, json.JSONDecoder()
    count = 0
    while found := joint.match(raw, at):
        at, count = found.end(), count + 1
        if len(raw) - at <= MAX_BYTES and (more := text.read(MAX_BYTES)):
            raw, at = (raw[at:] + more).lstrip(), 0
        try:
            end = decoder.raw_decode(raw, at)[1]
        except (ValueError, RecursionError):
            raise InputError(
                say("puzzle {count}: not valid JSON, or larger than 1 MB", count=count)
            ) from None
        if end - at > MAX_BYTES:
            raise InputError(say("puzzle {count}: {problem}", count=count, problem=TOO_LARGE))
        yield load_json(text.decoded(raw[at:end]))
        joint, at = re.compile(r"\s*,\s*"), end
    if not count:
        raise InputError(TOO_LARGE)
    if (raw[at:] + text.read(MAX_BYTES)).strip() != "]":
        raise InputError(say("not valid JSON after puzzle {count}", count=count))
