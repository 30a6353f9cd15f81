"""Users' text, made safe for a terminal."""

import unicodedata


def printable(text: str) -> str:
    """Control characters, which could move the cursor or reorder a line, are spelled out."""
    return "".join(
        ascii(character)[1:-1]
        if character != "\n" and unicodedata.category(character) in ("Cc", "Cf", "Cs")
        else character
        for character in text
    )
