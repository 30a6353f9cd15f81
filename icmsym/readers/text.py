"""The text of a file or of standard input."""

import os
import re
import sys

from icmsym.base.errors import InputError, LimitError
from icmsym.base.files import FilePath, read_bytes

MAX_BYTES = 10_000_000
# Tables are short and mostly digits, which is too little to tell more encodings apart.
ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
_TEX = (".tex", ".ltx", ".sty", ".cls", ".bbl")
# They come along from web pages, and the byte-order mark from files that were joined.
_INVISIBLE = re.compile("[\u200b\u2060\ufeff]")
# An accented or Greek letter, or a sign of mathematics. In Windows-1252 these bytes are no text.
_SIGN_IN_UTF_8 = re.compile(rb"(?:[\xc2\xc3\xce\xcf]|\xe2[\x80-\xbf])[\x80-\xbf]")


def source_name(path: FilePath) -> str:
    return "standard input" if path == "-" else os.fspath(path)


def read_text(path: FilePath, limit: int = MAX_BYTES) -> str:
    """The file, or standard input for `-`, with every line ending as `\\n`."""
    return decoded(read_content(path, limit), source_name(path))


def read_content(path: FilePath, limit: int = MAX_BYTES) -> bytes:
    return _standard_input(limit) if path == "-" else read_bytes(path, limit)


def decoded(content: bytes, source: str) -> str:
    from charset_normalizer import from_bytes

    # TeX takes any bytes, and the formulas are the same in every 8-bit encoding.
    encodings = [*ENCODINGS, "latin_1"] if source.lower().endswith(_TEX) else ENCODINGS
    # No sample is judged as prose: by that measure "50,00 €" in UTF-8 passes for Windows-1252.
    match = from_bytes(
        content, steps=1, chunk_size=0, cp_isolation=encodings, preemptive_behaviour=False
    ).best()
    if match is None or "\0" in str(match):
        raise InputError(
            f"{source} is not text in a known encoding; save it as UTF-8 "
            "(from a spreadsheet, as CSV)"
        )
    if match.encoding == "cp1252" and _SIGN_IN_UTF_8.search(content):
        raise InputError(f"{source} mixes UTF-8 with another encoding; save all of it as UTF-8")
    return cleaned(str(match))


def cleaned(text: str) -> str:
    return _INVISIBLE.sub("", text).replace("\r\n", "\n").replace("\r", "\n")


def unfenced(text: str) -> str:
    """Without the lines of backticks that come along from a chat or a Markdown page."""
    return re.sub(r"(?m)^```\w*$", "", text)


def _standard_input(limit: int) -> bytes:
    content = sys.stdin.buffer.read(limit + 1) if sys.stdin else b""
    if len(content) > limit:
        raise LimitError(f"standard input is larger than the limit of {limit:,} bytes")
    return content
