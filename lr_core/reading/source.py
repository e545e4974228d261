"""A path or bytes to UTF-8 text, or a refusal that says what the file is instead."""

import codecs
import os
import re
from pathlib import Path

import chardet

from lr_core.errors import DataError
from lr_core.reading import limits

ENCODINGS = (
    *("utf-8", "utf-16", "cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256"),
    *("cp932", "gb18030", "big5", "cp949"),
)
_DETECTED = (*ENCODINGS, "ascii", "utf-8-sig", "utf-16-le", "utf-16-be", "utf-32", "euc-jp")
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
    name = encoding or _detect(data)
    try:
        name = codecs.lookup(name).name
        # Detected UTF-8 is already checked, so it goes on without a copy.
        if encoding or name not in ("ascii", "utf-8"):
            data = data.decode(name).encode()
    except UnicodeError as error:
        raise undecodable(name) from error
    except (LookupError, TypeError, ValueError) as error:
        raise DataError(f'There is no encoding called “{name}”. Try "utf-8".') from error
    data = data.removeprefix(codecs.BOM_UTF8)
    _refuse_other_formats(data)
    return data, "utf-8" if name in ("ascii", "utf-8-sig") else name


def undecodable(encoding: str) -> DataError:
    return DataError(
        f"This file is not valid {encoding} text. Choose another encoding, or save it as UTF-8."
    )


def _detect(data: bytes) -> str:
    # An accent may come on the last row; where there is none, the start tells all.
    reach = 4096 if data.isascii() else len(data)
    found = chardet.detect(data, max_bytes=reach, include_encodings=_DETECTED, compat_names=False)
    if found["encoding"] is None:
        raise DataError(f"This file holds binary data, not a table. {WAY_OUT}")
    return found["encoding"]


def _refuse_other_formats(data: bytes) -> None:
    start = data[:4096]
    for what, signature in _OTHER_FORMATS.items():
        if re.match(signature, start):
            raise DataError(f"This file is {what}, not a table. {WAY_OUT}")
