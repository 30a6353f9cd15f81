"""Proofs as paragraphs and displays, printed from the terms that were checked."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import groupby

from icmsym.proof.kernel.definitions import both, conditions
from icmsym.proof.kernel.logic import instance, instances
from icmsym.proof.kernel.terms import (
    LISTS,
    SIGNS,
    ZERO,
    Relation,
    Term,
    as_term,
    claim,
    fold,
    items,
    truth,
    variable,
)
from icmsym.proof.language.binders import binder_of, membership, subterms
from icmsym.proof.language.functions import may_fit, meaning_of
from icmsym.proof.language.latex_terms import is_comparison
from icmsym.proof.language.notation import is_formula, rounded_digits
from icmsym.proof.language.typeset import Math, Prose
from icmsym.render.arithmetic import Notation
from icmsym.render.blocks import Block, Inline, Paragraph, Span, Step, Steps, run_in
from icmsym.render.boxes import Box
from icmsym.render.formula import Formula

from .answers import Answer
from .grounds import HYPOTHESIS, OUTCOMES, unpacked
from .reasons import PLAIN, TO_THE_CERTIFICATE, Reason, Reasons, joined, reasons_in
from .statements import is_short, letter_of, stated, written_remark
from .structure import Assertion, Induction, ListShape, Proof, Remark, Result, says_only_defined
from .working import Form

# In ems: a fact that is no wider is repeated where it is used, and needs no number.
_WIDEST_REPEATED = 9
_OPENINGS = "We have", "Further,", "Also,"


def written_proof(
    result: Result, answer: Answer, links: Mapping[str, Inline], remarks: Iterable[Remark] = ()
) -> list[Block]:
    """`links` has the names of the results that it cites."""
    values = unpacked(answer.induction) if answer.induction else []
    proof, statement = result.proof, result.problem.statement
    if not says_only_defined(statement):
        proof = _without_definedness(proof)
    writer = _Writer(reasons_in(answer, result, links), values, remarks, result.problem.hypotheses)
    return writer.whole(proof, statement)


def _without_definedness(proof: Proof) -> Proof:
    facts = [fact for fact in proof.facts if fact.remark or not says_only_defined(fact.relation)]
    cases = [case._replace(proof=_without_definedness(case.proof)) for case in proof.cases]
    if induction := proof.induction:
        base, step = map(_without_definedness, (induction.base, induction.step))
        induction = replace(induction, base=base, step=step)
    return replace(proof, facts=facts, cases=cases, induction=induction)


def written_chain(chain: Sequence[Assertion], answer: Answer) -> list[Block]:
    return [*_Writer(reasons_in(answer), (), (), ()).chain(chain)]


class _Writer:
    """`values` are those of an induction's name in its base and in its step.

    Sentences in a row share a paragraph, and a line that a later one uses gets a number.
    """

    def __init__(
        self,
        reasons: Reasons,
        values: Sequence[Term],
        remarks: Iterable[Remark],
        given: Sequence[Relation],
    ) -> None:
        self._given, self._around = given, list[Inline]()
        self._reasons, self._values, self._remarks = reasons, values, sorted(remarks)
        self._users: defaultdict[int, set[int]] = defaultdict(set)
        for (line, _), reason in reasons.items():
            for fact in reason.facts:
                self._users[fact].add(line)
        self._repeated: dict[int, Relation] = {}
        self._just_shown = 0
        self._labels: dict[int, str] = {}
        self._part = ""

    def whole(self, proof: Proof, goal: Relation) -> list[Block]:
        blocks = self._proof(proof, goal, "The claim")
        return [*blocks, *map(written_remark, self._remarks)]

    def _proof(self, proof: Proof, goal: Relation, subject: str, lead: Inline = "") -> list[Block]:
        """`subject` is what the closing sentence is about."""
        sentences, goal = _opened(proof, goal)
        lines = [*([Prose("{}", lead)] if lead else []), *sentences]
        if proof.induction:
            return self._induction(proof.induction, goal, lines)
        is_own_line = all(step.line != proof.line for step in proof.chain)
        reason = self._reasons.get((proof.line, self._part)) if is_own_line else None
        if reason and _only_restates(reason, proof, goal):
            self._forget(proof.line)
            reason = None
        # An identity among the facts helps a reader, though the search does without it.
        if reason and any(not self._users[f.line] for f in proof.facts if not _is_tiny(f)):
            self._forget(proof.line)
            others = [part for part in reason.used if part not in PLAIN]
            reason = reason._replace(facts=(), used=["the above", *others])
        lines += self._facts(proof)
        lines += self._remarks_before(proof.chain[0].line) if proof.chain else []
        if proof.chain:
            lines.append(Prose("Then" if proof.facts else "We have"))
            lines += self.chain(proof.chain)
        if reason and reason.induction and not proof.cases:
            return [*_flowed(lines), *self._found_induction(reason, goal)]
        if not proof.cases:
            lines += self._closing(subject, reason, proof) if reason else []
            return _flowed(lines)
        if reason and not self._remarks and self._are_alike(proof, reason):
            names = joined(
                [*(Math(c) for c, _ in proof.cases if isinstance(c, Relation)), "the rest"]
            )
            lines.append(Prose("We distinguish the cases {}.", names))
            return _flowed([*lines, *self._closing("In each the claim", reason, None)])
        if self._around and lead and len(lines) == 1:
            lines = []  # Its own cases repeat its condition.
        elif proof.cases[1:]:
            lines.append(Prose("We distinguish cases."))
        return [*_flowed(lines), *self._cases(proof, goal, reason)]

    def _are_alike(self, proof: Proof, rest: Reason) -> bool:
        return all(
            isinstance(condition, Relation)
            and not inner.has_lines
            and self._reasons.get((inner.line, self._part)) == rest
            for condition, inner in proof.cases
        )

    def _forget(self, user: int) -> None:
        for users in self._users.values():
            users.discard(user)

    def _facts(self, proof: Proof) -> Iterator[Block]:
        """A witness is given once the facts have brought in its names."""
        witnesses = dict(proof.witnesses)
        for n, fact in enumerate([*proof.facts, None]):
            later = {variable(name) for f in proof.facts[n:] if (name := _name_brought_in(f))}
            ready = [name for name, value in witnesses.items() if later.isdisjoint(value.free)]
            if taken := [
                Math(Relation(variable(name), "=", witnesses.pop(name))) for name in ready
            ]:
                yield Prose("Take {}.", joined(taken))
            if fact is not None:
                yield from self._remarks_before(fact.line)
                end = 0 if proof.chain or proof.cases or witnesses else proof.line
                following = proof.facts[n + 1].line if proof.facts[n + 1 :] else end
                yield from self._fact(fact, _OPENINGS[n and 2 - n % 2], following)

    def _fact(self, fact: Assertion, opening: str, following: int) -> Iterator[Block]:
        if (named := _naming(fact)) is not None and not fact.remark:
            yield from stated("Put", named)
            return
        reason = self._reasons.get((fact.line, self._part), Reason())
        yield from self._mixture(reason)
        used = self._used(reason)
        lead: Inline = Span(["Since " if isinstance(used, Math) else "By ", used, ","])
        if used in ("", "algebra") or (used == "the hypotheses" and opening != _OPENINGS[0]):
            lead = opening
        users, tag = self._users[fact.line], ""
        needed_next = self._reasons.get((following, self._part), Reason()).facts
        is_last_word = users == {following} and self._labels.keys().isdisjoint(needed_next)
        self._just_shown = fact.line if is_last_word and not reason.forms else 0
        if _is_tiny(fact):
            self._repeated[fact.line] = fact.relation
        elif users and not self._just_shown:
            tag = self._label(fact.line)
        is_choice = bool(_name_brought_in(fact))
        yield from stated(
            "Hence" if used == "this" else lead, fact.relation, tag, is_choice=is_choice
        )
        yield from _signs(reason.forms)
        if fact.remark:
            yield written_remark(Remark(fact.line, fact.remark))

    def chain(self, chain: Sequence[Assertion]) -> Iterator[Block]:
        steps: list[Step] = []
        long_forms: list[Block] = []
        for n, step in enumerate(chain, 1):
            reason = self._reasons.get((step.line, self._part), Reason())
            words = self._used(reason)
            is_labelled = not self._labels.keys().isdisjoint(reason.facts)
            used: list[Inline] = [Span(["by ", words]) if is_labelled else words] if words else []
            used += ["since a fair bet mixes bets with two outcomes"] if reason.is_mixture else []
            if len(reason.forms) == 1 and is_short(reason.forms[0].term):
                used.append(Span(["the sides differ by ", Math(reason.forms[0].term)]))
            elif reason.forms:
                used.append("see below")
                long_forms += _signs(reason.forms, f"In step {n}" if chain[1:] else "Indeed,")
            steps.append(Step(*_link(step)[1:], "" if used == ["algebra"] else used, step.remark))
        used_later = [step.line for step in chain if self._users[step.line]]
        tag = self._label(*used_later) if used_later else ""
        yield Steps(Math(_link(chain[0])[0]), steps, tag=tag, end=".")
        yield from long_forms

    def _closing(self, subject: str, reason: Reason, proof: Proof | None) -> Iterator[Block]:
        yield from self._mixture(reason)
        if reason.is_mixture:
            subject = "For such a bet the claim"
        elif proof and (proof.facts or proof.chain) and not subject.startswith("The"):
            subject = "The claim"
        used = self._used(reason) or ("" if reason.forms else "algebra")
        if used == "algebra":
            yield Prose("{} follows by algebra.", subject)
        elif used == "this":
            yield Prose("{} follows.", subject)
        elif used:
            yield Prose("{} follows from {}.", subject, used)
        yield from _signs(reason.forms, "Indeed," if used else f"{subject} holds, because")

    def _mixture(self, reason: Reason) -> Iterator[Block]:
        if reason.is_mixture:
            low, high = OUTCOMES
            yield Prose(
                "Every fair bet is a mixture of fair bets with two outcomes, and perhaps of no "
                "bet. So let its only values be {} and {}.",
                low < 0,
                high > 0,
            )

    def _cases(self, proof: Proof, goal: Relation, rest: Reason | None) -> Iterator[Block]:
        """Each is named by its condition, since nested numbers tell a reader nothing."""
        around = self._around
        for n, (condition, inner) in enumerate(proof.cases):
            yield from self._remarks_before(inner.line + 1)
            lead = "Otherwise, suppose that" if n else "Suppose that"
            if isinstance(condition, ListShape):
                words = "{} the list {} is not empty, and write it as {}."
                case = Prose(words, lead, letter_of(condition.members), condition.longer)
                self._around = []
            else:
                self._around = [*around, Math(condition)]
                case = Prose("{} {}.", lead, joined(self._around))
            yield from self._proof(inner, goal, "Then the claim", case.span())
        self._around, split = around, [condition for condition, _ in proof.cases]
        if rest and not _leave_nothing(split, self._given):
            last = Prose(
                "There remains the case in which {}.", joined([*around, *map(_opposite, split)])
            )
            yield from _flowed([last, *self._closing("Then the claim", rest, None)])

    def _induction(self, induction: Induction, goal: Relation, lines: list[Block]) -> list[Block]:
        opening, *leads = _leads(induction.members, *self._values)
        blocks = _flowed([*lines, opening])
        parts, given = (("base", induction.base), ("step", induction.step)), self._given
        for (part, proof), lead, value in zip(parts, leads, self._values, strict=True):
            self._part, case = part, _at(goal, induction.members, value)
            self._given = instances(given, {induction.members: value})
            blocks += self._remarks_before(proof.line + 1)
            if proof.chain or proof.facts or not _is_legible(case):
                blocks += self._proof(proof, case, "The claim", lead)
            else:
                *said, last = stated(Span([lead, " The claim is that"]), case)
                blocks += [*said, *run_in([last, *self._proof(proof, case, "This")])]
        return blocks

    def _found_induction(self, reason: Reason, goal: Relation) -> list[Block]:
        """One that the author did not ask for has no lines, and one reason for both its parts."""
        name, *values = reason.induction
        opening, *leads = _leads(name, *values)
        blocks: list[Block] = [opening]
        for lead, value in zip(leads, values, strict=True):
            if _is_legible(case := _at(goal, name, value)):
                blocks += stated(Span([lead, " The claim is that"]), case)
            else:
                blocks.append(Prose("{}", lead))
        used = self._used(reason._replace(used=["the hypotheses", *reason.used], induction=()))
        return [*blocks[:-1], *run_in([blocks[-1], Prose("Base and step follow from {}.", used)])]

    def _used(self, reason: Reason) -> Inline:
        labels: list[Inline] = ["this"] if self._just_shown in reason.facts else []
        labels += dict.fromkeys(f"({self._labels[n]})" for n in reason.facts if n in self._labels)
        if not (labels or reason.is_cited or reason.used):
            labels += (Math(self._repeated[n]) for n in reason.facts if n in self._repeated)
        self._just_shown = 0
        induction = [Span(["induction on ", Math(name)]) for name in reason.induction[:1]]
        used = [part for part in reason.used if not (induction and part == Span([HYPOTHESIS]))]
        return joined([*induction, *labels, *used]) if induction or labels or used else ""

    def _label(self, *lines: int) -> str:
        """In letters of the alphabet it could be taken for a name."""
        label = _roman(len(set(self._labels.values())) + 1)
        self._labels |= dict.fromkeys(lines, label)
        return label

    def _remarks_before(self, line: int) -> Iterator[Block]:
        while self._remarks and self._remarks[0].line < line:
            yield written_remark(self._remarks.pop(0))


def _opened(proof: Proof, goal: Relation) -> tuple[list[Block], Relation]:
    """A written proof fixes the goal's names and supposes its premises. What is left comes last."""
    formula = truth(goal)
    sentences: list[Block] = []
    while proof.has_lines and not (proof.induction and proof.induction.members in formula.free):
        binder = binder_of(formula)
        if binder and binder.word == "forall":
            inside = membership(binder.name, binder.domain)
            sentences.append(Prose("Fix any {}.", both(*inside) if inside else binder.name))
            formula = binder.body
        elif formula.op == "implies":
            sentences.append(Prose("Suppose that {}.", formula.args[0]))
            formula = formula.args[1]
        else:
            break
    if formula.op == "not" and (proof.facts or proof.chain) and not proof.induction:
        sentences.append(Prose("We rule out that {}.", formula.args[0]))
    return sentences, claim(formula)


