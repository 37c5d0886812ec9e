"""The form for a new game: against computers, with friends, or passing one device round."""

from dataclasses import dataclass, field
from functools import lru_cache

import streamlit as st

from analyzer.api.service import Service
from analyzer.game.deal import MAX_SEATS
from analyzer.game.game import HUMAN, MAX_NAME, MAX_SEED
from analyzer.model.errors import InputError, RummyError, located
from analyzer.model.rules import PRESETS, Rules, read_number
from analyzer.players.registry import DEFAULT_PLAYER, LEVELS, PLAYERS
from analyzer.rooms.protocol import NewRoom
from analyzer.web.choices import last_game, remember_game
from analyzer.web.play.address import open_room
from analyzer.web.play.suggestion import suggested_level
from analyzer.web.rules.form import House, checked, house_form, house_of, timer_form
from analyzer.web.rules.saved import linked_rules, save_form, saved_set_buttons
from analyzer.web.rules.words import summary
from analyzer.web.text import show_error
from analyzer.web.visitor import ask, visitor

SOLO, FRIENDS, PASS_AND_PLAY = "The computer", "Friends", "Pass and play"
_EXPLAINED = {
    FRIENDS: "Each on their own device. You get a link, a code and a QR code to invite them.",
    PASS_AND_PLAY: "Everyone on this device, with the hand covered between turns.",
}


@dataclass
class Choices:
    """Kept apart from the widgets, whose values Streamlit drops once they are off the page."""

    game: str = ""
    company: str = SOLO
    opponents: int = 1  # computers, in a solo game
    friends: int = 1
    computers: int = 0  # beside friends
    level: str = DEFAULT_PLAYER
    hints: bool = True
    seconds: int | None = None
    seed: str = ""
    names: dict[int, str] = field(default_factory=dict)  # the visitor's is 0
    houses: dict[str, House] = field(default_factory=dict)  # by game


@lru_cache(maxsize=2000)
def _choices_of(visitor_key: str) -> Choices:
    """By visitor, since leaving a game loads the page anew."""
    return Choices()


def show_new_game() -> Rules:
    """Returns the rules chosen, as far as they can be read."""
    key = visitor().key
    choices = _choices_of(key) if key else st.session_state.setdefault("choices", Choices())
    if choices.game and "last game" not in st.session_state:
        remember_game(choices.game)
    games, is_linked = st.container(), _follow_link(choices)
    with st.container():  # always there, so that a first saved set does not shift what follows
        if saved := saved_set_buttons("lobby"):
            _take(choices, saved)
    st.session_state.setdefault("game", last_game())
    games.pills(
        "Game",
        list(PRESETS),
        required=True,
        format_func=lambda name: PRESETS[name].title,
        wrap=True,
        key="game",
    )
    remember_game(game := st.session_state["game"])
    choices.game = game
    preset, about = PRESETS[choices.game], st.empty()
    _choose_company(choices)
    start = st.container()
    with st.expander("House rules", expanded=is_linked):
        saving = st.container()
        house = choices.houses[preset.name] = house_form(
            preset, choices.houses.get(preset.name, {}), preset.name
        )
        if choices.company == SOLO:
            choices.seconds = timer_form(choices.seconds)
    if choices.company == SOLO:
        with st.expander("Name and seed"):
            _ask_name(choices, 0, "Your name", "You")
            tip = "The same seed deals the same hands."
            choices.seed = st.text_input(
                "Seed", choices.seed, placeholder="Random", help=tip, key="seed"
            )
    with start:
        label = "Make a room" if choices.company == FRIENDS else "Start game"
        pressed = st.button(label, type="primary", width="stretch", key="start")
        rules = preset
        try:
            rules = checked(preset, house | {"turn_seconds": choices.seconds})
            with saving:
                save_form(rules, "lobby", st.query_params.get("name", ""))
            about.caption(summary(rules))
            if pressed:
                _start(choices, rules)
        except RummyError as error:
            if rules is preset and not pressed:
                about.caption("Mend the house rules to start.")
            show_error(error)
    return rules


