"""Any text, made safe for pdflatex: it prints as text and runs nothing."""

import re
import unicodedata
from functools import reduce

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
    "‰": "textperthousand", "№": "textnumero", "ª": "textordfeminine", "º": "textordmasculine",
}  # fmt: skip
_MATH_SIGNS = {
    "\u2212": "-", "\u00d7": r"\times", "÷": r"\div", "±": r"\pm", "·": r"\cdot", "⋅": r"\cdot",
    "≤": r"\leq", "≥": r"\geq", "≠": r"\neq", "≈": r"\approx", "∞": r"\infty", "∈": r"\in",
    "→": r"\rightarrow", "←": r"\leftarrow", "↔": r"\leftrightarrow", "⇒": r"\Rightarrow",
    "⇔": r"\Leftrightarrow", "∑": r"\Sigma", "√": r"\surd", "∂": r"\partial", "•": r"\bullet",
    "°": r"{}^\circ", "\u2032": "{}'", "µ": r"\mu",
    "♠": r"\spadesuit", "♥": r"\heartsuit", "♦": r"\diamondsuit", "♣": r"\clubsuit",
    "½": r"\frac12", "¼": r"\frac14", "¾": r"\frac34", "⅓": r"\frac13", "⅔": r"\frac23",
    "∀": r"\forall", "∃": r"\exists", "¬": r"\neg", "∧": r"\wedge", "\u2228": r"\vee",
    "⊂": r"\subset", "⊆": r"\subseteq", "\u222a": r"\cup", "∩": r"\cap", "∅": r"\emptyset",
    "∉": r"\notin", "∫": r"\int", "∏": r"\Pi", "≡": r"\equiv", "\u223c": r"\sim", "∝": r"\propto",
    "⩽": r"\leq", "⩾": r"\geq", "≪": r"\ll", "≫": r"\gg", "↑": r"\uparrow", "↓": r"\downarrow",
    "↦": r"\mapsto", "⇐": r"\Leftarrow", "⋯": r"\cdots", "\u2113": r"\ell", "ς": r"\varsigma",
    "ϵ": r"\epsilon", "ϕ": r"\phi", "♡": r"\heartsuit", "♢": r"\diamondsuit", "″": "{}''",
    "\u2115": r"\mathbb{N}", "\u2124": r"\mathbb{Z}", "\u211a": r"\mathbb{Q}",
    "\u211d": r"\mathbb{R}",
    **{sign: f"{{}}^{digit}" for digit, sign in enumerate("⁰¹²³⁴⁵⁶⁷⁸⁹")},
    **{sign: f"{{}}_{digit}" for digit, sign in enumerate("₀₁₂₃₄₅₆₇₈₉")},
}  # fmt: skip
# Only the T1 fonts have these, and a fragment's document may use others.
_WIDER_SIGNS = {
    "Þ": "TH", "þ": "th", "Ð": "DH", "ð": "dh", "Đ": "DJ", "đ": "dj", "Ŋ": "NG", "ŋ": "ng",
    "«": "guillemotleft", "»": "guillemotright", "\u2039": "guilsinglleft",
    "\u203a": "guilsinglright", "„": "quotedblbase", "\u201a": "quotesinglbase",
    **{sign: f"k {letter}" for sign, letter in zip("ąĄęĘįĮųŲ", "aAeEiIuU", strict=True)},
}  # fmt: skip
_REPLACEMENTS = {
    **{sign: rf"{{\fontencoding{{T1}}\selectfont\{name}}}" for sign, name in _WIDER_SIGNS.items()},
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
_COMBINING = "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0323"
_ACCENTS = dict(zip(_COMBINING, "`'^~=u.\"rHvcd", strict=True))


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
    if base.isascii() and base.isalpha() and all(mark in _ACCENTS for mark in marks):
        return reduce(lambda inner, mark: f"\\{_ACCENTS[mark]}{{{inner}}}", marks, base)
    return f"{{[}}U+{ord(character):04X}{{]}}"
