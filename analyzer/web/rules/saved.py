"""The visitor's saved rule sets on a page: choosing, saving, sharing and deleting one."""

from collections.abc import Callable, Mapping
from functools import partial

import streamlit as st

from analyzer.game.rule_sets import MOST_LETTERS, NameTakenError, RuleSets
from analyzer.language import say
from analyzer.model.errors import RummyError
from analyzer.model.rules import Rules
from analyzer.puzzles.links import format_house, from_query
from analyzer.storage.errors import StoreError
from analyzer.web.links import address_of
from analyzer.web.text import plain, show_error, translated
from analyzer.web.visitor import visitor


def _own() -> RuleSets:
    return RuleSets(visitor().owner)


def saved_sets() -> dict[str, Rules]:
    try:
        return _own().all()
    except StoreError:
        return {}  # the message comes when there is something to save


def name_of(rules: Rules, sets: Mapping[str, Rules]) -> str | None:
    same = (name for name, other in sets.items() if (other, other.name) == (rules, rules.name))
    return next(same, None)


def rules_query(rules: Rules) -> dict[str, str]:
    return {"rules": rules.name} | ({"house": format_house(rules.house)} if rules.house else {})


def linked_rules() -> Rules | None:
    """The rules in the page's address, if it has any. Raises `InputError`."""
    query = {key: st.query_params.get(key, "") for key in ("rules", "house")}
    return from_query(query).position.rules if query["rules"] else None


def saved_set_buttons(scope: str) -> Rules | None:
    """A button for each saved set. Gives the one that has just been pressed."""
    if not (sets := saved_sets()):
        return None
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.caption(translated(say("Saved rules")), width="content")
        pressed = [
            r for name, r in sets.items() if st.button(plain(name), key=f"{scope} use {name}")
        ]
    return pressed[0] if pressed else None


def save_form(rules: Rules, scope: str, suggested: str = "") -> None:
    """Name these rules, or, if they have a name, share or delete them."""
    name = name_of(rules, saved_sets())
    try:
        if name is None:
            _ask_name(rules, scope, suggested)
            return
        st.markdown(plain(say("Saved as “{name}”. This link shares them:", name=name)))
        st.code(
            address_of(f"{visitor().origin}/", rules_query(rules) | {"name": name}),
            None,
            wrap_lines=True,
        )
        if st.button(translated(say("Delete this rule set")), key=f"{scope} delete"):
            st.session_state[f"{scope} deleting"] = name
        if st.session_state.get(f"{scope} deleting") == name:
            question = say("Delete the rule set “{name}”?", name=name)
            _confirm(f"{scope} deleting", question, say("Delete"), partial(_own().delete, name))
    except RummyError as error:
        show_error(error)


def _ask_name(rules: Rules, scope: str, suggested: str) -> None:
    with (
        st.form(f"{scope} save", border=False),
        st.container(horizontal=True, vertical_alignment="bottom"),
    ):
        name = st.text_input(
            translated(say("Name these rules")),
            suggested[:MOST_LETTERS],
            max_chars=MOST_LETTERS,
            placeholder=translated(say("Grandma's rules")),
        )
        pressed = st.form_submit_button(translated(say("Save")))
    asked = f"{scope} replacing"
    if pressed:
        try:
            _own().save(name, rules)
            st.rerun()
        except NameTakenError:
            st.session_state[asked] = name, rules
    if st.session_state.get(asked) == (name, rules):
        question = say(
            "You already have other rules called “{name}”. "
            "Replace them, or give these another name.",
            name=name,
        )
        _confirm(asked, question, say("Replace"), partial(_own().save, name, rules, replace=True))


def _confirm(asked: str, question: str, yes: str, act: Callable[[], object]) -> None:
    """`asked` is the key of the session's state that keeps the question open."""
    st.warning(plain(question))
    with st.container(horizontal=True):
        sure = st.button(translated(yes), type="primary", key=f"{asked} yes")
        declined = st.button(translated(say("Keep it")), key=f"{asked} no")
    if sure:
        act()
    if sure or declined:
        del st.session_state[asked]
        st.rerun()
