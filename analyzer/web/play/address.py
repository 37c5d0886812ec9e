"""Going to a room."""

import streamlit as st


def open_room(id: str) -> None:
    st.query_params.from_dict({"room": id})
    st.rerun()
