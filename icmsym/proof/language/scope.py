"""What the names in one result stand for. A name has one meaning there, or is refused."""

import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from icmsym.base.errors import quoted
from icmsym.proof.kernel.terms import Term

from .syntax import Node, Position

# The kind of leaf that each declaration makes of a name.
DECLARING = {
    "fair": "bet",
    "random": "bet",
    "smooth": "function",
    "function": "mapping",
    "partial": "partial",
}
# Cyrillic and Greek letters, and the Latin ones that they are drawn like.
_DRAWN_LIKE = str.maketrans(
    "\u0430\u0435\u043e\u0440\u0441\u0443\u0445\u0456\u0458\u0455\u04bb\u0501\u051b\u051d"
    "\u0410\u0412\u0415\u041a\u041c\u041d\u041e\u0420\u0421\u0422\u0425\u0406\u0408\u0405"
    "\u03bf\u0391\u0392\u0395\u0396\u0397\u0399\u039a\u039c\u039d\u039f\u03a1\u03a4\u03a5\u03a7",
    "aeopcyxijshdqwABEKMHOPCTXIJSoABEZHIKMNOPTYX",
)


@dataclass
class Scope:
    """`elsewhere` is asked for a function that is neither among the `definitions` nor built in.

    `stored` is the version of the certificate that holds the text, if one does. Such text is read
    as its release read it: nothing is in doubt, the k of `z1, ..., zk` is any number, and in
    version 1 a decimal is the same term as its fraction.
    """

    definitions: Mapping[str, Term] = field(default_factory=dict)
    elsewhere: Callable[[str], Term | None] = lambda _: None
    stored: int | None = None
    # The kind of each declared name.
    kinds: dict[str, str] = field(default_factory=dict)
    lists: set[str] = field(default_factory=set)
    # The names that binders take, as they were typed.
    bound: set[str] = field(default_factory=set)
    # The lists that end at each letter, as z1, ..., zk does at k.
    lengths: dict[str, list[str]] = field(default_factory=dict)
    _uses: dict[str, dict[str, Node]] = field(default_factory=dict)
    _spellings: dict[str, str] = field(default_factory=dict)

    def leaf(self, name: str, *, is_list: bool = False) -> Term:
        kind = self.kinds.get(name, "variable")
        return Term(("bets" if kind == "bet" else "list") if is_list else kind, name=name)

    def declared(self, trees: Iterable[Node]) -> Iterator[tuple[Node, str]]:
        """Each name that these conditions declare, and its kind."""
        for tree in trees:
            for node in tree.walk():
                is_ours = node.op == "notation" or node.text not in self.definitions
                if node.op in ("call", "notation") and node.text in DECLARING and is_ours:
                    names = node.args[:1] if node.text == "fair" else node.args
                    kind = DECLARING[node.text]
                    yield from ((name, kind) for name in names if name.op in ("name", "list"))

    def declare(self, *trees: Node) -> None:
        """Note the kinds and the lengths, since a name may be used before it is declared."""
        for name, kind in self.declared(trees):
            if self.kinds.get(name.text, kind) != kind:
                self.doubt(name.at, f"{name.text} is declared in two ways; rename one")
            if name.text in self.definitions:
                self.doubt(name.at, f"{name.text} is defined, so it cannot be declared too")
            self.kinds[name.text] = kind
        nodes = [node for tree in trees for node in tree.walk()]
        self.bound.update(node.args[0].text for node in nodes if node.op == "bind")
        for node in (node for node in nodes if node.op == "list"):
            self.lists.add(node.text)
            if node.args and not self.stored:
                self._ends_at(node, node.args[0].text)

    def _ends_at(self, members: Node, letter: str) -> None:
        name = members.text
        if name in self.lengths.get(letter, ()):
            return
        if other := next((end for end, lists in self.lengths.items() if name in lists), None):
            raise members.error(f"the list {name} ends at {other} and at {letter}; use one letter")
        if letter in self.kinds or "number" in self._uses.get(letter, ()):
            raise members.error(f"{letter} is in use; end the list at another letter")
        self.lengths.setdefault(letter, []).append(name)

    def use(self, name: Node, role: str) -> None:
        """As a "number", a "list", a "constant" or a "definition", as "notation", or as a
        "factor": a call of one number, which looks like a product."""
        uses = self._uses.setdefault(name.text, {})
        uses.setdefault(role, name)
        for (one, other), complaint in _CLASHES.items():
            if one in uses and other in uses:
                self.doubt(uses[one].at, complaint.format(name.text))

    def doubt(self, at: Position, complaint: str) -> None:
        if not self.stored:
            raise at.error(complaint)

    def check_spelling(self, name: Node, typed: str) -> None:
        """Refuse a name that might be taken for another."""
        if any(unicodedata.decomposition(letter).startswith("<super>") for letter in typed):
            self.doubt(name.at, f"{quoted(typed)} has a raised letter; write a power with ^")
        spelling = unicodedata.normalize("NFC", "".join(map(_plain_letter, typed)))
        twin = self._spellings.setdefault(name.text.translate(_DRAWN_LIKE), spelling)
        if twin != spelling:
            codes = " and ".join(
                f"{quoted(text)} ({ascii(text)[1:-1]})" for text in (twin, spelling)
            )
            self.doubt(name.at, f"the names {codes} look alike; use one spelling, or rename one")


_CLASHES = {
    ("factor", "number"): "{0} is also a variable here, so this may be a product; "
    "write {0}*(...) if so, and else rename the variable",
    ("number", "definition"): "{0} is also called as a function here; rename the variable",
    ("list", "constant"): "{0} is defined as a number, and is also a list here; rename one",
    ("notation", "definition"): "this is the built-in {0}, and your own {0} is used here too; "
    "give yours another name",
}


def _plain_letter(letter: str) -> str:
    """Italics, subscripts and wide forms come with pasting, and make no other variable."""
    pasted = ("MATHEMATICAL ITALIC", "PLANCK CONSTANT", "SUBSCRIPT", "FULLWIDTH", "MICRO")
    if letter == "\N{PRIME}":
        return "'"
    name = unicodedata.name(letter, "")
    is_pasted = any(mark in name for mark in pasted) and "SYMBOL" not in name
    return unicodedata.normalize("NFKC", letter) if is_pasted else letter
