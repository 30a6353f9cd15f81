"""The statements of a formula: where one ends, which rows go on, and the reasons beside them."""

import re
from dataclasses import dataclass, field, replace
from itertools import pairwise

from icmsym.base.errors import InputError, quoted

from . import vocabulary as v
from .layout import Gap, Sign, depths, written

REMARK = "remark"
_PUNCTUATION = {",", ";", "."}
_JOINING = {"and": "and", "or": "or", r"\land": "and", r"\lor": "or"}
_LEADS_ON = v.OPERATORS | v.COMPARISONS
_CONDITION = re.compile(
    r"\W*(for|if|iff|when|whenever|where|with|unless|provided|given|assuming|otherwise|or)\b", re.I
)
_REASON = re.compile(r"\W*(by|from|via|see|(?P<fact>since|because|as|using))\b", re.I)


@dataclass
class Statement:
    """`joiner` is what ties it to the one before: "and", "or" or a comma."""

    signs: list[Sign]
    joiner: str = ","
    compares: bool = False


@dataclass
class _Cell:
    """Signs with no break between them outside brackets, and the breaks before them."""

    breaks: list[str] = field(default_factory=list)
    signs: list[Sign] = field(default_factory=list)
    compares: bool = False

    @property
    def starts_row(self) -> bool:
        return bool(v.ROWS & set(self.breaks))

    @property
    def indentation(self) -> list[str]:
        last = max((n for n, text in enumerate(self.breaks) if text in v.ROWS), default=-1)
        return self.breaks[last + 1 :]


def statements_of(signs: list[Sign]) -> list[Statement]:
    """A reason stays among the signs, as a REMARK after the step that it explains."""
    cells = _cells([sign for row in _rows(signs) for sign in _with_remark(row)])
    found: list[Statement] = []
    first = _Cell()
    shares_row = False
    for cell, following in pairwise([*cells, _Cell([v.ROW])]):
        if found and not _starts_anew(found[-1], first, cell, following):
            if cell.starts_row and shares_row:
                raise cell.signs[0].error(
                    "the row above holds several statements, and this may continue any of them; "
                    "give each a row of its own"
                )
            _join(found[-1].signs, cell.signs, cell.starts_row)
            found[-1].compares |= cell.compares
        else:
            joiner = next((text for text in cell.breaks if text in ("and", "or")), ",")
            shares_row = bool(found) and not cell.starts_row
            found.append(Statement(cell.signs, joiner, cell.compares))
            first = cell
    return found


def _rows(signs: list[Sign]) -> list[list[Sign]]:
    rows: list[list[Sign]] = [[]]
    for sign in signs:
        if sign.text in v.ROWS:
            rows.append([])
        rows[-1].append(sign)
    return rows


def _with_remark(row: list[Sign]) -> list[Sign]:
    """Text is a reason only if it is set off, ends the row, and states no condition."""
    texts = (n for n, s in enumerate(row) if s.text == v.TEXT and not _joiner(s))
    if (at := next(texts, None)) is None:
        return row
    words = row[at].words
    start = at - (at > 0 and row[at - 1].text in ("(", "["))
    reason = row[start:]
    while reason[-1].text in _PUNCTUATION | v.BREAKS:
        reason.pop()
    if _CONDITION.match(words):
        raise row[at].error(
            f"the text {quoted(words.strip())} states a condition; give it as a hypothesis"
        )
    before = [sign.text for sign in row[:start] if sign.text not in v.BREAKS]
    is_set_off = start > 0 and (
        row[start - 1].text in (v.WIDE, ",", ".")
        or (row[start - 1].text == v.COLUMN and bool(before or row[start - 2].text == v.COLUMN))
        or bool(_REASON.match(words))
    )
    if not is_set_off or set(before[-1:]) & _LEADS_ON or not _is_reason(reason, words):
        return row
    remark = " ".join(written(reason).split())
    inner = re.fullmatch(r"\(([^()]*(?:\([^()]*\)[^()]*)*)\)\.?|\[([^\[\]]*)\]\.?", remark)
    remark = (inner[1] or inner[2] or "") if inner else remark
    kept = row[:start]
    ending = []
    while kept and kept[-1].text in _PUNCTUATION | v.BREAKS:
        ending.append(kept.pop())
    after = row[start + len(reason) :]
    return [*kept, replace(row[at], text=REMARK, words=remark.strip()), *ending[::-1], *after]


def _is_reason(signs: list[Sign], words: str) -> bool:
    """Mathematics may follow only words such as "since", so that no statement is lost in it."""
    others = {sign.text for sign in signs} - {v.TEXT, "(", ")", "[", "]"}
    if not others:
        return not depths(signs)[-1]
    opening = _REASON.match(words)
    goes_on = any(
        a.text == v.TEXT and (b.text in _LEADS_ON or a.words.rstrip().endswith(")"))
        for a, b in pairwise(signs)
    )
    if not opening or goes_on or others & (v.BREAKS | {",", ";"}):
        return False
    return bool(opening["fact"]) or not others & v.COMPARISONS


