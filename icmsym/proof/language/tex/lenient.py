r"""Formulas as authors write them, for a reader who guesses and says so.

Beyond the syntax tree of the language, these nodes occur:

| Node | From |
|---|---|
| `unknown` | \pi, a set, a vector, a sum over no range, dots with no rule; see `unknowns` |
| `unknown` of events | \Pr(A \mid X > 1), an indicator; see `events` |
| `call` of any name | f(x), \sin x. And a_k is `a_(k)` if k is bound, or `a_` is a function |
| `notation` `var`, `cov` | Beside `E` |
| `notation` `diff` of a name | \partial V / \partial r, where V may be defined elsewhere |
| `bind` `evaluate` | A bar: its body with the name at the point of its domain `at` |
| `chain` with other signs | `:=`, `\to`, `\sim`, `\in` and all of `vocabulary.OTHER_RELATIONS` |
| `infinity` as a term | `E[X] < \infty` |
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from icmsym.proof.language.syntax import Node

from . import vocabulary as v
from .formulas import reader_of, trees_of
from .layout import Sign, signs_of
from .macros import Macro
from .pieces import Formula
from .remarks import CONDITION
from .rows import statements_of
from .symbols import Context, Symbols
from .tokens import tokens_of

# What these usually mean, for when the file that defines them is not at hand.
_CUSTOMARY = {
    **dict.fromkeys(["E", "EE", "Ex"], r"\mathbb{E}"),
    **dict.fromkeys(["P", "PP", "Prob"], r"\Pr"),
    **{name * n: rf"\mathbb{{{name}}}" for name in "NZQR" for n in (1, 2)},
    **{name: rf"\operatorname{{{name}}}" for name in ("var", "Var", "cov", "Cov")},
    **{"half": r"\frac12 ", "defeq": ":=", "eps": r"\varepsilon", "d": r"\mathrm{d}"},
    **{"dd": r"\mathrm{d}", "abs": r"\lvert#1\rvert", "cycsum": r"\sum_{\text{cyc}}"},
    **{"floor": r"\lfloor#1\rfloor", "ceil": r"\lceil#1\rceil", "symsum": r"\sum_{\text{sym}}"},
}
_SPARE = {
    f"\\{name}": Macro(tuple(tokens_of(body, "")), int("#1" in body))
    for name, body in _CUSTOMARY.items()
}
_CONTINUING = {*v.RELATIONS, *v.OPERATORS}
LENIENT = Context(papers="", bare_papers="", is_lenient=True)


class Statement(NamedTuple):
    """A formula or a lone expression, and the conditions that end its rows, as in "for x > 0"."""

    tree: Node
    conditions: tuple[Node, ...] = ()


class Reading(NamedTuple):
    """`lead` is the arrow that the formula starts with, if it does: "implies" or "iff".
    `guesses` say what was supplied that the formula leaves out."""

    statements: tuple[Statement, ...]
    lead: str = ""
    guesses: tuple[str, ...] = ()


def read_leniently(formulas: Sequence[Formula], context: Context = LENIENT) -> Reading:
    """One formula, or several of which each `continues` the one before. Raises InputError.

    Each node's `at` has the `place` and the `line` where it stands.
    """
    signs: list[Sign] = []
    for formula in formulas:
        more = _signs(formula)
        signs += [more[0].sign(v.CONTINUED), *more] if signs and more else more
    start = next((n for n, sign in enumerate(signs) if sign.text not in v.BREAKS), 0)
    is_led = bool(signs) and signs[start].text in (v.IMPLIES, v.IFF, r"\therefore")
    lead = ("iff" if signs[start].text == v.IFF else "implies") if is_led else ""
    statements = [s.signs for s in statements_of(signs[start + 1 :] if is_led else signs, True)]
    notes = [
        [s.parts[0] for s in signs if s.text == CONDITION and s.parts[0]] for signs in statements
    ]

    guesses: dict[str, None] = {}

    def readings(symbols: Symbols) -> list[Node]:
        symbols.guesses = guesses
        found = []
        for signs, conditions in zip(statements, notes, strict=True):
            reader = reader_of(signs, symbols)
            found += [reader.statement(), *map(reader.condition, conditions)]
        return found

    trees = iter(trees_of(readings, replace(context, is_lenient=True)))
    found = tuple(Statement(next(trees), tuple(next(trees) for _ in n)) for n in notes)
    return Reading(found, lead, tuple(guesses))


def continues(earlier: Formula, later: Formula) -> bool:
    """Whether the later goes on with the earlier's chain, by the signs where they meet."""
    end, start = (
        [
            v.SYNONYMS.get(t.text, t.text)
            for t in f.tokens
            if t.text.strip(" &") and not t.is_comment and t.text not in v.SPACES
        ]
        for f in (earlier, later)
    )
    if not (end and start):
        return False
    return (
        start[0] in _CONTINUING - {"-"}
        or end[-1] in _CONTINUING
        or (start[0] == "-" and end[-1] not in ",.;")
        or end[-2:] == [r"\right", "."]
    )


def _signs(formula: Formula) -> list[Sign]:
    signs = signs_of(formula.tokens, formula.expander(last=_SPARE), formula.environment)
    return _tidied([sign for sign in signs if sign.text != r"\vdots"])


def _tidied(signs: list[Sign]) -> list[Sign]:
    """EV is one name, and a sign that is missing after dots is supplied."""
    found: list[Sign] = []
    for sign in signs:
        if sign.text == "V" and not sign.gap and found and found[-1].text == "E":
            found[-1] = replace(found[-1], text=v.WORD, words="EV", font=r"\mathit")
            continue
        last = [earlier.text for earlier in found[-2:]]
        if last in ([",", v.DOTS], ["+", v.DOTS]) and sign.text in v.LETTERS:
            found.append(found[-2])  # As in x_1, \dots x_n.
        found.append(replace(sign, parts=tuple(map(_tidied, sign.parts))) if sign.parts else sign)
    return found
