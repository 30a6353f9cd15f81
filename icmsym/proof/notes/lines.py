"""The text of a block as its logical lines, each of which may run over several lines."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from icmsym.base.errors import LimitError
from icmsym.proof.language.limits import MAX_CHARACTERS, MAX_STEPS
from icmsym.proof.language.tokens import Passage

from .structure import HEADINGS, Remark

_WORDS = (
    *HEADINGS,
    "define",
    "use",
    "given",
    "show",
    "by",
    "proof",
    "have",
    "base",
    "step",
    "case",
    "witness",
)
# A word that an operator follows is a variable.
_KEYWORD = re.compile(
    rf"\s*({'|'.join(_WORDS)})(?:\s*:|\s*$|\s++(?![*/^=<>≤≥·]|[-+\u2212]\s)|(?=[\"“]))",
    re.IGNORECASE,
)
_COMPARISON = re.compile(r"\s*(?:[=<>≤≥⩽⩾≦≧≈≠]|[~!]=)")
# The later words may be variables too, so they count only beside an operand.
_CONTINUES = re.compile(
    r"\s*(?:[-+*/^)\],\u2212\u2013\u00d7·⋅÷]|(?:and|or|for|leaving)\s"
    r"|(?:implies|iff|if|else)\s+[-\u2212]?[\w(\[$])"
)
_UNFINISHED = re.compile(
    r"(?:[-+*/^=<>,:≤≥≈\u2212\u00d7·⋅÷]|\b(?:and|or|by)|[\w)\]$.]\s+(?:implies|iff|if|else|in|not))"
    r"\s*$"
)
_OPENING_SIGN = re.compile(r"\n[^\S\n]*+([-+*\u2212\u2013·])")
_RELATES = re.compile(r"[=<>≤≥⩽⩾≦≧≈≠∈]|\\(?:[lg]eq?|[lg]t|neq?)\b|\bin\b")
_REMARK = re.compile(r'((?:[^#"“$]|"[^"]*"|“[^“”]*”|\$[^$]*\$|["“$])*)(?:#(.*))?')


class Line(NamedTuple):
    """The keyword of a chain's step is `=`, whatever its comparison, and of its start is empty."""

    keyword: str
    passage: Passage
    indent: int
    remark: str = ""

    @property
    def number(self) -> int:
        return self.passage.line

    @property
    def text(self) -> str:
        return self.passage.text[self.passage.start :].strip()

    def error(self, complaint: str) -> Exception:
        return self.passage.error(self.indent, complaint)


def logical_lines(block: str, name: str, first: int) -> Iterator[Line]:
    current: Line | None = None
    for number, raw in enumerate(block.split("\n"), first):
        code, remark = _split(raw)
        if not code.strip():
            continue
        indent = len(code) - len(code.lstrip())
        word = _KEYWORD.match(code)
        keyword = word[1].lower() if word else "=" if _COMPARISON.match(code) else ""
        if current and _continues(current, keyword, code, indent):
            gap = number - current.number - current.passage.text.count("\n")
            if number - current.number > MAX_STEPS or len(current.passage.text) > MAX_CHARACTERS:
                limit = f"{MAX_STEPS} lines or {MAX_CHARACTERS:,} characters"
                raise current.passage.error(
                    current.indent, f"this runs on past the limit of {limit}", LimitError
                )
            joined = current.passage._replace(text=current.passage.text + "\n" * gap + code)
            current = current._replace(passage=joined, remark=f"{current.remark} {remark}".strip())
            continue
        if current:
            yield current
        current = Line(
            keyword, Passage(code, name, word.end() if word else 0, number), indent, remark
        )
    if current:
        yield current


def remarks_in(block: str, first: int) -> Iterator[Remark]:
    """Rows that hold nothing but a remark go on from each other."""
    rows = ((number, *_split(raw)) for number, raw in enumerate(block.split("\n"), first))
    for is_bare, run in groupby(rows, key=lambda row: bool(row[2]) and not row[1].strip()):
        found = [Remark(number, text) for number, _, text in run if text]
        yield from [Remark(found[0].line, " ".join(r.text for r in found))] if is_bare else found


def require_one_reading(line: Line) -> None:
    """A sign that opens a line between two comparisons may go on, or begin a new condition."""
    if line.keyword not in ("given", "show", "have", "case"):
        return
    text = line.passage.text
    for sign in _OPENING_SIGN.finditer(text):
        before, after = text[line.passage.start : sign.start()], text[sign.start(1) :]
        # Only hypotheses are listed a line each, perhaps after a bullet.
        may_begin = line.keyword == "given" or (sign[1] not in "*·" and not after[1:2].isspace())
        if not may_begin or _is_open(before) or _UNFINISHED.search(before.rstrip()[-20:]):
            continue
        if _RELATES.search(_conditions(before)[-1]) and _RELATES.search(_conditions(after)[0]):
            raise line.passage.error(
                sign.start(1),
                "this may be a new condition, or go on from the line above; end that line with a "
                f"comma to add a condition, or with the {sign[1]} to go on",
            )


def _conditions(text: str) -> list[str]:
    """Each without its brackets and what is in them."""
    count = 1
    while count:
        text, count = re.subn(r"[(\[][^()\[\]]*[)\]]", " ", text)
    return re.split(r"[,;]|\b(?:and|or)\b", text)


def _is_open(text: str) -> bool:
    return sum(map(text.count, "([")) > sum(map(text.count, ")]")) or text.count("$") % 2 == 1


def _split(line: str) -> tuple[str, str]:
    if "#" not in line:
        return line, ""
    found = _REMARK.match(line)
    return (found[1], (found[2] or "").strip()) if found else (line, "")


def _continues(current: Line, keyword: str, code: str, indent: int) -> bool:
    text = current.text
    if keyword == "by":
        return current.keyword == "=" or (current.keyword == "have" and indent > current.indent)
    if keyword not in ("", "=") or current.keyword in (*HEADINGS, "proof", "base", "use"):
        return False
    if re.match(r"\s*given\s", code):
        return False
    if _is_open(text) or _UNFINISHED.search(text[-20:]) or (not text and current.keyword != "step"):
        return True
    if current.keyword in ("", "="):
        return bool(_CONTINUES.match(code))
    if keyword == "=":
        return current.keyword in ("show", "have", "define", "given")
    # After a fact or a case, a chain may begin with a minus sign.
    is_deeper = indent > current.indent and current.keyword not in ("step", "case")
    return bool(_CONTINUES.match(code)) and (
        is_deeper or current.keyword in ("show", "define", "given")
    )
