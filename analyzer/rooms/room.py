"""A room as one frozen value."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from hashlib import sha256
from typing import NamedTuple

from analyzer.game.deal import Deal, deal
from analyzer.game.draft import Draft
from analyzer.game.game import Game
from analyzer.game.seats import HUMAN, Seat
from analyzer.game.state import State
from analyzer.model.position import Position
from analyzer.model.rules import Rules
from analyzer.players.registry import PLAYERS
from analyzer.rooms.place import Place
from analyzer.rooms.protocol import LoggedTurn, Status

WATCHERS = -1  # the place that watchers share


class Chair(NamedTuple):
    name: str | None  # None while it waits for a person
    player: str = HUMAN  # or a computer level
    stand_in: str | None = None  # the level that plays for an absent person

    @property
    def level(self) -> str | None:
        """Of the computer that moves for this seat, if one does."""
        return self.stand_in if self.player == HUMAN else self.player


class Clock(NamedTuple):
    """Counts the turn's seconds, with or without a limit. Only `used` is saved."""

    used: float = 0.0
    since: float | None = None  # when it last started; None while it stands

    def read(self, now: float) -> float:
        return self.used + (0.0 if self.since is None else now - self.since)

    def set_to(self, running: bool, now: float) -> "Clock":
        return Clock(self.read(now), now if running else None)


@dataclass(frozen=True, kw_only=True)
class Room:
    id: str
    version: int = 1
    rules: Rules
    chairs: tuple[Chair, ...]
    host: int
    hints: bool = True
    seed: int = 0  # the game's, which its record gives away
    secret: str = ""  # where several people play, this deals instead, and is never given away
    one_device: bool = True  # a solo game, or pass and play
    holder: int | None = None  # in pass and play, who has uncovered their hand
    ownerless: bool = False  # saved before there were visitors: its address is its key
    rematch: str | None = None
    keys: Mapping[str, int] = field(default_factory=dict)  # seats, by hashed token or cookie
    links: Mapping[str, int] = field(default_factory=dict)  # seats, by hashed private link
    game: Game | None = None
    places: Mapping[int, Place] = field(default_factory=dict)  # the people's, and the watchers'
    log: tuple[LoggedTurn, ...] = ()  # of this round; kept, since every view has it
    clock: Clock = field(default_factory=Clock)

    @property
    def status(self) -> Status:
        if self.game is None:
            return "waiting"
        if not self.game.state.is_over:
            return "playing"
        return "over" if self.game.is_over else "round_over"

    @property
    def people(self) -> list[int]:
        return [seat for seat, chair in enumerate(self.chairs) if chair.player == HUMAN]

    @property
    def is_pass_and_play(self) -> bool:
        return self.one_device and len(self.people) > 1

    @property
    def is_playable(self) -> bool:
        """An imported record may have no person, or a player that is not ours."""
        return bool(self.people) and all(c.player in (HUMAN, *PLAYERS) for c in self.chairs)

    @property
    def mover(self) -> int | None:
        return self.game.state.seat if self.game and not self.game.state.is_over else None

    @property
    def is_computers_turn(self) -> bool:
        return self.mover is not None and self.chairs[self.mover].level is not None

    @property
    def is_covered(self) -> bool:
        """In pass and play, whether the device has yet to reach the person whose turn it is."""
        waits = self.mover is not None and self.holder != self.mover
        return waits and self.is_pass_and_play

    @property
    def turn_name(self) -> str:
        if self.game is None:
            return ""
        state = self.game.state
        return f"{len(self.game.rounds)}.{len(state.history) - len(state.drawn)}"

    def seat_of(self, keys: Iterable[str]) -> int | None:
        seats = (self.keys[key] for key in keys if key in self.keys)
        return next(seats, self.host if self.ownerless else None)

    def with_place(self, seat: int, place: Place) -> "Room":
        return replace(self, places={**self.places, seat: place})

    def with_chair(self, seat: int, chair: Chair) -> "Room":
        return replace(self, chairs=(*self.chairs[:seat], chair, *self.chairs[seat + 1 :]))

    def sharing_with(self, earlier: "Room") -> "Room":
        """For a copy from another process. Changes are told by identity, so restore that."""
        kept = {s: old for s, old in earlier.places.items() if old == self.places.get(s)}
        places = {**self.places, **kept}
        game = earlier.game if self.game == earlier.game else self.game
        same = replace(self, rules=earlier.rules, game=game, places=places)
        if (self.keys, self.links) == (earlier.keys, earlier.links):
            same = replace(same, keys=earlier.keys, links=earlier.links)
        return earlier if same == earlier else same

    def dealt(self) -> "Room":
        """With the first round, or the next."""
        if self.game:
            return self.at(self.game.next_round(self._secret_deal(len(self.game.rounds) + 1)))
        seats = [Seat(chair.name or "", chair.player) for chair in self.chairs]
        return self.at(Game.new(self.rules, seats, self.seed, self._secret_deal(1)))

    def at(self, game: Game) -> "Room":
        """With this game, and no turn in progress."""
        state = game.state
        places = {
            seat: Place(draft=Draft.start(seen_by(state, seat)), picked=bool(state.history))
            for seat in (*self.people, WATCHERS)
        }
        return replace(
            self, game=game, places=places, log=log_of(state), clock=Clock(), holder=None
        )

    def _secret_deal(self, round: int) -> Deal | None:
        if not self.secret:
            return None
        # Among several people, "the person starts" names nobody.
        by_lot = self.rules.first_player == "human"
        rules = replace(self.rules, first_player="lot") if by_lot else self.rules
        # Hashed, so that one round's deal tells nothing of the next.
        return deal(rules, len(self.chairs), sha256(f"{self.secret} {round}".encode()).hexdigest())


def seen_by(state: State, seat: int) -> Position:
    if seat == WATCHERS:
        return Position(rules=state.rules, table=state.table)
    return state.view(seat).position


def log_of(state: State) -> tuple[LoggedTurn, ...]:
    log: list[LoggedTurn] = []
    opened = set()
    for event in state.history:
        drawn = log.pop().drawn if log and log[-1].seat == event.seat else 0
        opens = bool(event.played and state.rules.has_opening) and event.seat not in opened
        if event.played:
            opened.add(event.seat)
        log.append(LoggedTurn(event.seat, event.kind, drawn + event.drawn, event.played, opens))
    return tuple(log)
