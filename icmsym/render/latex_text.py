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
_TEXT_SIGNS = {
    "“": "textquotedblleft", "”": "textquotedblright", "\u2018": "textquoteleft",
    "—": "textemdash", "…": "dots", "¡": "textexclamdown", "¿": "textquestiondown", "\u0131": "i",
    "€": "texteuro", "£": "pounds", "¥": "textyen", "¢": "textcent", "§": "S", "¶": "P",
    "©": "copyright", "®": "textregistered", "™": "texttrademark", "†": "dag", "‡": "ddag",
    "‰": "textperthousand",
}  # fmt: skip
_MATH_SIGNS = {
    "\u2212": "-", "\u00d7": r"\times", "÷": r"\div", "±": r"\pm", "·": r"\cdot", "⋅": r"\cdot",
    "≤": r"\leq", "≥": r"\geq", "≠": r"\neq", "≈": r"\approx", "∞": r"\infty", "∈": r"\in",
    "→": r"\rightarrow", "←": r"\leftarrow", "↔": r"\leftrightarrow", "⇒": r"\Rightarrow",
    "⇔": r"\Leftrightarrow", "∑": r"\Sigma", "√": r"\surd", "∂": r"\partial", "•": r"\bullet",
    "°": r"{}^\circ", "\u2032": "{}'", "µ": r"\mu", "«": r"\scriptstyle\ll",
    "♠": r"\spadesuit", "♥": r"\heartsuit", "♦": r"\diamondsuit", "♣": r"\clubsuit",
    "½": r"\frac12", "¼": r"\frac14", "¾": r"\frac34", "⅓": r"\frac13", "⅔": r"\frac23",
    "»": r"\scriptstyle\gg", "„": r"{,}\!{,}",
    **{sign: f"{{}}^{digit}" for digit, sign in enumerate("⁰¹²³⁴⁵⁶⁷⁸⁹")},
    **{sign: f"{{}}_{digit}" for digit, sign in enumerate("₀₁₂₃₄₅₆₇₈₉")},
}  # fmt: skip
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
    "\N{SOFT HYPHEN}": r"\-",
    **{sign: rf"\{name}{{}}" for sign, name in _TEXT_SIGNS.items()},
    **{sign: rf"\ensuremath{{{math}}}" for sign, math in _MATH_SIGNS.items()},
    **dict.fromkeys("\N{HYPHEN}\N{NON-BREAKING HYPHEN}", "{-}"),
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
