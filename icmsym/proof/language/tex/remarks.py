"""Text in a display: a reason, a condition, or a further claim."""

import re
from dataclasses import replace
from itertools import groupby, pairwise

from icmsym.base.errors import InputError, quoted
from icmsym.proof.language.limits import MAX_NESTING

from . import vocabulary as v
from .layout import Sign, depths, opened, shown

# Signs that stand for the end of a row. Their one part has what was written there.
REMARK, CONDITION = "remark", "condition"
NOTES = {REMARK, CONDITION}
_ENDING = {",", ";", ".", *v.BREAKS}
_LEADS_ON = v.OPERATORS | v.RELATIONS
_JOINING = {"and": v.AND, "or": v.OR, "iff": v.IFF, "if and only if": v.IFF, "implies": v.IMPLIES}
_CONDITIONAL = "if|iff|when|whenever|unless|provided|assuming|suppose|supposing|otherwise"
STATES_A_CONDITION = re.compile(rf"\W*(?:{_CONDITIONAL}|for|where|with|given|or)\b", re.IGNORECASE)
_HIDES_A_CONDITION = re.compile(
    rf"\b(?:{_CONDITIONAL}|valid|holds|only|except|positive|negative|non-?\w+|integers?|even|odd)\b",
    re.IGNORECASE,
)
_REASON = re.compile(r"\W*(by|from|via|see|(?P<fact>since|because|as|using))\b", re.IGNORECASE)
_ASSERTS = re.compile(r"\b(?:since|because|as|hence|so|thus|therefore|and)\W*$", re.IGNORECASE)
_QUANTIFYING = ("such that", "s.t.", "with")


def joiner(sign: Sign) -> str | None:
    return _JOINING.get(sign.words.strip(" ,")) if sign.text == v.TEXT else None


def with_remark(row: list[Sign], is_lenient: bool) -> list[Sign]:
    """Text is a reason only if it is set off, ends the row, and states no condition."""
    if (at := _first_text(row, is_lenient)) is None:
        return _with_side_condition(row) if is_lenient else row
    words = row[at].words
    start = at - (at > 0 and row[at - 1].text in ("(", "["))
    reason = row[start:]
    while reason[-1].text in _ENDING:
        reason.pop()
    if STATES_A_CONDITION.match(words):
        if not is_lenient:
            raise _a_condition(row[at])
        return _with_note(row, start, len(reason), replace(row[at], text=CONDITION))
    before = [sign.text for sign in row[:start] if sign.text not in v.BREAKS]
    is_set_off = start > 0 and (
        row[start - 1].text in (v.WIDE, ",", ".")
        or (row[start - 1].text == v.COLUMN and bool(before or row[start - 2].text == v.COLUMN))
        or bool(_REASON.match(words))
    )
    if not is_set_off or set(before[-1:]) & _LEADS_ON or not _is_reason(reason, words):
        if not is_lenient:
            return row
        if sum(sign.text == v.TEXT for sign in row) > MAX_NESTING:
            raise unread_text(row[at])
        # Such words as "so that" only part two statements.
        return with_remark([*row[:at], row[at].sign(","), *row[at + 1 :]], at + 1 < len(row))
    remark = " ".join(shown(reason).split())
    inner = re.fullmatch(r"\(([^()]*(?:\([^()]*\)[^()]*)*)\)\.?|\[([^\[\]]*)\]\.?", remark)
    remark = (inner[1] or inner[2] or "") if inner else remark
    return _with_note(row, start, len(reason), replace(row[at], text=REMARK, words=remark.strip()))


def _first_text(row: list[Sign], is_lenient: bool) -> int | None:
    """In a lenient reading, text in a bracket or beside an operator names a quantity."""
    is_quantified = any(sign.text in v.QUANTIFIERS for sign in row)
    for n, (sign, depth) in enumerate(zip(row, depths(row), strict=True)):
        if sign.text != v.TEXT or joiner(sign):
            continue
        if is_quantified and sign.words.strip(" ,:") in _QUANTIFYING:
            continue
        before = [s.text for s in row[max(n - 3, 0) : n] if s.text not in v.BREAKS][-1:]
        after = [s.text for s in row[n + 1 : n + 4] if s.text not in v.BREAKS][:1]
        is_bracketed = depth == 1 and n > 1 and row[n - 2].text in _ENDING and before == ["("]
        is_operand = (_LEADS_ON | v.LOGARITHMS) & {*before, *after} or (
            after in (["("], ["["], ["_"], ["^"]) and sign.words.isidentifier()
        )
        is_wordy = STATES_A_CONDITION.match(sign.words) and not _LEADS_ON & {*before}
        if not is_lenient or is_bracketed or (depth <= 0 and (is_wordy or not is_operand)):
            return n
    return None


def _with_side_condition(row: list[Sign]) -> list[Sign]:
    """`x < 1 \\quad (x < 0)`"""
    end = max((n for n, sign in enumerate(row) if sign.text not in _ENDING), default=0)
    inside = depths(row[: end + 1])
    start = max((n for n, depth in enumerate(inside[:-1]) if depth <= 0), default=-1) + 1
    is_set_off = start > 1 and row[start - 1].text in (v.WIDE, v.COLUMN) and row[start].text == "("
    if not is_set_off or not any(sign.text in v.RELATIONS for sign in row[start:end]):
        return row
    return _with_note(row, start, end + 1 - start, row[start].sign(CONDITION))


def _with_note(row: list[Sign], start: int, length: int, note: Sign) -> list[Sign]:
    kept, ending, written = row[:start], [], row[start : start + length]
    while kept and kept[-1].text in _ENDING:
        ending.append(kept.pop())
    if written[0].text in ("(", "[") and written[-1].text in (")", "]"):
        written = written[1:-1]
    note.parts = (opened(written),)
    return [*kept, note, *ending[::-1], *row[start + length :]]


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
    return bool(opening["fact"]) or not others & v.RELATIONS


def claims_in(aside: list[Sign]) -> list[list[Sign]]:
    """The formulas that a remark or a label asserts. Any other comparison in it is refused."""
    claims, words = [], ""
    is_reason = bool(aside) and bool(_REASON.match(aside[0].words))
    for is_text, group in groupby(aside, lambda sign: sign.text == v.TEXT):
        signs = list(group)
        if is_text:
            words = "".join(sign.words for sign in signs)
            if _HIDES_A_CONDITION.search(words) and not is_reason:
                raise _a_condition(signs[0])
            if not re.search(r"[<=>≤≥≠≈]", words):
                continue
        elif not any(sign.text in v.RELATIONS for sign in signs):
            continue
        elif _ASSERTS.search(words) and not STATES_A_CONDITION.match(aside[0].words):
            claims.append(signs)
            continue
        raise unchecked(signs)
    return claims


def unchecked(signs: list[Sign]) -> InputError:
    return signs[0].error(
        f"{quoted(shown(signs).strip())} stands beside the formula, and may be a claim or a "
        "condition; give it a row of its own, or move it to the hypotheses"
    )


def _a_condition(text: Sign) -> InputError:
    return text.error(
        f"the text {quoted(text.words.strip())} states a condition; give it as a hypothesis"
    )


def unread_text(text: Sign) -> InputError:
    return text.error(
        f"the text {quoted(text.words.strip())} is not read; only a reason that \\quad or && sets "
        "off at the end of a row is skipped, and a quantity is written as \\mathit{name}"
    )
