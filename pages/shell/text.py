"""The user's text, kept as text where Streamlit would read Markdown."""

import re
import string

_PUNCTUATION = re.compile(f"[{re.escape(string.punctuation)}]")
# Emoji codes, arrows and links are found after escapes are undone, so these need a break too.
_JOINS_A_PATTERN = re.compile(r"(?<=[:\-<>~@.])(?=\S)(?!(?<=\d\.)\d)")


def plain(text: object) -> str:
    pieces = _JOINS_A_PATTERN.split(" ".join(str(text).split()))
    return ":red[]".join(_PUNCTUATION.sub(r"\\\g<0>", piece) for piece in pieces)
