"""`streamlit run app.py` starts here."""

from pathlib import Path

import streamlit as st

from pages.shell import server

app = st.App(
    Path(__file__).parent / "pages/shell/entry.py",
    routes=server.routes(),
    middleware=server.middleware(),
    lifespan=server.lifespan,
    on_script_error=server.apologise,
)
