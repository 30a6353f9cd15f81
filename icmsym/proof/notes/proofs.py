"""Reading the lines of one result: its statement, and its proof or its witness."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import reduce
from typing import Any

from icmsym.base.errors import InputError, LimitError, quoted
from icmsym.proof.kernel.definitions import both
from icmsym.proof.kernel.evaluation import Bet, Value, evaluate
from icmsym.proof.kernel.signs import add_signs, comparison
from icmsym.proof.kernel.terms import (
    FUNCTIONS,
    LISTS,
    ONE,
    SIGNS,
    KernelError,
    Relation,
    Term,
    claim,
    items,
    relate,
    truth,
    variable,
)
from icmsym.proof.kernel.theorem import sides
from icmsym.proof.language.dependence import check_dependence
from icmsym.proof.language.grammar import Grammar
from icmsym.proof.language.limits import MAX_NESTING, MAX_STEPS
from icmsym.proof.language.notation import is_formula
from icmsym.proof.language.parser import Parser
from icmsym.proof.language.plain import plain
from icmsym.proof.language.problem import (
    Problem,
    check_counts,
    read_hypotheses,
    read_problem,
    variables_of,
)
from icmsym.proof.language.scope import Scope
from icmsym.proof.language.syntax import COMPARISONS, Node
from icmsym.proof.language.tokens import Passage
from icmsym.proof.tactics.atoms import subterms

from .lines import Line
from .structure import DERIVATION, Assertion, Case, Citation, Induction, ListShape, Proof, Result

INDUCTION, DEFINITION = "induction", "definition"
LIBRARY = "library:"
ID = r"\w[\w.:'-]*"
_HEADING = re.compile(rf'({ID})?\s*(?:"([^"]*)"|“([^”]*)”)?')
_CITED = re.compile(rf"\s*({ID})\s*")
_INDUCTION_ON = re.compile(r"\s*induction\s+on\s+", re.IGNORECASE)
_BY = re.compile(r"(?<=[\w)\]'$⁰¹²³⁴⁵⁶⁷⁸⁹])\s+by\s")
# Finds the result that an id names. Raises InputError with the cause.
Lookup = Callable[[str], Result]


def plain_hyphens(text: str) -> str:
    return re.sub("[\u2010-\u2014\u2212]", "-", text)


def read_result(lines: Sequence[Line], scope: Scope, lookup: Lookup) -> Result:
    heading, *rest = lines
    named = _HEADING.fullmatch(plain_hyphens(heading.text))
    if named is None:
        raise heading.error(f'write {heading.keyword}, then an id such as my-id, then a "title"')
    if named[1] in (INDUCTION, DEFINITION) or (named[1] or "").startswith(LIBRARY):
        raise heading.error(f"{named[1]} is a word of the language, and cannot be an id")
    given = [line.passage for line in rest if line.keyword == "given"]
    shown = [line for line in rest if line.keyword == "show"]
    body = [line for line in rest if line.keyword not in ("given", "show")]
    if len(shown) != 1:
        raise (shown[1] if shown else heading).error("a result has exactly one show line")
    if late := [
        line for line in rest if line.keyword == "given" and body and line.number > body[0].number
    ]:
        raise late[0].error("put every given line before the proof")
    problem = read_problem(shown[0].passage, given, scope)
    reader = ProofReader(problem, scope, lookup)
    title = named[2] or named[3] or ""
    source = "\n".join(line.passage.text for line in lines)
    result = Result(
        heading.keyword,
        named[1],
        title,
        heading.passage.place,
        heading.number,
        problem,
        Proof(heading.number),
        source,
    )
    if heading.keyword != "counterexample":
        proof = reader.proof(body, heading.number)
        return replace(result, proof=proof, witness=reader.example or None)
    if other := [line for line in body if line.keyword != "witness"] or body[1:]:
        raise other[0].error("a counterexample has no proof, and one witness line at most")
    return replace(result, witness=reader.witness(body[0])) if body else result


def read_chain(
    lines: Sequence[Line], given: Sequence[Passage], scope: Scope, lookup: Lookup
) -> Result | None:
    """A chain that is its own statement. None if it has no step."""
    hypotheses = read_hypotheses(given, scope, [*_trees_of_chain(lines, scope)])
    texts = tuple(passage.text[passage.start :] for passage in given)
    if len(lines) < 2:
        for line in lines:
            first_of_chain(line, scope)
        return None
    first = lines[0]
    proof = ProofReader(Problem("", texts, ONE > 0, hypotheses), scope, lookup).proof(
        lines, first.number
    )
    statement = chain_conclusion(proof.chain)
    check_counts([step.relation for step in proof.chain], hypotheses)
    check_dependence([step.relation for step in proof.chain], hypotheses, scope.bound)
    problem = Problem(plain(statement), texts, statement, hypotheses)
    return Result(DERIVATION, None, "", first.passage.place, first.number, problem, proof)


def _trees_of_chain(lines: Sequence[Line], scope: Scope) -> Iterator[Node]:
    """A first look, for the names. What is wrong with a line is said when it is read."""
    for line in (line for line in lines if line.keyword in ("", "=")):
        with suppress(InputError):
            grammar = Grammar(without_citations(line.passage), scope)
            grammar.take(*COMPARISONS)
            yield grammar.term_tree()


def without_citations(passage: Passage) -> Passage:
    by = _BY.search(passage.text, passage.start)
    return passage._replace(text=passage.text[: by.start()]) if by else passage


def first_of_chain(line: Line, scope: Scope) -> Term:
    parser = Parser(line.passage, scope)
    term = parser.expression()
    if parser.next.kind in SIGNS:
        raise parser.error("start a new line for each step; a hypothesis needs the word given")
    return parser.finish(term)


def at_line(error: InputError, line: Line) -> InputError:
    """The same error, with the line if it names none."""
    place = line.passage.place
    return (
        error
        if str(error).startswith(f"{place}, line ")
        else type(error)(f"{place}, line {line.number}: {error}")
    )


def chain_conclusion(chain: Sequence[Assertion]) -> Relation:
    """How the first expression compares with the last, if every step is right."""
    first, last = chain[0].relation, chain[-1].relation
    if is_formula(last):
        start = first.left.args[0] if is_formula(first) else first.left
        return last.left.with_args([start, *last.left.args[1:]]) > 0
    signs = reduce(add_signs, (SIGNS[step.relation.op] for step in chain))
    return relate(first.left, comparison(signs), last.right)


def next_link(parser: Parser, left: Term, earlier: Sequence[Assertion]) -> tuple[Relation, Term]:
    op = parser.next.kind
    if op not in (*SIGNS, "~=") or op == "!=":
        raise parser.error("a step starts with one of = < <= > >=")
    for step in earlier:
        if is_formula(step.relation) or (op == "~=" and step.relation.op != "="):
            raise parser.error("~= can only end a chain of equations")
        if op != "~=" and {-1, 1} <= SIGNS[op] | SIGNS[step.relation.op]:
            raise parser.error(
                f"{op} turns against the {step.relation.op} of line {step.line}, so nothing "
                "would follow; keep to one direction"
            )
    found = parser.compared_with(left)
    if parser.next.kind in SIGNS:
        raise parser.error("start a new line for each step; a hypothesis needs the word given")
    return parser.finish(found)


class ProofReader:
    def __init__(self, problem: Problem, scope: Scope, lookup: Lookup) -> None:
        self._problem, self._scope, self._lookup = problem, scope, lookup
        self._names = set(problem.variables)
        self._in_step = False
        self._bound = _bound_in([problem.statement])
        self.example: dict[Term, Value] = {}

    def proof(self, lines: Sequence[Line], start: int) -> Proof:
        if len(lines) > MAX_STEPS + 2:
            raise LimitError(
                f"{lines[0].passage.place}, line {start}: "
                f"this proof is past the limit of {MAX_STEPS} steps"
            )
        top = current = Proof(start)
        cases: list[tuple[int, Proof]] = []  # The proofs that the open cases belong to.
        end: Term | None = None
        for line, following in zip(lines, [*lines[1:], None], strict=False):
            if line.keyword == "" and (following is None or following.keyword != "="):
                first_of_chain(line, self._scope)
                raise line.error("a chain needs a step below this, such as = ... or < ...")
            match line.keyword:
                case "proof" if not line.text:
                    pass
                case "by":
                    current.citations += self._citations(
                        line.passage, current if current is top else None
                    )
                case "have" if not current.chain:
                    stated, cited = self._split(line)
                    parser = Parser(stated, self._scope)
                    current.facts.append(
                        self._assertion(line, parser.finish(parser.statement()), cited)
                    )
                case "" if not current.chain:
                    end = first_of_chain(line, self._scope)
                case "=" if end is not None:
                    stated, cited = self._split(line)
                    relation, end = next_link(Parser(stated, self._scope), end, current.chain)
                    current.chain.append(self._assertion(line, relation, cited))
                case "witness":
                    self.example |= self._values(line, current.witnesses)
                case "base" | "step":
                    current, cases, end = self._part_of_induction(line, top), [], None
                case "case":
                    while cases and cases[-1][0] >= line.indent:
                        current = cases.pop()[1]
                    if len(cases) > MAX_NESTING // 6:
                        raise line.error("these cases are nested too deeply")
                    cases.append((line.indent, current))
                    current.cases.append(Case(self._condition(line), Proof(line.number)))
                    current, end = current.cases[-1].proof, None
                case _:
                    raise line.error(_MISPLACED.get(line.keyword, "this line does not belong here"))
        if top.induction and (top.facts or top.chain or top.cases):
            raise lines[0].error("in an induction, put each line of the proof under base or step")
        return top

    def witness(self, line: Line) -> dict[Term, Value]:
        point = self._values(line, None)
        if missing := [name.name for name in self._problem.variables if name not in point]:
            raise line.error(f"the witness gives no value to {', '.join(missing)}")
        return point

    def _values(self, line: Line, bound: dict[str, Term] | None) -> dict[Term, Value]:
        """Of the statement's own names. Those of the names that it binds go to `bound`."""
        parser = Parser(line.passage, self._scope)
        names = {name.name: name for name in self._problem.variables}
        point: dict[Term, Value] = {}

        def nested(depth: int) -> list[Any]:
            parser.expect("[", '"["')
            found: list[Any] = []
            while not parser.take("]"):
                if found:
                    parser.expect(",", '"," or "]"')
                found.append(nested(depth - 1) if depth > 1 else number())
            return found

        def number() -> Fraction:
            start = parser.next
            try:
                value = evaluate(parser.expression(), {})
            except KernelError:
                value = None
            if value is None:
                raise parser.error("a witness gives rational numbers", start)
            return value

        def constant() -> Fraction | Term:
            start, term = parser.next, parser.expression()
            try:
                value = None if term.free else evaluate(term, {})
            except KernelError:  # It is irrational.
                return term
            if value is None:
                raise parser.error("a witness gives numbers", start)
            return value

        def bet(pairs: list[Any]) -> Bet:
            if any(len(pair) != 2 for pair in pairs):
                raise parser.error("a bet is a list of [chance, amount]")
            return Bet(tuple(pair[0] for pair in pairs), tuple(pair[1] for pair in pairs))

        readers: dict[str, Callable[[], Value]] = {
            "variable": constant,
            "list": lambda: nested(1),
            "bet": lambda: bet(nested(2)),
            "bets": lambda: [bet(pairs) for pairs in nested(3)],
            "function": parser.expression,
            "mapping": parser.function,
            "partial": parser.function,
        }
        is_first = True
        while is_first or parser.take(",", ";"):
            is_first = False
            token = parser.expect("name", "a name, as in witness x = 1, z... = [2, 3]")
            if bound is not None and token.text in self._bound - {*names, *bound}:
                bound[token.text] = parser.value_of(variable(token.text))
                continue
            if (name := names.pop(token.text, None)) is None:
                raise parser.error(
                    f"{token.text} is not in the statement, or has two values", token
                )
            if name.op not in FUNCTIONS:
                parser.take("...")
                parser.expect("=", '"="')
            point[name] = readers[name.op]()
        return parser.finish(point)

    def _assertion(self, line: Line, relation: Relation, cited: Passage | None) -> Assertion:
        try:
            check_counts([relation, self._problem.statement], self._problem.hypotheses)
        except InputError as error:
            raise at_line(error, line) from None
        self._names.update(variables_of([relation]))
        self._bound |= _bound_in([relation])
        return Assertion(
            line.number, relation, self._citations(cited) if cited else (), line.remark
        )

    def _split(self, line: Line) -> tuple[Passage, Passage | None]:
        passage = line.passage
        if (by := _BY.search(passage.text, passage.start)) is None:
            return passage, None
        return without_citations(passage), passage._replace(start=by.end())

    def _part_of_induction(self, line: Line, top: Proof) -> Proof:
        if (induction := top.induction) is None:
            raise line.error(f"{line.keyword} needs a line such as: by induction on z...")
        part = induction.base if line.keyword == "base" else induction.step
        if part.line != top.line or (line.keyword == "base" and line.text):
            raise line.error("write base once and step once, each on a line of its own")
        part.line, self._in_step = line.number, line.keyword == "step"
        if self._in_step and induction.members.op == "variable":
            induction.longer = self._later(line, induction.members) if line.text else None
        elif self._in_step:
            name = induction.members.name
            default = Passage(f"{name}..., {name}_(k+1)", line.passage.place, 0, line.number)
            induction.longer = self._longer(
                line.passage if line.text else default, induction.members
            )
        return part

    def _later(self, line: Line, name: Term) -> Term:
        parser = Parser(line.passage, self._scope)
        if (value := parser.finish(parser.expression())) not in (name, name + 1):
            raise line.error(f"the step is about {name.name} + 1 or about {name.name}")
        return value

    def _longer(self, passage: Passage, members: Term) -> Term:
        """The new names are bets if the list's members are."""
        parser = Parser(passage, self._scope)
        has_brackets = parser.take("[")
        found: list[Term] = []
        while len(found) < 2:
            name = parser.expect("name", f"a new member and a list, as in a, {members.name}...")
            if members.op == "bets":
                self._scope.kinds[name.text] = "bet"
            found.append(self._scope.leaf(name.text, is_list=bool(parser.take("..."))))
            if found[-1] is not members and any(
                name.text == v.name for v in self._problem.variables
            ):
                raise parser.error(f"{name.text} is in the statement; use a new name", name)
            parser.take(",")
        if sum(item.op in LISTS for item in found) != 1 or found[0].name == found[1].name:
            raise passage.error(
                passage.start, f"name one new member and one list, as in a, {members.name}..."
            )
        if has_brackets:
            parser.expect("]", '"]"')
        self._names.update(found)
        return parser.finish(items(found))

    def _condition(self, line: Line) -> Relation | ListShape:
        if shaped := re.match(r"\s*(\w+)(?:\.\.\.|…)\s*=", line.passage.text[line.passage.start :]):
            members = self._list(shaped[1], line.passage)
            rest = line.passage._replace(start=line.passage.start + shaped.end())
            return ListShape(members, self._longer(rest, members))
        parser = Parser(line.passage, self._scope)
        found = parser.finish(parser.conditions())
        if not found or (condition := both(*map(truth, found))).is_random:
            raise line.error("a case is a condition that does not depend on a bet")
        return claim(condition)

    def _list(self, name: str, passage: Passage) -> Term:
        if (members := self._scope.leaf(name, is_list=True)) not in self._names:
            raise passage.error(passage.start, f"there is no list {name}... here")
        return members

    def _citations(self, passage: Passage, top: Proof | None = None) -> tuple[Citation, ...]:
        text, at = plain_hyphens(passage.text), passage.start
        found = []
        while True:
            if on := _INDUCTION_ON.match(text, at):
                name = re.compile(r"(\w+)(?:\.\.\.|…)?\s*").match(text, on.end())
                if top is None or top.induction or name is None:
                    raise passage.error(at, "an induction starts once, with: by induction on z...")
                is_number = variable(name[1]) in self._names or name[1] in self._bound
                members = (
                    variable(name[1])
                    if is_number
                    else self._list(name[1], passage._replace(start=on.end()))
                )
                top.induction, at = Induction(members, Proof(top.line), Proof(top.line)), name.end()
            elif cited := _CITED.match(text, at):
                citation, at = (
                    self._cited(cited[1].rstrip("."), passage, cited.start(1)),
                    cited.end(),
                )
                if text[at : at + 1] == "(":
                    citation, at = self._with_values(citation, passage, at)
                found.append(citation)
            else:
                raise passage.error(at, "name the results to cite, as in: by theorem-1, my-lemma")
            if not text[at:].strip():
                return tuple(found)
            if (comma := re.compile(r"\s*(?:,|and\s)").match(text, at)) is None:
                raise passage.error(at, "put a comma between the results that are cited")
            at = comma.end()

    def _cited(self, name: str, passage: Passage, at: int) -> Citation:
        if name == INDUCTION and not self._in_step:
            raise passage.error(at, "write by induction on z...; only its step can cite induction")
        try:
            return Citation(name, None if name in (INDUCTION, DEFINITION) else self._lookup(name))
        except InputError as error:
            raise passage.error(at, str(error)) from None

    def _with_values(self, citation: Citation, passage: Passage, at: int) -> tuple[Citation, int]:
        """`my-lemma(t = 2*x, z... = [a, b])`"""
        depth, end = 0, len(passage.text)
        for i in range(at, end):
            depth += (passage.text[i] == "(") - (passage.text[i] == ")")
            if not depth:
                end = i + 1
                break
        parser = Parser(passage._replace(text=passage.text[:end], start=at + 1), self._scope)
        problem = citation.source.problem if citation.source else self._problem
        names = {name.name: name for name in problem.variables}
        values: list[tuple[Term, Term]] = []
        while not values or parser.take(","):
            token = parser.expect("name", "one of its names, as in (x = 2*a)")
            if (name := names.get(token.text)) is None:
                raise parser.error(f"{quoted(citation.name)} has no name {token.text}", token)
            values.append((name, parser.value_of(name)))
        parser.expect(")", '")"')
        return citation._replace(values=tuple(values)), end


def _bound_in(relations: Sequence[Relation]) -> set[str]:
    quantified = (t for t in subterms(sides(relations)) if t.op in ("forall", "exists"))
    return {formula.args[0].name for formula in quantified}


_MISPLACED = {
    "proof": "write proof on a line of its own",
    "have": "put each have line before the chain",
    "": "a proof has one chain; a step starts with one of = < <= > >=",
    "=": "a step needs an expression on a line above it",
}
