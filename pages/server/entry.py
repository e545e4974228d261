"""The script that Streamlit runs for every page."""

from importlib import import_module

from pages.server.server import IMPORTS

if IMPORTS.is_alive():
    IMPORTS.join()

import_module("pages.server.frame").run()
