"""`streamlit run app.py` starts here."""

from pathlib import Path

import streamlit as st

from pages.server import server

app = st.App(
    Path(__file__).parent / "pages/server/entry.py",
    routes=server.routes(),
    middleware=server.middleware(),
    lifespan=server.lifespan,
    on_script_error=server.apologise,
)