def _follow_link(choices: Choices) -> bool:
    """A shared rule set fills in the form once, and can then be changed like any other."""
    try:
        linked = linked_rules()
    except InputError as error:
        show_error(error)
        return False
    if linked and linked != st.session_state.get("linked rules"):
        st.session_state["linked rules"] = linked
        _take(choices, linked)
    return linked is not None


def _take(choices: Choices, rules: Rules) -> None:
    choices.houses[rules.name], choices.seconds = house_of(rules), rules.turn_seconds
    st.session_state.update(game=rules.name, timer=rules.turn_seconds is not None)
    if rules.turn_seconds:
        st.session_state["seconds"] = rules.turn_seconds


def _choose_company(choices: Choices) -> None:
    def pick(label: str, options: range, now: int) -> int:
        chosen: int = st.segmented_control(label, options, default=now, required=True, key=label)
        return chosen

    choices.company = st.segmented_control(
        "Play with", (SOLO, *_EXPLAINED), default=choices.company, required=True, key="company"
    )
    solo = choices.company == SOLO
    if not solo:
        st.caption(_EXPLAINED[choices.company])
    with st.container(horizontal=True, gap="medium"):
        if solo:
            choices.opponents = pick("Opponents", range(1, MAX_SEATS), choices.opponents)
        else:
            choices.friends = pick("Other people", range(1, MAX_SEATS), choices.friends)
            choices.computers = pick("Computers", range(MAX_SEATS - 1), choices.computers)
        if solo or choices.computers:
            choices.level = st.pills(
                "Level",
                LEVELS,
                default=choices.level,
                required=True,
                format_func=str.title,
                key="level",
                wrap=True,
            )
    if solo or choices.computers:
        st.caption(PLAYERS[choices.level].description)
    if solo and (suggestion := suggested_level()):
        st.caption(f":material/lightbulb: {suggestion.text}")
    if solo:
        return
    with st.container(horizontal=True):
        if choices.company == FRIENDS:
            _ask_name(choices, 0, "Your name", "")
        else:
            for at in range(choices.friends + 1):
                _ask_name(choices, at, f"Name {at + 1}", f"Player {at + 1}")
    with st.container(horizontal=True, vertical_alignment="center"):
        choices.hints = st.toggle("Allow hints", choices.hints, key="hints")
        choices.seconds = timer_form(choices.seconds)


def _ask_name(choices: Choices, at: int, label: str, placeholder: str) -> None:
    choices.names[at] = st.text_input(
        label,
        choices.names.get(at, ""),
        placeholder=placeholder,
        max_chars=MAX_NAME,
        key=f"name {at}",
        width=170,
    )


def _start(choices: Choices, rules: Rules) -> None:
    if visitor().key is None:
        raise InputError("a game needs a cookie to know its player; allow cookies, and reload")
    solo, names = choices.company == SOLO, choices.names
    people, computers = (1, choices.opponents) if solo else (choices.friends + 1, choices.computers)
    typed = [names.get(at, "").strip() for at in range(people)]
    if choices.company == FRIENDS and not typed[0]:
        raise InputError("give your name, so that your friends know who invites them")
    name, *others = (n or ("You" if solo else f"Player {at + 1}") for at, n in enumerate(typed))
    with located("seed"):
        seed = read_number(choices.seed, 0, MAX_SEED) if solo and choices.seed.strip() else None
    order = NewRoom(
        name=name,
        rules=rules.name,
        house=dict(rules.house),
        seats=(HUMAN,) * people + (choices.level,) * computers,
        hints=solo or choices.hints,
        guests=tuple(others) if choices.company == PASS_AND_PLAY else (),
        seed=seed,
    )
    open_room(ask(Service.create, order, choices.company != FRIENDS).room)
