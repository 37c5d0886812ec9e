"""Links from one page of the app to another."""

from collections.abc import Mapping
from urllib.parse import urlencode

import streamlit as st

from analyzer.web.text import plain


def address_of(page: str, query: Mapping[str, str]) -> str:
    return f"{page}?{urlencode(query)}"


def link_to(label: str, page: str, query: Mapping[str, str]) -> None:
    """It opens in a new tab, which leaves the work on this page as it is."""
    st.link_button(plain(label), address_of(page, query))