def _leads(name: Term, first: Term, later: Term) -> tuple[Paragraph, Span, Span]:
    """Of an induction, its base and its step."""
    base, step = (Span([word], "emphasis") for word in ("Base.", "Step."))
    if name.op in LISTS:
        longer = "{} Suppose the claim for all shorter lists, and let the list be {}."
        return (
            Prose("We use induction on the length of the list {}.", name),
            Prose("{} Let the list be empty.", base).span(),
            Prose(longer, step, later).span(),
        )
    if later is name:
        smaller = Prose("{} Let {}, and suppose the claim for smaller values.", step, name > first)
    else:
        smaller = Prose("{} Suppose the claim up to {}, and pass to {}.", step, name, later)
    start = Prose("{} Let {}.", base, Relation(name, "=", first))
    return Prose("We use induction on {}.", name), start.span(), smaller.span()


def _leave_nothing(cases: Sequence[Relation | ListShape], given: Sequence[Relation]) -> bool:
    """Whether they allow every sign that two sides can have, or each factor of a product of 0."""
    compared = [case for case in cases if isinstance(case, Relation) and is_comparison(case)]
    for left, _, right in compared:
        signs = {-1, 0, 1}.intersection(*(SIGNS[h.op] for h in given if h[::2] == (left, right)))
        if not signs.difference(*(SIGNS[c.op] for c in compared if c[::2] == (left, right))):
            return True
    zeros = {case.left for case in compared if case[1:] == ("=", ZERO)}
    return any(h[1:] == ("=", ZERO) and h.left.op == "*" and {*h.left.args} <= zeros for h in given)


