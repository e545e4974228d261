"""A path or bytes to UTF-8 text, or a refusal that says what the file is instead."""

import codecs
import io
import os
import re
from itertools import islice
from pathlib import Path

import chardet

from lr_core.errors import DataError
from lr_core.reading import limits

_DETECTED = (
    *("utf-8", "utf-16", "cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256"),
    *("cp874", "cp932", "gb18030", "big5", "cp949"),
)
# Baltic and Mac Roman can be chosen but are never detected, as Western text is mistaken for them.
ENCODINGS = (*_DETECTED, "cp1257", "mac-roman")
_VARIANTS = ("utf-8-sig", "utf-16-le", "utf-16-be", "utf-32", "euc-jp")
_ACCENTED_WORD = re.compile(rb"[A-Za-z]{,20}[\x80-\xff][\x40-\xff]*")
_WORDS_SHOWN = 2000
_SIGNS = "£€¥°µ²³±‰–".encode("cp1252")
_START_BYTES = 4096
WAY_OUT = "Save the table as CSV or as an Excel workbook, and open that."

_OTHER_FORMATS = {
    "a PDF document": rb"%PDF-",
    "an image": rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\x00|MM\x00\*|RIFF....WEBP",
    "a compressed archive": rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a|\x28\xb5\x2f\xfd",
    "a Parquet file": rb"PAR1\x15",
    "a database": rb"SQLite format 3",
    "a rich-text document": rb"\{\\rtf",
    "a web page (HTML)": rb"\s*<(?i:!doctype html|!--|(html|head|body|table|meta|div|style)[\s>])",
    "XML": rb"\s*<(\?xml|svg\s|(\w+)[^<>]*>\s*<\w+[^<>]*>[^<>]*<)",
    "JSON": rb'\s*(\{\s*["}]|\[\s*[\[{"\]]|\[[-\d.,\s]*\]\s*\Z)',
}


def load(source: str | os.PathLike | bytes) -> bytes:
    if isinstance(source, bytes | bytearray | memoryview):
        limits.check_bytes(len(source))
        return bytes(source)
    if not isinstance(source, str | os.PathLike):
        raise DataError(f"Expected a file's path or its bytes, not {type(source).__name__}.")
    try:
        limits.check_bytes(Path(source).stat().st_size)
        return Path(source).read_bytes()
    except DataError:
        raise
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise DataError(f"Could not open “{source!s:.200}”: {cause}. Check the path.") from error


def decode(data: bytes, encoding: str | None) -> tuple[bytes, str]:
    """The text as UTF-8, and the encoding that it came in."""
    _refuse_other_formats(data)
    given, is_ascii = data, data.isascii()
    name = encoding or _detect(data, is_ascii)
    try:
        name = codecs.lookup(name).name
        if not (is_ascii and name == "utf-8"):  # ASCII is already UTF-8
            data = _as_utf8(data, name)
    except UnicodeError as error:
        raise DataError(
            f"This file is not valid {name} text. Choose another encoding, or save it as UTF-8."
        ) from error
    except (LookupError, TypeError, ValueError) as error:
        raise DataError(f'There is no encoding called “{name}”. Try "utf-8".') from error
    data = data.removeprefix(codecs.BOM_UTF8)
    if data is not given:
        _refuse_other_formats(data)
    return data, name.removesuffix("-sig")


def _as_utf8(data: bytes, encoding: str) -> bytes:
    """Re-encodes as UTF-8 in pieces, so that a large file is never held in memory three times."""
    text = io.TextIOWrapper(io.BytesIO(data), encoding, newline="")
    converted = io.BytesIO()
    while piece := text.read(limits.MEGABYTE):
        converted.write(piece.encode())
    return converted.getvalue()


def _detect(data: bytes, is_ascii: bool) -> str:
    start = data[:_START_BYTES]
    words = [] if is_ascii else _accented_words(data)
    # UTF-16 and UTF-32 are detected from their zero bytes, so they need the raw start.
    is_wide = start.count(0) * 10 > len(start)
    found = chardet.detect(
        start if is_wide else b"".join(word + b" " for word in words),
        include_encodings=_DETECTED + _VARIANTS,
        compat_names=False,
        empty_input_encoding="utf-8" if is_ascii else "cp1252",
    )
    if found["encoding"] is None:
        raise DataError(f"This file holds binary data, not a table. {WAY_OUT}")
    return found["encoding"]


def _accented_words(data: bytes) -> list[bytes]:
    """The words with non-ASCII bytes. Given a file of mostly digits, chardet overlooks them."""
    words: list[bytes] = []
    start = 0
    while start < len(data) and len(words) < _WORDS_SHOWN:
        stop = data.find(b"\n", start + _START_BYTES) + 1 or len(data)
        if not (lines := data[start:stop]).isascii():
            words += [word[0] for word in islice(_ACCENTED_WORD.finditer(lines), _WORDS_SHOWN)]
        start = stop
    return [word for word in dict.fromkeys(words) if not word.translate(None, _SIGNS).isascii()]


def _refuse_other_formats(data: bytes) -> None:
    start = data[:_START_BYTES]
    for what, signature in _OTHER_FORMATS.items():
        if re.match(signature, start):
            raise DataError(f"This file is {what}, not a table. {WAY_OUT}")
