"""The comment that asks for a display to be checked: its id, hypotheses, citations and macros."""

import re
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import NamedTuple

from icmsym.base.errors import quoted
from icmsym.proof.language.tokens import Passage

from .macros import DEFINERS, Macro, Macros, read_definition
from .pieces import Comment
from .tokens import Stream, Token, tokens_of

MARK = re.compile(r"%+\s*icmsym(?![\w'-])", re.IGNORECASE)
# A mark with something before its name, such as one that was commented out.
_DECORATED = re.compile(r"[%!@#*:>\[(-]\s*icmsym(?![\w'])", re.IGNORECASE)
_FIRST_WORDS = re.compile(r"%+\s*([^\W\d]+)(?:[ -]([^\W\d]+))?(?![\w'])")
_ID = re.compile(r"[^\W_][\w.-]*")
_KEYWORD = re.compile(r"(?<![\w\\.-])(given|by)(?![\w.-]):?", re.IGNORECASE)
DEFINE, ASSUME, SKIP = "define", "assume", "skip"
# Before a lone colon, or before given or by, such a word is an id.
_ORDER = re.compile(
    rf"{MARK.pattern}[\s:]*({DEFINE}|{ASSUME}|{SKIP})(?![\w.-])"
    r"(?!\s*:\s*$|[\s:;,]*(?:given|by)\b)[\s:]*(.*)",
    re.IGNORECASE,
)
_USAGE = "write % icmsym ID: given HYPOTHESES by ID, ID, where each part is optional"


def is_mistyped(comment: str) -> bool:
    if MARK.match(comment) or not (words := _FIRST_WORDS.match(comment)):
        return False
    first, both = words[1][:20].lower(), words[0].lstrip("% ").replace(" ", "").lower()
    is_near = first != "icmsym" and get_close_matches(first, ["icmsym"], cutoff=0.81)
    return bool(is_near) or both in ("icmsym", "icm-sym")


def looks_like_a_mark(comment: str) -> bool:
    return bool(_DECORATED.search(comment)) or is_mistyped(comment)


class Order(NamedTuple):
    """A mark that is for no one display: `assume` or `define`, with its text."""

    at: Token
    kind: str
    text: Passage
    macros: Macros


def order_in(comment: Comment) -> Order | None:
    at, found = comment.at, _ORDER.match(comment.at.text)
    kind, text = (found[1].lower(), _without_full_stop(found[2])) if found else ("", "")
    if kind == ASSUME and not text:
        raise at.error('nothing follows "assume" in this mark; write % icmsym assume x > 0')
    is_order = text and kind != SKIP
    return (
        Order(at, kind, Passage(text, at.place, 0, at.line), comment.macros) if is_order else None
    )


def _without_full_stop(clause: str) -> str:
    clause = clause.strip(" ;,")
    return clause if clause.endswith("...") else clause.removesuffix(".")


@dataclass
class Mark:
    """One comment, or several in a row. `given` has each list of hypotheses as it was typed.

    `kind` is DEFINE or SKIP, or empty for a display that is to be checked.
    """

    start: Token
    kind: str = ""
    id: str | None = None
    given: list[Passage] = field(default_factory=list)
    cites: list[str] = field(default_factory=list)
    induction: str | None = None
    macros: dict[str, Macro] = field(default_factory=dict)

    def add(self, comment: Token) -> None:
        if found := _ORDER.match(comment.text):
            if self.kind not in ("", found[1].lower()):
                raise comment.error("a display cannot be both defined and skipped")
            self.kind = found[1].lower()
        else:
            self._add_clauses(comment)
        if self.kind == DEFINE and (self.given or self.cites):
            raise comment.error("a definition has no hypotheses or citations; use cases in it")

    def _add_clauses(self, comment: Token) -> None:
        text = self._without_definitions(MARK.sub("", comment.text, count=1), comment)
        # A keyword between dollars is a product, such as b times y.
        masked = re.sub(r"\$[^$]*\$", lambda formula: "$" * len(formula[0]), text)
        keywords = list(_KEYWORD.finditer(masked))
        ends = [*(keyword.start() for keyword in keywords), len(text)]
        if name := text[: ends[0]].strip(" :;,"):
            if self.id or not _ID.fullmatch(name):
                raise comment.error(f"{quoted(name)} is not understood in this mark; {_USAGE}")
            self.id = name
        for keyword, end in zip(keywords, ends[1:], strict=True):
            clause = _without_full_stop(text[keyword.end() : end])
            if not clause:
                raise comment.error(f'nothing follows "{keyword[1]}" in this mark; {_USAGE}')
            if keyword[1].lower() == "by":
                self._cite(clause, comment)
            else:
                self.given.append(Passage(clause, comment.place, 0, comment.line))

    def _without_definitions(self, text: str, comment: Token) -> str:
        stream, kept = Stream(tokens_of(text, comment.place, comment.line)), []
        while stream:
            token = stream.pop()
            if token.text in DEFINERS:
                self.macros |= read_definition(token, stream, lambda _: None)
            else:
                kept.append(token.text)
        return "".join(kept)

    def _cite(self, clause: str, comment: Token) -> None:
        for cited in map(str.strip, re.split(r",|\sand\s", clause)):
            if induction := re.fullmatch(r"induction on (\S+)", cited):
                self.induction = induction[1]
            elif _ID.fullmatch(cited):
                self.cites.append(cited)
            else:
                raise comment.error(f"{quoted(cited)} is not the id of a result; {_USAGE}")
