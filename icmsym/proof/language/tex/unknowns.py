r"""What a lenient reading cannot interpret, such as \sup_x f(x): one number, named by its spelling.

The node's text is the spelling with a hole for each letter and number, and those are its
arguments. So it is a function of them, and \bigcup_1^3 A_i is a case of \bigcup_1^n A_i.
"""

from itertools import groupby

from icmsym.proof.language.syntax import Node
from icmsym.proof.language.written import written

from . import vocabulary as v
from .layout import Sign
from .symbols import Symbol, Symbols

UNKNOWN, HOLE = "unknown", "\N{WHITE SQUARE}"
# The arguments of these are whole events.
CHANCE, CONDITIONAL, INDICATOR = f"Pr({HOLE})", f"Pr({HOLE} | {HOLE})", f"I[{HOLE}]"
OF_EVENTS = CHANCE, CONDITIONAL, INDICATOR


def unknown(signs: list[Sign], symbols: Symbols) -> Node:
    arguments: list[Node] = []

    def spell(part: list[Sign]) -> str:
        pieces: list[str] = []
        for is_number, group in groupby(part, lambda sign: sign.text.isdecimal()):
            run = list(group)
            if is_number:
                arguments.append(Node("number", run[0], text="".join(s.text for s in run)))
            pieces += [HOLE] if is_number else map(spell_one, run)
        return "".join(pieces)

    def spell_one(sign: Sign) -> str:
        if sign.text in v.LETTERS:
            arguments.append(symbols.node(Symbol(sign.text), sign))
            return HOLE
        if sign.text == v.WIDE:
            return ""
        words = (
            " ".join(sign.words.replace(HOLE, " ").split()) if not sign.parts else sign.words[:9]
        )
        head = f"<{words}>" if words else v.SHOWN.get(sign.text, sign.text) + " " * sign.is_command
        return head + "".join(f"{{{spell(part)}}}" for part in sign.parts)

    text = spell(signs)
    return Node(UNKNOWN, signs[0], tuple(arguments), text)


def spelling(node: Node) -> str:
    """Of an unknown, with its holes filled. Equal spellings stand for one number."""
    text, *pieces = node.text.split(HOLE)
    for part, piece in zip(node.args, pieces, strict=False):
        is_bare = not part.args or node.text in OF_EVENTS
        filling = written(part) if is_bare else f"({written(part)})"
        text += " " * (text[-1:].isalnum() and filling[0].isalnum()) + filling + piece
    return text
