"""What the names in a statement stand for, and which names cannot be told apart."""

import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from icmsym.base.errors import quoted
from icmsym.proof.kernel.terms import Term

from .tokens import Token

# Cyrillic and Greek letters, and the Latin ones that they are drawn like.
_DRAWN_LIKE = str.maketrans(
    "\u0430\u0435\u043e\u0440\u0441\u0443\u0445\u0456\u0458\u0455\u04bb\u0501\u051b\u051d"
    "\u0410\u0412\u0415\u041a\u041c\u041d\u041e\u0420\u0421\u0422\u0425\u0406\u0408\u0405"
    "\u03bf\u0391\u0392\u0395\u0396\u0397\u0399\u039a\u039c\u039d\u039f\u03a1\u03a4\u03a5\u03a7",
    "aeopcyxijshdqwABEKMHOPCTXIJSoABEZHIKMNOPTYX",
)


@dataclass
class Scope:
    """The names of one result.

    `elsewhere` is asked for a function that is neither among the `definitions` nor built in.
    With a list of `warnings`, doubtful text is read as the first release read it, and noted there.
    Its certificates also hold a decimal as the same term as the fraction.
    """

    definitions: Mapping[str, Term] = field(default_factory=dict)
    elsewhere: Callable[[str], Term | None] = lambda _: None
    warnings: list[str] | None = None
    is_first_release: bool = False
    # "bet" or "function", for the names that a condition declares.
    kinds: dict[str, str] = field(default_factory=dict)
    # The list that ends at each letter, as z1, ..., zk does at k.
    lengths: dict[str, str] = field(default_factory=dict)
    _spellings: dict[str, str] = field(default_factory=dict)

    def leaf(self, name: str, *, is_list: bool = False) -> Term:
        kind = self.kinds.get(name, "variable")
        return Term(("bets" if kind == "bet" else "list") if is_list else kind, name=name)

    def doubt_about(self, name: Token) -> str | None:
        """Why this name might be taken for another."""
        if any(unicodedata.decomposition(letter).startswith("<super>") for letter in name.typed):
            return f"{quoted(name.typed)} has a raised letter, and a power must be an integer"
        spelling = unicodedata.normalize("NFC", "".join(map(_plain_letter, name.typed)))
        twin = self._spellings.setdefault(name.text.translate(_DRAWN_LIKE), spelling)
        if twin != spelling:
            codes = " and ".join(
                f"{quoted(text)} ({ascii(text)[1:-1]})" for text in (twin, spelling)
            )
            return f"the names {codes} look alike; use one spelling, or rename one"
        return None


def _plain_letter(letter: str) -> str:
    """Italics, subscripts and wide forms come with pasting, and make no other variable."""
    pasted = ("MATHEMATICAL ITALIC", "PLANCK CONSTANT", "SUBSCRIPT", "FULLWIDTH", "MICRO")
    if letter == "\N{PRIME}":
        return "'"
    name = unicodedata.name(letter, "")
    is_pasted = any(mark in name for mark in pasted) and "SYMBOL" not in name
    return unicodedata.normalize("NFKC", letter) if is_pasted else letter
