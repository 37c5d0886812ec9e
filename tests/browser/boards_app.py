"""A page with each kind of board on it, and some awkward text."""

import streamlit as st

from analyzer.model.notation.reading import parse_cards
from analyzer.model.position import Position
from analyzer.puzzles.puzzle import Puzzle
from analyzer.solver.solve import solve
from analyzer.web.board import show_position, solve_by_hand, step_player
from analyzer.web.text import plain

if "text" in st.query_params:
    with st.container(key="texts"):
        for text in st.query_params.get_all("text"):
            st.markdown(plain(text))
    st.stop()

split = Position.parse(["4-8h", "8cds"], "6h 8h Kc")
other = st.toggle("Another position")
position = Position.parse(["r4-6"], "r7 k1") if other else split
solve_by_hand(Puzzle(position=position), key="solve")
step_player(split, solve(split), key="steps")
with st.expander("Folded"):
    messy = Position.parse(["r4-6", "k1 k2", "b1-13"], "r7 r7 j")
    show_position(messy, key="show", mark_hand=parse_cards("r7 o9", messy.rules))
