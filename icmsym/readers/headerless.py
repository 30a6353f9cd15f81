"""A table without a header: the one form that fits all its rows, or the row that fits none."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

from icmsym.base.amounts import BIG_BLINDS, is_amount, unit_of
from icmsym.base.errors import InputError, quoted

from .column import Entry, read_column
from .doubts import chips_gone
from .forms import AMOUNT, BLINDS, FORMS, NUMBER_IN_NAME, typed_name
from .lines import Lines
from .places import are_in_order, place_range
from .sheet import Sheet

_SAMPLE, _SEATS_AT_A_TABLE = 100, 10
_MULTIPLIER = re.compile(
    r"(?i)^\W*(thousands?|grand|mill?(ions?)?|mio|mm|billions?|bn)(\W*| chips)$"
)
# Beside a prize: a further place, a number of times, or a sum for all the places of a range.
_CHANGES_A_PRIZE = re.compile(
    r"(?i)\d(st|nd|rd|th)\b|\u00d7|\bx ?\d|\d ?x\b|\d (places|players)"
    r"|\b(total|split|shared?|together|between)\b"
)
_BRACKETED = re.compile(rf"\( ?({AMOUNT})(?= ?\)| (?:behind|left|more|in chips)\b)", re.IGNORECASE)
_NUMBER_INSIDE = re.compile(rf"{NUMBER_IN_NAME}\S*\s[^\s(]", re.IGNORECASE)
_IS_OUT = re.compile(r"(?i)(?:^|[(\t])(?:out|bust(?:ed)?|eliminated)\b(?! of)")
_COUNT = re.compile(rf"(?<![^\s/]){BLINDS}(?![^(]*\))", re.IGNORECASE)


def nearest_form(readings: Iterable[Lines]) -> tuple[Lines, str]:
    """The first form, under the first separator, among those that fit the most rows."""
    merits = []
    for lines in readings:
        texts = list(lines.text.values())
        sample = texts[:_SAMPLE] + texts[_SAMPLE:][-_SAMPLE:]
        # Where nothing fits, a separator that sets off a number gives the truest message.
        least = 0.5 * (not lines.typed and any(map(lines.amounts_in, texts[:1])))
        for form, pattern in lines.forms.items():
            if form != "an amount" or not _are_numbered(lines):
                fits = [bool(pattern.fullmatch(text)) for text in sample]
                has_total = any(fits) and not fits[-1] and is_amount(sample[-1])
                fitting = sum(fits) + has_total
                merit = max(fitting, least), fitting == len(fits), -list(FORMS).index(form)
                merits.append((merit, lines, form))
    return max(merits, key=lambda merit: merit[0])[1:]


def _are_numbered(lines: Lines) -> bool:
    """Whether `1 500` and `2 300` start with places. Where that is in doubt, it refuses."""
    texts = lines.text.values()
    halves = [re.fullmatch(r"(\d+)[ ,]([1-9].*)", text) for text in texts]
    if len(halves) < 2 or not all(halves):
        return False
    firsts, rests = zip(*(half.groups() for half in halves if half), strict=True)
    upwards = are_in_order(firsts[::-1]) and [*rests] == sorted(rests)
    in_doubt = upwards or (are_in_order(firsts) and not lines.sheet.of_prizes)
    if in_doubt and all(len(rest) <= 3 for rest in rests) and all(map(is_amount, texts)):
        raise _unclear(lines, next(iter(lines.text)))
    return upwards or are_in_order(firsts)


def read_rows_in(lines: Lines, form: str) -> None:
    sheet, asides, last = lines.sheet, [], max(lines.text, default=0)
    counts = []
    for index, (number, line) in enumerate(lines.text.items(), 1):
        where, found = sheet.at(number), lines.forms[form].fullmatch(line)
        if not found and number == last and index > 1 and is_amount(line):
            sheet.totals.append(Entry(where, line))
            break
        if not found:
            raise _misfit(lines, form, number)
        parts = defaultdict(str, found.groupdict(""))
        rank, name = parts["rank"], typed_name(parts["name"]) if lines.typed else parts["name"]
        label, unused = (rank, name) if rank and sheet.of_prizes else (name or parts["login"], "")
        aside = " ".join([unused, parts["before"], parts["after"]]).strip(" \t,:-")
        _check_beside(aside, name if form == "an amount and a name" else aside, where, sheet)
        if _hides_a_stack(aside, parts["amount"], name if lines.typed else ""):
            raise _unclear(lines, number)
        # A rank that is too high, or out of turn, may as well be the stack.
        places = range(max(len(lines.text), _SEATS_AT_A_TABLE) + 1) if name else [index]
        if not sheet.of_prizes and (place := place_range(rank)) and place.start not in places:
            raise _unclear(lines, number)
        asides += [(where, aside)] if aside else []
        seat = re.match(r"\D+\d+", line) if parts["login"] else None
        entry = Entry(where, parts["amount"], label, rank=seat[0] if seat else rank)
        sheet.entries.append(entry)
        counts += [(number, entry, count) for count in _COUNT.findall(aside)]
    _check_big_blinds(counts, lines)
    if lines.typed and all(re.search(NUMBER_IN_NAME, e.label, re.I) for e in sheet.entries):
        for number in list(lines.text)[:1] if form != "a seat line" else ():
            raise _unclear(lines, number)
    if form == "a seat line" and lines.text:
        sheet.note_bounties([line.rpartition("(")[2] for line in lines.text.values()])
        if all(re.search(r"[^\W\d] \d[\d,.]{2,} \([\d.]+\)", x) for x in lines.text.values()):
            cause = 'either number may be the stack; drop the last, or write "in chips" after it'
            raise InputError(f"{sheet.at(last)}: {cause}")
    if asides:
        sheet.leave_out(*asides[0], f"is beside the {sheet.noun}, like any such part below,")


def _hides_a_stack(aside: str, amount: str, name: str) -> bool:
    """`Ida 75 (7,500)` and `Ida 7,500 bounty: 50` each have two numbers that may be the stack."""
    is_rival = any(unit_of(other) in ("", "chips") for other in _BRACKETED.findall(aside))
    return (is_rival and not unit_of(amount)) or bool(_NUMBER_INSIDE.search(name))


def _check_big_blinds(rows: Sequence[tuple[int, Entry, str]], lines: Lines) -> None:
    """Counts repeat the stacks only if one big blind gives them all, to within rounding."""
    stacks = read_column([entry for _, entry, _ in rows])
    counts = read_column([e._replace(text=re.sub(r"[^\d.,]", "", n)) for _, e, n in rows]).values
    least, most = [], []
    for stack, count in zip(stacks.values, counts, strict=True):
        least.append(stack / (count + 1))
        most += [stack / (count - 1)] if count > 1 else []
    if rows and (stacks.unit == BIG_BLINDS or (most and max(least) > min(most))):
        raise _unclear(lines, rows[least.index(max(least))][0])


def _check_beside(aside: str, following: str, where: str, sheet: Sheet) -> None:
    if _MULTIPLIER.search(following):
        raise InputError(f"{where}: {quoted(following)} follows the {sheet.noun}; write it like 2m")
    if not sheet.of_prizes and _IS_OUT.search(aside):
        raise chips_gone(where, aside)
    if sheet.of_prizes and _CHANGES_A_PRIZE.search(aside):
        raise InputError(
            f"{where}: {quoted(aside)} may change what the row pays; "
            "give its places like 3-5, and the prize that each one gets"
        )


def _misfit(lines: Lines, form: str, number: int) -> InputError:
    line, noun = lines.text[number], lines.sheet.noun
    amounts, shown = lines.amounts_in(line), quoted(" ".join(line.split()))
    model = next((n for n, text in lines.text.items() if lines.forms[form].fullmatch(text)), None)
    if not amounts:
        cause = f"{shown} has no number for a {noun}; write one like 5000 or 2.5k"
    elif len(amounts) == 1 and (rest := line.rpartition(amounts[0])[2].strip(" \t)")):
        cause = f"{quoted(rest)} follows the {noun}; end the row with the whole {noun}"
    elif model:
        cause = f"{shown} is not {form}, as row {model} is; write it like that row"
        cause += " (a name with a number in it takes a colon)" * (len(amounts) > 1 and lines.typed)
    else:
        return _unclear(lines, number)
    return InputError(f'{lines.sheet.at(number)}: {cause}, or start it with "# " to skip it')


def _unclear(lines: Lines, number: int) -> InputError:
    noun, shown = lines.sheet.noun, quoted(lines.text[number].replace("\t", " | "))
    return InputError(
        f"{lines.sheet.at(number)}: cannot tell what the {noun} is in {shown}; if it is one "
        f'number, write it like 1500, and otherwise add a header with a column "{noun}"'
    )
