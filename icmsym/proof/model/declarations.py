"""The functions that proofs/icm.md defines, as symbols of the kernel."""

import re
from collections import defaultdict
from functools import partial

from icmsym.proof.kernel.declared import declare, declare_guarded
from icmsym.proof.kernel.symbols import has_list
from icmsym.proof.kernel.terms import Term
from icmsym.proof.language.definitions import read_definition
from icmsym.proof.language.scope import Scope
from icmsym.proof.language.tokens import Passage
from icmsym.proof.shipped import shipped

from . import values
from .lemmas import lemma

NOTE = "icm.md"
_CLAUSE = re.compile(r"^define ((\w+).*(?:\n  .*)*)", re.MULTILINE)


def _read() -> dict[str, Term]:
    clauses = defaultdict(list)
    for text, name in _CLAUSE.findall(shipped(NOTE).read_text(encoding="utf-8")):
        clauses[name].append(Passage(text, NOTE))
    heads: dict[str, Term] = {}
    for name, passages in clauses.items():
        heads[name] = read_definition(passages, Scope(heads))
    return heads


def _has_no_prizes(_: Term, prizes: Term) -> bool:
    return not prizes.args


def _is_written_out(stacks: Term, prizes: Term) -> bool:
    return not has_list([*stacks.args, *prizes.args])


DEFINITIONS = _read()
declare(DEFINITIONS["p"], ["items"])
declare(DEFINITIONS["q"], ["real", "real", "items", "items"])
declare(DEFINITIONS["g"], ["real", "real", "items"])
for name, unfolds, value in [
    ("payout", _has_no_prizes, values.payout),
    ("icm", lambda *_: False, values.icm),
    ("equity", _is_written_out, values.equity),
]:
    has_value = partial(lemma, f"{name}-defined")
    declare_guarded(DEFINITIONS[name], ["headed", "items"], has_value, unfolds, value)