def _opposite(condition: Relation | ListShape) -> Inline:
    if isinstance(condition, ListShape):
        return Span(["the list ", letter_of(condition.members), " is empty"])
    if not is_comparison(condition) or conditions(condition.left, condition.right):
        return Span([Math(condition), " fails"])
    signs = {-1, 0, 1} - SIGNS[condition.op]
    return Math(condition._replace(op=next(op for op in SIGNS if SIGNS[op] == signs)))


def _only_restates(reason: Reason, proof: Proof, goal: Relation) -> bool:
    """A chain that ends in the claim, up to algebra, needs no closing sentence."""
    is_plain = not (reason.is_cited or reason.forms or reason.is_mixture or proof.cases)
    if not is_plain or not proof.chain or TO_THE_CERTIFICATE in reason.used:
        return False
    is_used = bool(reason.facts) or proof.chain[0].relation.left is goal.left
    return is_used and {*reason.facts} <= {
        s.line for s in (*proof.chain, *filter(_is_tiny, proof.facts))
    }


def _at(goal: Relation, name: Term, value: Term) -> Relation:
    """Without the empty sums and products that an empty list leaves."""

    def tidy(node: Term, args: list[Term]) -> Term:
        node = node.with_args(args)
        if node.op in ("+", "-") and args[1].op == "number" and not args[1].name:
            return _shifted(args[0], args[1].value if node.op == "+" else -args[1].value)
        empty = Term("product" if node.op == "*" else "sum", (items([]),))
        if node.op in ("+", "-", "*") and args[1] is empty:
            return args[0]
        return args[1] if node.op in ("+", "*") and args[0] is empty else node

    left, op, right = instance(goal, {name: value})
    return Relation(fold(left, tidy), op, fold(right, tidy))