def _joiner(sign: Sign) -> str | None:
    return _JOINING.get(sign.words.strip(" ,") if sign.text == v.TEXT else sign.text)


def _cells(signs: list[Sign]) -> list[_Cell]:
    cells = [_Cell()]
    filled: _Cell | None = None
    inner_breaks: set[str] = set()
    for n, (sign, depth) in enumerate(zip(signs, depths(signs), strict=True)):
        cell = cells[-1]
        if sign.text == REMARK and filled:
            filled.signs.append(sign)
        elif sign.text in v.BREAKS and depth > 0:
            inner_breaks.add(sign.text)
        elif depth <= 0 and (text := _break_at(signs, n)):
            if cell.signs:
                cells.append(_Cell())
            cells[-1].breaks.append(text)
        elif sign.text == REMARK:
            raise sign.error(f"the text {quoted(sign.words)} follows no step")
        else:
            across_rows = bool(inner_breaks & v.ROWS)
            if across_rows and not _are_joined(_last(cell.signs), sign):
                raise _no_sign(sign)
            if inner_breaks:
                _join(cell.signs, [sign], across_rows)
            else:
                cell.signs.append(sign)
            cell.compares |= depth == 0 and sign.text in v.COMPARISONS
            filled, inner_breaks = cell, set()
    if not cells[-1].signs and {"and", "or"} & set(cells[-1].breaks):
        raise signs[-1].error('nothing follows the last "and" or "or"')
    return [cell for cell in cells if cell.signs]


def _are_joined(end: Sign, start: Sign) -> bool:
    joints = {*_LEADS_ON, ",", ";"}
    return end.text in {*joints, *v.BRACKETS} or start.text in joints | v.CLOSING


def _break_at(signs: list[Sign], n: int) -> str | None:
    sign = signs[n]
    after = signs[n + 1] if n + 1 < len(signs) else None
    touches_digit = after is not None and after.text.isdecimal() and not after.gap
    if sign.text == "," and touches_digit and n and signs[n - 1].text.isdecimal():
        raise sign.error(
            "a comma between digits may be a decimal point, or may part thousands or statements; "
            "write 2.5 or 2500, or put a space after it"
        )
    if sign.text == ".":
        return "." if after is None or after.text in v.BREAKS | {REMARK} else None
    return sign.text if sign.text in v.BREAKS | _PUNCTUATION else _joiner(sign)


def _last(signs: list[Sign]) -> Sign:
    return next((sign for sign in reversed(signs) if sign.text != REMARK), signs[-1])


def _starts_anew(current: Statement, first: _Cell, cell: _Cell, following: _Cell) -> bool:
    """`first` is the current statement's first cell."""
    start = cell.signs[0]
    if {"and", "or"} & set(cell.breaks):
        return True
    if start.text in v.COMPARISONS:
        return False
    if _PUNCTUATION & set(cell.breaks):
        return True
    if _last(current.signs).text in _LEADS_ON or start.text in ("+", "*", "/"):
        return False
    if not current.compares:
        if start.text == "-" or cell.breaks == [v.COLUMN]:
            return False
        raise _no_sign(start)
    beside = [] if following.starts_row else following.signs[:1]
    leads_to_comparison = any(sign.text in v.COMPARISONS for sign in beside)
    is_indented = cell.starts_row and any(
        cell.indentation.count(text) > first.indentation.count(text) for text in (v.WIDE, v.COLUMN)
    )
    if is_indented or v.CONTINUED in cell.breaks or not (cell.compares or leads_to_comparison):
        if start.text == "-":
            return False
        raise _no_sign(start)
    is_aligned = following.breaks == [v.COLUMN] and (
        leads_to_comparison or _last(cell.signs).text in v.COMPARISONS
    )
    if start.text == "-" and not is_aligned:
        raise start.error(
            "this minus may continue the statement before it, or start another; "
            "indent it with \\quad, or end the statement before it with a comma"
        )
    return True


def _join(signs: list[Sign], more: list[Sign], across_rows: bool) -> None:
    """Some authors repeat the sign at which they break a row."""
    start = more[0]
    if not (across_rows and start.text in _LEADS_ON and start.text == _last(signs).text):
        signs.append(replace(start, gap=Gap.PRINTED))
    elif start.text == "-":
        raise start.error("a minus on both rows may be one minus or two; write it once")
    signs += more[1:]


def _no_sign(start: Sign) -> InputError:
    if start.text == v.TEXT:
        return unread_text(start)
    return start.error(
        "no sign joins this to what comes before, so it may be a factor, a condition or another "
        "statement; write \\cdot or +, or give a condition as a hypothesis"
    )


def unread_text(text: Sign) -> InputError:
    return text.error(
        f"the text {quoted(text.words.strip())} is not read; only a reason that \\quad or && sets "
        "off at the end of a row is skipped, and a quantity is written as \\mathit{name}"
    )
