"""Any text, made safe for pdflatex: it prints as text and runs nothing."""

import re
import unicodedata

_GREEK_NAMES = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau "
    "upsilon phi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi Omega"
)
GREEK = {
    unicodedata.lookup(
        f"GREEK {'SMALL' if name.islower() else 'CAPITAL'} LETTER "
        + name.upper().replace("LAMBDA", "LAMDA")
    ): name
    for name in _GREEK_NAMES.split()
}
_REPLACEMENTS = {
    **{character: "\\" + character for character in "#$%&_{}"},
    **{character: "{" + character + "}" for character in "[]*`"},
    **{letter: rf"\ensuremath{{\{name}}}" for letter, name in GREEK.items()},
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': "''",
    "\N{EN DASH}": "--",
    "\N{RIGHT SINGLE QUOTATION MARK}": "'",
    **dict(
        zip(
            "ßæÆøØłŁœŒ",
            (rf"\{name}{{}}" for name in ["ss", "ae", "AE", "o", "O", "l", "L", "oe", "OE"]),
            strict=True,
        )
    ),
}
_COMBINING = "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327"
_ACCENTS = dict(zip(_COMBINING, "`'^~=u.\"rHvc", strict=True))


def escape(text: str) -> str:
    """A character that the standard fonts lack prints as its code point."""
    hyphens_apart = unicodedata.normalize("NFC", text).split("--")
    return "-{}-".join("".join(map(_character, part)) for part in hyphens_apart)


def typewritten(escaped: str) -> str:
    """The typewriter font has braces and a backslash, which LaTeX would take from another."""
    own = {_REPLACEMENTS[character]: rf"{{\char{ord(character)}}}" for character in "{}\\"}
    return re.sub("|".join(map(re.escape, own)), lambda found: own[found[0]], escaped)


def _character(character: str) -> str:
    if character in _REPLACEMENTS:
        return _REPLACEMENTS[character]
    if character.isspace():
        return " "
    if character.isascii() and character.isprintable():
        return character
    base, *marks = list(unicodedata.normalize("NFD", character))
    if base.isascii() and len(marks) == 1 and marks[0] in _ACCENTS:
        return f"\\{_ACCENTS[marks[0]]}{{{base}}}"
    return f"{{[}}U+{ord(character):04X}{{]}}"
