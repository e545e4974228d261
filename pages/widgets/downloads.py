"""A button for a file that is built on the click, with progress if that takes a while."""

from collections.abc import Callable
from pathlib import PurePath

import streamlit as st

from lr_core import DataError
from lr_core.present.charts.canvas import file_stem
from lr_core.present.exports.progress import Progress
from lr_core.workspace import Workspace
from pages.server import state
from pages.widgets.text import plain

Build = Callable[[Progress | None], bytes | str]
QUICK_ROWS = 20_000
ICON = ":material/download:"


def save_work(label: str, work: Workspace) -> None:
    st.download_button(
        label,
        work.save,
        f"{file_stem(PurePath(work.source.name).stem)}.bestfit",
        # The server compresses most other types again, which takes longer than the saving.
        "application/zip",
        icon=ICON,
        on_click=lambda: state.visitor().mark_saved(work),
    )


def download(label: str, file_name: str, contents: object, build: Build, rows: int) -> None:
    """`contents` is what the file is made from. When it changes, the file is built again."""
    key = f"download {label} {file_name}"
    if rows <= QUICK_ROWS:
        st.download_button(
            label, lambda: build(None), file_name, key=key, icon=ICON, on_click="ignore"
        )
        return
    # A download's own callback cannot draw, so a long file is prepared first and then saved.
    place, memo = st.empty(), state.visitor().memo

    def progress(share: float, words: str) -> None:
        place.progress(min(share, 1.0), plain(words))

    known, data = memo.get("file", (None, None))
    if known != (key, contents):
        if not place.button(label, f"prepare {key}", icon=ICON):
            return
        progress(0.0, "Preparing…")
        try:
            data = build(progress)
        except DataError as error:
            place.error(plain(error))
            return
        memo["file"] = ((key, contents), data)
    place.download_button(
        f"Ready. Save: {label}",
        data,
        file_name,
        key=key,
        icon=ICON,
        on_click="ignore",
        type="primary",
    )
