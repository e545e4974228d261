"""The user's text, kept as text where Streamlit would read Markdown.

Only what could mean something is escaped, because a screen reader hears a label's backslashes.
"""

import re

_MARKUP = re.compile(r"[\\`*_{}\[\]<>#$&|~:@]")
_STARTS_A_BLOCK = re.compile(r"^(\d+(?=[.)](?: |$))|(?=[-+=]))")
# Streamlit makes emoji, arrows and links even from escaped text. An empty `:red[]` splits them.
_JOINS_A_PATTERN = re.compile(r"(?<=[:<>~@])(?=\S)|(?<=-)(?=[->])|(?<=www)(?=\.)", re.IGNORECASE)


def plain(text: object) -> str:
    pieces = _JOINS_A_PATTERN.split(" ".join(str(text).split()))
    escaped = ":red[]".join(_MARKUP.sub(r"\\\g<0>", piece) for piece in pieces)
    return _STARTS_A_BLOCK.sub(r"\1\\", escaped)
