"""The form for a new game: against computers, with friends, or passing one device round."""

from dataclasses import dataclass, field
from functools import lru_cache

import streamlit as st

from analyzer.api.service import Service
from analyzer.game.deal import MAX_SEATS
from analyzer.game.records import MAX_SEED
from analyzer.game.rule_words import summary
from analyzer.game.seats import HUMAN, MAX_NAME
from analyzer.language import capitalized, say, sentences
from analyzer.model.errors import InputError, RummyError, located
from analyzer.model.rules import PRESETS, Rules
from analyzer.model.values import read_number
from analyzer.players.registry import LEVELS, PLAYERS, say_level
from analyzer.rooms.protocol import NewRoom
from analyzer.web.choices import FIRST_GAME, last_game, recalled, remember, remember_game
from analyzer.web.play.address import open_room
from analyzer.web.play.games import choose_game
from analyzer.web.play.suggestion import suggested_level
from analyzer.web.rules.form import House, checked, house_form, house_of, labelled, timer_form
from analyzer.web.rules.saved import linked_rules, save_form, saved_set_buttons
from analyzer.web.text import plain, show_error, translated
from analyzer.web.visitor import ask, visitor

SOLO, FRIENDS, PASS_AND_PLAY = "solo", "friends", "pass and play"
_FIRST_LEVEL = "easy"
_COMPANY = {SOLO: say("The computer"), FRIENDS: say("Friends"), PASS_AND_PLAY: say("Pass and play")}
_EXPLAINED = {
    FRIENDS: say("Each on their own device. You get a link, a code and a QR code to invite them."),
    PASS_AND_PLAY: say("Everyone on this device, with the hand covered between turns."),
}


@dataclass
class Choices:
    """Kept apart from the widgets, whose values Streamlit drops once they are off the page."""

    game: str = ""
    company: str = SOLO
    opponents: int = 1  # computers, in a solo game
    friends: int = 1
    computers: int = 0  # beside friends
    level: str = ""
    hints: bool = True
    seconds: int | None = None
    seed: str = ""
    names: dict[int, str] = field(default_factory=dict)  # the visitor's is 0
    houses: dict[str, House] = field(default_factory=dict)  # by game

    @property
    def people_and_computers(self) -> tuple[int, int]:
        return (1, self.opponents) if self.company == SOLO else (self.friends + 1, self.computers)


@lru_cache(maxsize=2000)
def _choices_of(visitor_key: str) -> Choices:
    """By visitor, since leaving a game loads the page anew."""
    return Choices()


def _own_choices() -> Choices:
    key = visitor().key
    choices = _choices_of(key) if key else st.session_state.setdefault("choices", Choices())
    choices.level = choices.level or recalled("level", LEVELS, _FIRST_LEVEL)
    return choices


def _choose_preset(choices: Choices) -> Rules:
    games = st.container()
    _follow_link(choices)
    with st.container():  # always there, so that a first saved set does not shift what follows
        if saved := saved_set_buttons("lobby"):
            _take(choices, saved)
    with games:
        choices.game = choose_game(last_game(choices.game or FIRST_GAME))
    remember_game(choices.game)
    return PRESETS[choices.game]


def choose_rules() -> Rules:
    """Only the choice of a game. It comes with the house rules last set for it, if they hold."""
    choices = _own_choices()
    preset = _choose_preset(choices)
    try:
        return checked(preset, choices.houses.get(preset.name, {}))
    except InputError:
        return preset


def show_new_game() -> Rules:
    """Returns the rules chosen, as far as they can be read."""
    choices = _own_choices()
    preset, about = _choose_preset(choices), st.empty()
    linked_name = st.session_state.get("linked name")
    _choose_company(choices)
    start, seats = st.container(key="go"), sum(choices.people_and_computers)
    with st.expander(translated(say("House rules")), expanded=linked_name is not None):
        saving = st.container()
        house = choices.houses[preset.name] = house_form(
            preset, choices.houses.get(preset.name, {}), preset.name
        )
        if choices.company == SOLO:
            choices.seconds = timer_form(choices.seconds)
    if choices.company == SOLO:
        with st.expander(translated(say("Name and deal number"))):
            _ask_name(choices, 0, translated(say("Your name")), translated(say("You")))
            tip = translated(say("The same number deals the same hands."))
            choices.seed = st.text_input(
                translated(say("Deal number")),
                choices.seed,
                placeholder=translated(say("Random")),
                help=tip,
                key="seed",
            )
    with start:
        label = (
            translated(say("Make a room"))
            if choices.company == FRIENDS
            else translated(say("Start game"))
        )
        pressed = st.button(label, type="primary", width="stretch", key="start")
        rules = None
        try:
            rules = checked(preset, house | {"turn_seconds": choices.seconds}, seats)
            with saving:
                save_form(rules, "lobby", linked_name or "")
            seed = choices.seed.strip() if choices.company == SOLO else ""
            seeded = say("This is deal number {seed}.", seed=seed) if seed else ""
            about.caption(plain(sentences(summary(rules), seeded)))
            if pressed:
                _start(choices, rules)
        except RummyError as error:
            if rules:
                show_error(error)
                return rules
            about.caption(translated(say("Mend the house rules to start.")))
            with st.container(key="rule-fault"):  # in sight wherever the long form is scrolled to
                show_error(error)
    return rules or preset


