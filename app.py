"""For `streamlit run app.py`. Its settings are in .streamlit/config.toml."""

import streamlit as st

from analyzer.web.server import ENTRY, parts_for_streamlit_run

app = st.App(ENTRY, **parts_for_streamlit_run())
