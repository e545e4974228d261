"""Mounts the small scripts in `browser/`."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st

BROWSER = Path(__file__).parents[1] / "browser"


@cache
def asset(name: str) -> str:
    return (BROWSER / name).read_text(encoding="utf-8")


def component(name: str, helpers: str = "") -> Callable[..., Any]:
    """`name`.js, after any script that it builds on."""
    script = helpers + asset(f"{name}.js")
    # Declared on each use, since a declaration lasts only as long as one Streamlit runtime.
    return st.components.v2.component(f"bestfit_{name}", js=script, isolate_styles=False)
