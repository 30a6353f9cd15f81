"""The statements of a formula: where one ends, which rows go on, and the reasons beside them."""

from dataclasses import dataclass, field, replace
from itertools import pairwise

from icmsym.base.errors import InputError, quoted

from . import vocabulary as v
from .layout import Gap, Sign, depths
from .remarks import NOTES, joiner, unread_text, with_remark

_PUNCTUATION = {",", ";", "."}
_CONNECTIVES = {*v.ARROWS, v.AND, v.OR}
_LEADS_ON = v.OPERATORS | v.RELATIONS | _CONNECTIVES


@dataclass
class Statement:
    """`breaks` are what parts it from the one before."""

    signs: list[Sign]
    breaks: list[str]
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


def statements_of(signs: list[Sign], is_lenient: bool = False) -> list[Statement]:
    """A reason stays among the signs, as a REMARK after the step that it explains.

    Beside a connective or a quantifier, only the end of a row ends a statement.
    """
    signs = [sign for row in _rows(signs) for sign in with_remark(row, is_lenient)]
    signs = [replace(sign, text=word) if (word := joiner(sign)) else sign for sign in signs]
    outer = zip(signs, depths(signs), strict=True)
    has_logic = any(sign.text in v.LOGIC for sign, depth in outer if depth <= 0)
    found: list[Statement] = []
    first = _Cell()
    shares_row = False
    for cell, following in pairwise([*_cells(signs, has_logic), _Cell([v.ROW])]):
        if found and has_logic and not cell.starts_row:
            if not _are_joined(_last(found[-1].signs), cell.signs[0]):
                found[-1].signs.append(cell.signs[0].sign(","))
        elif not found or _starts_anew(found[-1], first, cell, following, is_lenient):
            is_listed = bool(found) and not found[-1].compares and cell.breaks == [","]
            is_beside = bool(found) and not cell.starts_row and v.AND not in cell.breaks
            shares_row = shares_row if is_listed else is_beside
            found.append(Statement(cell.signs, cell.breaks, cell.compares))
            first = cell
            continue
        if cell.starts_row and shares_row:
            raise cell.signs[0].error(
                "the row above holds several statements, and this may continue any of them; "
                "give each a row of its own"
            )
        _join(found[-1].signs, cell.signs, cell.starts_row)
        found[-1].compares |= cell.compares
    return _with_lists_whole(found)


def _with_lists_whole(statements: list[Statement]) -> list[Statement]:
    """The commas of `0 < a, b, c < 1` end no statement."""
    found = statements[:1]
    for before, statement in pairwise(statements):
        if statement.breaks == [","] and not (before.compares and statement.compares):
            found[-1].signs += [statement.signs[0].sign(","), *statement.signs]
        else:
            found.append(statement)
    return found


def _rows(signs: list[Sign]) -> list[list[Sign]]:
    rows: list[list[Sign]] = [[]]
    for sign in signs:
        if sign.text in v.ROWS:
            rows.append([])
        rows[-1].append(sign)
    return rows


def _cells(signs: list[Sign], has_logic: bool) -> list[_Cell]:
    cells = [_Cell()]
    filled: _Cell | None = None
    inner_breaks: set[str] = set()
    for n, (sign, depth) in enumerate(zip(signs, depths(signs), strict=True)):
        cell = cells[-1]
        if sign.text in NOTES and filled:
            filled.signs.append(sign)
        elif sign.text in v.BREAKS and depth > 0:
            inner_breaks.add(sign.text)
        elif depth <= 0 and (text := _break_at(signs, n, has_logic)):
            if cell.signs:
                cells.append(_Cell())
            cells[-1].breaks.append(text)
        elif sign.text in NOTES:
            raise sign.error(f"the text {quoted(sign.words)} follows no step")
        else:
            across_rows = bool(inner_breaks & v.ROWS)
            if across_rows and not _are_joined(_last(cell.signs), sign):
                raise _no_sign(sign)
            if inner_breaks:
                _join(cell.signs, [sign], across_rows)
            else:
                cell.signs.append(sign)
            cell.compares |= depth == 0 and sign.text in v.RELATIONS
            filled, inner_breaks = cell, set()
    if not cells[-1].signs and v.AND in cells[-1].breaks:
        raise signs[-1].error('nothing follows the last "and"')
    return [cell for cell in cells if cell.signs]


def _are_joined(end: Sign, start: Sign) -> bool:
    joints = {*_LEADS_ON, ",", ";", ":", v.MID}
    return end.text in {*joints, *v.BRACKETS, *v.LOGIC} or start.text in joints | v.CLOSING


def _break_at(signs: list[Sign], n: int, has_logic: bool) -> str | None:
    sign = signs[n]
    after = signs[n + 1] if n + 1 < len(signs) else None
    touches_digit = after is not None and after.text.isdecimal() and not after.gap
    if sign.text == "," and touches_digit and n and signs[n - 1].text.isdecimal():
        raise sign.error(
            "a comma between digits may be a decimal point, or may part thousands or statements; "
            "write 2.5 or 2500, or put a space after it"
        )
    if sign.text == ".":
        return "." if after is None or after.text in v.BREAKS | NOTES else None
    if has_logic and sign.text not in v.BREAKS:
        ends_row = after is None or after.text in v.ROWS | NOTES
        return sign.text if ends_row and sign.text in _PUNCTUATION else None
    return sign.text if sign.text in {*v.BREAKS, *_PUNCTUATION, v.AND} else None


def _last(signs: list[Sign]) -> Sign:
    return next((sign for sign in reversed(signs) if sign.text not in NOTES), signs[-1])


def _starts_anew(
    current: Statement, first: _Cell, cell: _Cell, following: _Cell, is_lenient: bool
) -> bool:
    """`first` is the current statement's first cell."""
    start = cell.signs[0]
    if v.AND in cell.breaks:
        return True
    if start.text in v.RELATIONS | _CONNECTIVES:
        return False
    if _PUNCTUATION & set(cell.breaks):
        return True
    if _last(current.signs).text in {*_LEADS_ON, ":"} or start.text in ("+", "*", "/"):
        return False
    if not current.compares:
        if start.text == "-" or cell.breaks == [v.COLUMN]:
            return False
        if is_lenient:
            return True
        raise _no_sign(start)
    beside = [] if following.starts_row else following.signs[:1]
    leads_to_comparison = any(sign.text in v.RELATIONS for sign in beside)
    is_indented = cell.starts_row and any(
        cell.indentation.count(text) > first.indentation.count(text) for text in (v.WIDE, v.COLUMN)
    )
    # A long left side has a row of its own, and the rows after it are indented.
    hangs = following.starts_row and v.WIDE in following.indentation
    if hangs and v.ROW in cell.breaks and not (is_indented or cell.compares or start.text == "-"):
        return True
    if is_indented or v.CONTINUED in cell.breaks or not (cell.compares or leads_to_comparison):
        if start.text == "-":
            return False
        if is_lenient and cell.compares and not is_indented:
            return True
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