def _follow_link(choices: Choices) -> None:
    """Shared rules fill in the form and then leave the address, so a refresh undoes no edit."""
    try:
        linked = linked_rules()
    except InputError as error:
        return show_error(error)
    if linked:
        _take(choices, linked)
        st.session_state["linked name"] = st.query_params.get("name", "")
        kept = st.query_params.to_dict().items()
        st.query_params.from_dict({k: v for k, v in kept if k not in ("rules", "house", "name")})
    return None


def _take(choices: Choices, rules: Rules) -> None:
    choices.houses[rules.name], choices.seconds = house_of(rules), rules.turn_seconds
    remember_game(rules.name)
    st.session_state["timer"] = rules.turn_seconds is not None
    if rules.turn_seconds:
        st.session_state["seconds"] = rules.turn_seconds


def _choose_company(choices: Choices) -> None:
    def pick(label: str, key: str, options: range, now: int) -> int:
        chosen: int = st.segmented_control(
            translated(label), options, default=min(now, options[-1]), required=True, key=key
        )
        return chosen

    choices.company = st.segmented_control(
        translated(say("Play with")),
        list(_COMPANY),
        default=choices.company,
        required=True,
        format_func=labelled(_COMPANY),
        key="company",
        wrap=True,
    )
    solo = choices.company == SOLO
    if not solo:
        st.caption(plain(_EXPLAINED[choices.company]))
    with st.container(horizontal=True, gap="medium"):
        if solo:
            choices.opponents = pick(
                say("Opponents"), "opponents", range(1, MAX_SEATS), choices.opponents
            )
        else:
            choices.friends = pick(
                say("Other people"), "friends", range(1, MAX_SEATS), choices.friends
            )
            free = MAX_SEATS - choices.friends - 1
            choices.computers = pick(
                say("Computers"), "computers", range(free + 1), choices.computers
            )
        if solo or choices.computers:
            choices.level = st.pills(
                translated(say("Level")),
                LEVELS,
                default=choices.level,
                required=True,
                format_func=labelled({level: capitalized(say_level(level)) for level in LEVELS}),
                key="level",
                wrap=True,
            )
            remember("level", choices.level)
    if solo or choices.computers:
        st.caption(plain(PLAYERS[choices.level].description))
    if solo and (suggestion := suggested_level()):
        st.caption(f":material/lightbulb: {plain(suggestion.text)}")
    if solo:
        return
    with st.container(horizontal=True):
        if choices.company == FRIENDS:
            _ask_name(choices, 0, translated(say("Your name")), "")
        else:
            for at in range(choices.friends + 1):
                _ask_name(
                    choices, at, translated(say("Name {number}", number=at + 1)), _usual_name(at)
                )
    with st.container(horizontal=True, vertical_alignment="center"):
        choices.hints = st.toggle(translated(say("Allow hints")), choices.hints, key="hints")
        choices.seconds = timer_form(choices.seconds)


def _usual_name(at: int) -> str:
    return translated(say("Player {number}", number=at + 1))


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
        raise InputError(say("a game needs a cookie to know its player; allow cookies, and reload"))
    solo, names = choices.company == SOLO, choices.names
    people, computers = choices.people_and_computers
    typed = [names.get(at, "").strip() for at in range(people)]
    if choices.company == FRIENDS and not typed[0]:
        raise InputError(say("give your name, so that your friends know who invites them"))
    name, *others = (
        n or (translated(say("You")) if solo else _usual_name(at)) for at, n in enumerate(typed)
    )
    with located(say("Deal number")):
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
    room = ask(Service.create, order, choices.company != FRIENDS).room
    choices.seed = ""  # or the next game would have the same deal
    open_room(room)
