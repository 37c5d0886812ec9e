"""Everything that a client sends or is sent.

The JavaScript types and docs/protocol.md are made from this file by `make protocol`.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

Numbers = tuple[int, ...]
Layout = tuple[Numbers, ...]
Cards = tuple[str, ...]
Status = Literal["waiting", "playing", "round_over", "over"]
MoveKind = Literal["play", "draw", "pass", "timeout", "penalty"]


class NewRoom(Struct, kw_only=True, forbid_unknown_fields=True):
    """The body of `POST /api/rooms`."""

    name: Annotated[str, "the host's, who gets the first `human` seat"]
    rules: Annotated[str, "a preset"] = "manipulation"
    house: Annotated[dict[str, int | bool | str | None], "house rules"] = field(
        default_factory=dict
    )
    seats: Annotated[tuple[str, ...], "`human` or a computer level, in turn order"]
    hints: Annotated[bool, "whether the solver may help the players"] = True
    guests: Annotated[
        tuple[str, ...], "for pass and play: the other people's names, all on the host's device"
    ] = ()
    seed: Annotated[int | None, "only for a game with one person"] = None


class Join(Struct):
    """The body of `POST /api/rooms/ROOM/join`."""

    name: str


class Claim(Struct):
    """The body of `POST /api/rooms/ROOM/claim`."""

    key: Annotated[str, "what follows `#seat=` in a private link"]


class Hello(Struct):
    """The first message on a socket."""

    token: Annotated[str | None, "without one, the cookie counts; without either, you watch"] = None
    lang: Annotated[
        str | None, "the language of the sentences that you are sent; English unless given"
    ] = None


class BaseCommand(Struct, tag_field="kind", kw_only=True):
    id: Annotated[str, Meta(min_length=1, max_length=200)]
    at: str | None = None


class Start(BaseCommand, tag="start"):
    """Deal the first round. For a host, once the seats are filled."""


class Draw(BaseCommand, tag="draw"):
    """Draw from the stock."""

    until_playable: Annotated[bool, "go on while the turn does and there is no play"] = False


class Pass(BaseCommand, tag="pass"):
    """Pass, at an empty stock."""


class Play(BaseCommand, tag="play"):
    """Make a whole play, and end the turn."""

    table: Annotated[tuple[Cards, ...], "the whole table afterwards"]


class Lay(BaseCommand, tag="lay"):
    """Rearrange the table, legally or not, without ending the turn. The others see it."""

    layout: Annotated[Layout, "the whole table, in the numbers of `board.cards`"]


class End(BaseCommand, tag="end"):
    """End the turn with the table as it was laid."""


class Sort(BaseCommand, tag="sort"):
    """Save the order of your hand, in anyone's turn."""

    order: Numbers


class Pick(BaseCommand, tag="pick"):
    """Note that you have seen who starts. The game does not wait for it."""


Goal = Annotated[Literal["most", "winning"], "the most cards, or the best chance to win"]


class AskHint(BaseCommand, tag="hint"):
    """Ask for a hint."""

    goal: Goal = "most"


class AskAdvice(BaseCommand, tag="advise"):
    """Ask for the expert's choice. There is a reply only if it differs from the hint."""


class Best(BaseCommand, tag="best"):
    """Have the play of the hint laid out, after drawing if there is none."""

    goal: Goal = "most"


class Finish(BaseCommand, tag="finish"):
    """Have the half-made play completed."""


class NextRound(BaseCommand, tag="next_round"):
    """Deal the next round. For a host."""


class Rematch(BaseCommand, tag="rematch"):
    """Open one new room for the same people, whose tokens work there. See the view's `rematch`."""


class HandOver(BaseCommand, tag="hand_over"):
    """Give an empty seat, or an absent player's, to a computer. For a host."""

    seat: int
    level: str | None = None


class Free(BaseCommand, tag="free"):
    """Before the deal: empty a seat, for someone else to take. Your own, or any for a host."""

    seat: int


class TakeBack(BaseCommand, tag="take_back"):
    """Take your seat back from the computer."""


class Uncover(BaseCommand, tag="uncover"):
    """In pass and play: the next player has the device."""


