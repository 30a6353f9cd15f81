"""A derivation file, the smallest note: `given` lines, a first expression, then one step a line."""

import re

from icmsym.base.errors import InputError, LimitError
from icmsym.proof.kernel.terms import SIGNS
from icmsym.proof.language.limits import MAX_STEPS
from icmsym.proof.language.tokens import Cursor, Passage

from .library import library
from .lines import Line
from .proofs import read_chain
from .reading import find_result, standing_alone
from .structure import Result

_GIVEN = re.compile(r"\s*given(?:\s*:|\s|$)", re.IGNORECASE)


def parse_derivation(text: str, name: str) -> Result:
    given: list[Passage] = []
    chain: list[Line] = []
    for number, line in enumerate(re.split(r"\r\n?|\n", text), 1):
        code, _, remark = line.partition("#")
        keyword = _GIVEN.match(code)
        passage = Passage(code, name, keyword.end() if keyword else 0, number)
        parser = Cursor(passage)
        if keyword and chain:
            raise parser.error("put every given line before the first expression")
        if keyword:
            given.append(passage)
        elif not chain and parser.next.kind in SIGNS:
            raise parser.error("a step needs an expression on a line above it")
        elif parser.next.kind != "end":
            chain.append(Line("=" if chain else "", passage, 0, remark.strip()))
        if len(chain) > MAX_STEPS + 1:
            raise LimitError(f"{name} has more steps than the limit of {MAX_STEPS}")
    scope = standing_alone(library)
    result = read_chain(chain, given, scope, lambda id: find_result(id, {}, library))
    if result is None:
        raise InputError(
            f"{name} has no step; write an expression, and below it lines such as = ... or < ..."
        )
    return result
