"""The left half of the Analyze page: the game, and the ways to enter a position."""

from functools import partial

import streamlit as st

from analyzer.model.errors import RummyError
from analyzer.model.rules import HOUSE_CHOICES, HOUSE_RANGES, Rules
from analyzer.puzzles.links import format_house
from analyzer.web.analyze.editor import Editor
from analyzer.web.analyze.picker import show_picker
from analyzer.web.analyze.sheet import Sheet
from analyzer.web.play.house import CHOICE_LABELS, LABELS, choose_game, describe
from analyzer.web.text import show_error
from analyzer.web.uploads import uploaded_puzzle
from analyzer.web.visitor import own_games, turns_of

_POSITION_RULES = (
    *("jokers", "copies", "min_meld", "opening_points", "suits", "ranks"),
    *("ace", "distinct_suits", "manipulate_after_opening"),
)
_SETTINGS = ("rules", "house", "opened", "objective", "play", "keep")


def _field_of(mistake: str | None) -> str:
    return (mistake or "").partition(":")[0]


def show_entry(editor: Editor, mistake: str | None) -> None:
    """`mistake` is what is wrong with the sheet, starting with the name of its field."""
    rules = editor.sheet.game()
    choose_game(
        width="stretch",
        label_visibility="collapsed",
        **editor.bind("rules", rules.name, partial(_switch_game, rules)),
    )
    tap, type_, upload, games = st.tabs(["Tap", "Type", "Upload", "From a game"])
    with tap:
        show_picker(editor)
        if mistake:
            show_error(mistake)
    with type_:
        _typed(editor, rules, mistake)
    with upload:
        if (puzzle := uploaded_puzzle("analyze")) and st.button(
            "Use this position", type="primary"
        ):
            editor.put(Sheet.of(puzzle.position, puzzle.objective))
            st.rerun()
    with games:
        try:
            _from_a_game(editor)
        except RummyError as error:
            show_error(error)
    with st.container(horizontal=True):
        st.button("Undo", on_click=editor.undo, disabled=not editor.earlier, key="analyze-undo")
        blank = Sheet(rules=rules.name, house=format_house(rules.house))
        st.button("Clear", on_click=editor.put, args=(blank,))
        if (field := _field_of(mistake)) in _SETTINGS:
            st.button(f"Reset {field}", type="primary", on_click=editor.change, kwargs={field: ""})
    if rules.house:
        st.caption(". ".join(describe(rules)) + ".")
    with st.expander("House rules"):
        _house_rules(editor, rules)


def _switch_game(rules: Rules, name: str) -> dict[str, str]:
    """House rules go along, but for those that depend on the deck."""
    house = {k: v for k, v in rules.house.items() if k not in ("suits", "ranks", "hand_size")}
    return {"rules": name, "house": format_house(house)}


def _typed(editor: Editor, rules: Rules, mistake: str | None) -> None:
    cards = rules.pieces == "cards"
    st.text_area(
        "Table",
        placeholder="4-8h | 8c 8d 8s" if cards else "r4-8 | k9 b9 o9",
        **editor.bind("table", editor.sheet.table, lambda text: {"table": text}),
    )
    # Always there, so that a message that comes or goes does not remount the field below.
    under_table = st.empty()
    st.text_input(
        "Hand",
        placeholder="6h Kc" if cards else "r6 j",
        **editor.bind("hand", editor.sheet.hand, lambda text: {"hand": text}),
    )
    if mistake:
        with under_table if _field_of(mistake) == "table" else st.container():
            show_error(mistake)
    suits = (
        "c, d, h and s are the suits" if cards else "k is black, b blue, o orange, r red, j a joker"
    )
    st.caption(f"Put each meld on its own line, or part them with |. {suits}.")


def _from_a_game(editor: Editor) -> None:
    titles = {game.id: game.title for game in own_games()}
    if not titles:
        st.caption("Games that you play or import will be here.")
        return
    id = st.selectbox("Saved game", titles, None, format_func=titles.__getitem__)
    if id is None:
        return
    states = turns_of(id)
    turn = st.selectbox("Turn", states, len(states) - 1 if states else None)
    if turn is not None:
        sheet = Sheet.of_turn(states[turn])
        st.button("Use this turn", type="primary", on_click=editor.put, args=(sheet,))


def _house_rules(editor: Editor, rules: Rules) -> None:
    def edit(key: str, value: object) -> dict[str, str]:
        now = editor.sheet.game()
        return {"rules": now.name, "house": format_house(now.with_house({key: value}).house)}

    with st.container(horizontal=True):
        for key in _POSITION_RULES:
            if key in ("suits", "ranks") and rules.pieces == "cards":
                continue
            bound = editor.bind(f"house-{key}", getattr(rules, key), partial(edit, key))
            if key in HOUSE_RANGES:
                st.number_input(LABELS[key], *HOUSE_RANGES[key], width=150, **bound)
            elif key in HOUSE_CHOICES:
                name = CHOICE_LABELS.__getitem__
                st.selectbox(LABELS[key], HOUSE_CHOICES[key], format_func=name, width=230, **bound)
            else:
                st.toggle(LABELS[key], **bound)