class Look(BaseCommand, tag="look"):
    """On a socket: say whether you are looking, and get `presence` from now on."""

    away: Annotated[bool, "the tab is hidden"] = False
    busy: Annotated[bool, "the table is covered, which stops the clock on a single device"] = False
    touched: Annotated[bool, "the player has just touched the page, and so is there"] = False


Command = (
    Start | Draw | Pass | Play | Lay | End | Sort | Pick | AskHint | AskAdvice | Best | Finish
    | NextRound | Rematch | HandOver | Free | TakeBack | Uncover | Look
)  # fmt: skip


class Seated(Struct):
    """The answer to making or joining a room."""

    room: str
    seat: int
    token: Annotated[str, "shown this once"]


class PrivateLink(Struct):
    """The answer to `POST /api/rooms/ROOM/link`."""

    link: Annotated[str, "moves the seat to the device that opens it, once"]
    qr: Annotated[str, "the link as a QR code, in a `data:` address"]


class Health(Struct):
    """The answer to `GET /api/health`, while moves can be saved."""

    status: str
    rooms_in_memory: int


class Listing(Struct, frozen=True):
    """One of a visitor's games."""

    id: str
    title: str
    status: Status
    shared: Annotated[bool, "other people have seats on devices of their own"]
    exportable: bool
    updated: Annotated[float, "seconds since 1970"]
    rules: Annotated[str, "the preset; empty for a game of the first release, until it is opened"]
    house: dict[str, int | bool | str]
    about: Annotated[str, "the title without the game's name"]
    rounds_over: int


class Step(Struct):
    """One step of a play."""

    text: str
    layout: Annotated[Layout, "the table after it"]
    moved: Numbers
    broken: Annotated[Numbers, "the places in `layout` that are no meld"] = ()
    part: Annotated[int, "from 1; the table is legal after a part's last step"] = 1


class Hint(Struct):
    """Every grade of a hint at once."""

    count: str
    which: str = ""
    cards: Numbers = ()
    steps: tuple[Step, ...] = ()
    warning: Annotated[str, "what the most cards cost in win chance or points, if a lot"] = ""


class Advice(Struct):
    """The expert's choice."""

    brief: str
    reason: str
    steps: tuple[Step, ...]


class Reply(Struct, omit_defaults=True):
    """What only the sender of a command is told."""

    notice: str | None = None
    warn: Annotated[bool, "the notice says why nothing was done"] = False
    hint: Hint | None = None
    advice: Advice | None = None


class Opening(Struct):
    """How far an opening has come."""

    points: int
    needed: int


class Marks(Struct):
    """Cards to point out."""

    drawn: Annotated[Numbers, "by you, lately"] = ()
    played: Annotated[Numbers, "by the others since your last turn"] = ()
    moved: Annotated[Numbers, "likewise, from one meld to another"] = ()
    hinted: Numbers = ()


class Joker(Struct):
    """A joker on the table that is bound by the rules, or is a special one."""

    card: Annotated[int, "its number"]
    stands_for: Annotated[Cards, "each card that it may be read as"]
    locks: Annotated[bool, "its meld must stay together until it is replaced"]
    other_end: Annotated[Numbers, "its run with it at the other end, if it may be moved there"]


class Board(Struct, kw_only=True):
    """The table as it lies now. Cards go by number, which tells copies apart."""

    noun: Annotated[str, "`card` or `tile`"]
    cards: Annotated[Cards, "by number, which is the order in which you came to see them"]
    home: Annotated[Layout, "as the turn began"]
    layout: Annotated[Layout, "as the mover has it"]
    held: Annotated[Numbers, "your hand, with what you have put down this turn"]
    faults: Annotated[tuple[str | None, ...], "why each entry of `layout` is no meld"]
    jokers: tuple[Joker, ...] = ()
    fault: Annotated[str | None, "why your turn cannot end like this"] = None
    opening: Opening | None = None
    order: Annotated[Numbers, "of your hand"] = ()
    marks: Marks = field(default_factory=Marks)


