"""Streamlit's own Markdown is the judge of `plain`."""

import random
import string
import sys

from tests.browser.driving import ROOT, serving

TYPED = [
    "![](x)",
    "[a](b)",
    "$a$ and $$b$$",
    "<script>",
    "a_b_c *d* **e** ~~f~~ `g`",
    ":smile:",
    ":red[x]",
    ":material/home:",
    "a -> b <- c <-> d -- e >= f <= g ~= h",
    "www.example.com",
    "http://example.com",
    "a@example.com",
    "1. first",
    "2) second",
    "- item",
    "+ item",
    "# title",
    "> quote",
    "---",
    "===",
    "&amp; &#65;",
    "a\\b",
    "a|b",
    "a:{b}",
    '(c) it\'s "so"...',
    "12:30",
    "Price (£/kg)",
    "[^1]",
    "::a",
]
PIECES = [*string.punctuation, "a", "1", " ", "www.", "red", "smile"]
CHANCE = random.Random(0)
MIXED = [" ".join("".join(CHANCE.choices(PIECES, k=7)).split()) for _ in range(150)]


def test_any_text_is_shown_as_typed(new_tab, tmp_path):
    script = tmp_path / "shown.py"
    script.write_text(
        "import streamlit as st\nfrom pages.widgets.text import plain\n"
        f"for text in {TYPED + MIXED!r}:\n    st.markdown(plain(text))\nst.button('end')\n",
        encoding="utf-8",
    )

    def command(port):
        return [
            sys.executable,
            "-m",
            "streamlit",
            "run",
            str(script),
            f"--server.port={port}",
            "--server.headless=true",
        ]

    with serving(command=command, environment={"PYTHONPATH": str(ROOT)}) as (address, _):
        tab = new_tab(at=address)
        tab.page.goto(address)
        shown = tab.shows("end").settle().main.get_by_test_id("stMarkdown")
        assert [text.strip() for text in shown.all_inner_texts()] == TYPED + MIXED
        assert shown.locator("a, img, li, code, h1").count() == 0