def _shifted(term: Term, by: Fraction) -> Term:
    """So n + 2 for n + 1 + 1."""
    if term.op == "number":
        return as_term(term.value + by)
    if term.op in ("+", "-") and term.args[1].op == "number":
        term, by = (
            term.args[0],
            by + (term.args[1].value if term.op == "+" else -term.args[1].value),
        )
    return term + as_term(by) if by > 0 else term - as_term(-by) if by else term


def _is_tiny(fact: Assertion) -> bool:
    is_sign = is_comparison(fact.relation) or fact.relation.left.op == "least"
    return is_sign and is_short(fact.relation, _WIDEST_REPEATED)


def _is_legible(case: Relation) -> bool:
    """An empty list may leave a member of nothing, a mean of no bet, or a call with no clause.

    A longer one leaves no z_{-i}.
    """

    def is_void(node: Term) -> bool:
        if node.op == "call":
            groups = [group.args for group in node.args[1:]]
            return not any(may_fit(c, groups) for c in meaning_of(node.args[0]).clauses)
        if node.op == "E":
            return not node.args[0].is_random
        if node.op == "each":
            members = node.args[3].args
            return not members or (len(members) > 1 and node.args[2] in node.args[0].free)
        return node.op in ("at", "falling", "least") and not node.args[0].args

    return not any(map(is_void, subterms(case.left, case.right)))