class SeatView(Struct):
    """Who sits in a seat."""

    name: Annotated[str | None, "null while the seat is free"]
    player: Annotated[str, "`human` or a computer level"]
    stand_in: Annotated[str | None, "the level that plays for an absent person"]
    must_open: bool


class ClockView(Struct):
    """The turn's clock, when the message was made."""

    limit: int
    left: Annotated[float, "above `limit` while a computer's turn is being shown"]
    running: bool


class LoggedTurn(Struct, frozen=True):
    """A turn of this round, as everyone saw it."""

    seat: int
    kind: Annotated[MoveKind, "of its last move"]
    drawn: int
    played: Cards
    opens: bool


class Ending(Struct):
    """The result of a round."""

    winner: Annotated[int | None, "of the round; null for a draw"]
    match_winner: int | None
    blocked: Annotated[bool, "nobody could go on"]
    hands: tuple[Cards, ...]
    values: Numbers


class View(Struct, kw_only=True):
    """All that one seat, or a watcher, may know."""

    room: str
    version: Annotated[int, "rises with every change"]
    status: Status
    seat: Annotated[int | None, "yours; null for a watcher"]
    host: int
    rules: str
    house: dict[str, int | bool | str]
    hints: bool
    shared: Annotated[bool, "people play from several devices"]
    seats: tuple[SeatView, ...]
    rounds: Annotated[int, "in the match; with `match_points`, those dealt so far, but at least 2"]
    match_points: Annotated[int | None, "the total that ends the match, if one does"] = None
    round: Annotated[int, "from 1; 0 while waiting"] = 0
    turn: Annotated[int | None, "the seat to move; null while waiting"] = None
    at: Annotated[str, "a name for the turn under way"] = ""
    hand: Cards = ()
    table: Annotated[tuple[Cards, ...], "as the turn began"] = ()
    hand_sizes: Numbers
    opened: Annotated[tuple[bool, ...], "by seat: who has made a play this round"]
    stock_size: int = 0
    draws_on: Annotated[bool, "a draw does not end the turn"] = False
    draws_until_playable: Annotated[bool, "`until_playable` is worth offering"] = False
    timed_out: Annotated[bool, "the clock ended your last turn"] = False
    covered: Annotated[bool, "in pass and play: no hand is shown until `uncover`"] = False
    clock: ClockView | None = None
    board: Board | None = None
    numbered_for: Annotated[int | None, "the seat whose numbers `board` has; null for nobody's"] = (
        None
    )
    picks: Annotated[Cards, "by seat, the tiles that settled who starts, until `pick`"] = ()
    first: Annotated[int, "the seat that started the round"] = 0
    log: tuple[LoggedTurn, ...] = ()
    scores: Annotated[Layout, "by finished round, then by seat"] = ()
    totals: Numbers = ()
    ending: Ending | None = None
    rematch: Annotated[str | None, "the room of the rematch"] = None
    position: Annotated[str | None, "your position, as the query of the Analyze page"] = None
    reply: Annotated[Reply | None, "only in the answer to a command"] = None


class Replay(Struct):
    """A computer's turn, step by step."""

    seat: int
    drawn: int
    played: int
    layout: Annotated[Layout, "the table before it"]
    steps: tuple[Step, ...]


class Presence(Struct, frozen=True):
    """Who is there. It is not saved, and does not count in a view's `version`."""

    absent: Annotated[Numbers, "the people whose seats a computer may take"]
    watchers: int
    trouble: Annotated[str | None, "why the game is held up, if the fault is the server's"]
    asked: Annotated[Numbers, "the people who will soon be absent, unless they touch the page"] = ()
    anyone_hosts: Annotated[bool, "the game has waited for its host, so every player is one"] = (
        False
    )


class Refusal(Struct):
    """Why a request changed nothing."""

    code: str
    text: str


class Message(Struct, omit_defaults=True):
    """What a socket is sent. The body of an HTTP refusal is one with only `error`."""

    view: View | None = None
    replay: Replay | None = None
    presence: Presence | None = None
    error: Refusal | None = None
    done: Annotated[str | None, "the `id` of your command that this answers"] = None
