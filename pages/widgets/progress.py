"""A progress bar that appears only if the wait is long."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

import streamlit as st

from lr_core.reading import Progress
from pages.widgets.text import plain


@contextmanager
def progress_bar() -> Iterator[Progress]:
    started, bar = time.monotonic(), cache(st.empty)  # made only if the wait is long

    def progress(share: float, words: str) -> None:
        if time.monotonic() - started > 0.2:
            bar().progress(min(share, 1.0), plain(words))

    yield progress
    if bar.cache_info().currsize:
        bar().empty()