def _name_brought_in(fact: Assertion) -> str:
    formula = truth(fact.relation)
    return formula.args[0].name if formula.op == "exists" else ""


def _naming(fact: Assertion) -> Relation | None:
    """The equation of a fact that only gives a name to a term."""
    binder = binder_of(truth(fact.relation)) if _name_brought_in(fact) else None
    if binder is None or binder.domain.kind != "reals" or binder.body.op != "=":
        return None
    name, value = binder.body.args
    return claim(binder.body) if name is binder.name and name not in value.free else None


def _signs(forms: Sequence[Form], lead: str = "Indeed,") -> Iterator[Block]:
    if forms and all(form.about and not form.condition for form in forms):
        yield from stated(lead, claim(both(*(truth(_as_equation(form)) for form in forms))))
        return
    for form in forms:
        where = Span([" where ", Math(form.condition), ","]) if form.condition else ""
        if form.about:
            yield from stated(Span([lead, where]), _as_equation(form))
        else:
            larger_side, other = ("left", "right") if form.is_left else ("right", "left")
            excess = f" the {larger_side} side exceeds the {other} by"
            yield from stated(Span([lead, where, excess]), form.term)
        lead = "Also,"


def _as_equation(form: Form) -> Relation:
    left, right = (form.about or form.term).args
    if right is ZERO:
        return Relation(left, "=", form.term if form.is_left else -form.term)
    return Relation(left - right if form.is_left else right - left, "=", form.term)


def _flowed(blocks: Iterable[Block]) -> list[Block]:
    found: list[Block] = []
    for is_text, run in groupby(blocks, key=lambda block: isinstance(block, Paragraph)):
        if is_text:
            parts = [part for p in run if isinstance(p, Paragraph) for part in (" ", p.span())]
            found.append(Paragraph("{}", Span(parts[1:])))
        else:
            found += run
    return found


def _link(step: Assertion) -> tuple[Term, str, Formula]:
    left, op, right = step.relation
    if is_formula(step.relation):
        digits = rounded_digits(left)
        return left.args[0], "~=", Notation(digits, Box(digits, 0.5 * len(digits)))
    return left, op, Math(right)


def _roman(number: int) -> str:
    tens, ones = divmod(number, 10)
    numeral = "x" * tens + ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")[ones]
    return numeral if number < 40 else str(number)
