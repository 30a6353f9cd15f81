"""Sums, products, limits and integrals, and how far each reaches."""

from abc import abstractmethod
from dataclasses import replace
from itertools import permutations
from math import factorial

from icmsym.base.errors import InputError, LimitError
from icmsym.proof.language.limits import MAX_VARIABLES
from icmsym.proof.language.notation import COUNTING_LETTERS
from icmsym.proof.language.syntax import Node, joined, row

from . import vocabulary as v
from .arithmetic import multiplied
from .derivatives import DIFFERENTIALS, Derivatives, is_derivative
from .layout import Sign, rows_of, shown
from .letters import SYMBOLS
from .numerals import integer, negated, notation
from .runs import shifted
from .sets import domain_of
from .symbols import BETWEEN, Symbol, constant, free_symbols, substituted

_SIDES = {v.TENDS: "", **dict.fromkeys(v.commands("downarrow searrow"), "+")}
_SIDES |= dict.fromkeys(v.commands("uparrow nearrow"), "-")
_CYCLES = (("abc", "d"), ("xyz", "w"), ("uvw", ""), ("pqr", "s"))


class Operators(Derivatives):
    @abstractmethod
    def formula(self) -> Node:
        """Comparisons, with their connectives."""

    def _operand(self) -> Node | None:
        start, sign = self.signs.position, self.signs.next
        is_divisor = start > 0 and self.signs.previous.text == "/"
        is_extreme = sign.text in (r"\min", r"\max") and self.signs.ahead(1).text == "_"
        if self.is_lenient and (sign.text in v.LARGE or is_extreme):
            self.signs.pop(), self.signs.scripts(), self.product()
            return self.unknown_since(start)
        if not self.signs.take(r"\sum", r"\prod", r"\lim", r"\int"):
            return super()._operand()
        scripts = self.signs.scripts()
        if sign.text == r"\int":
            return self._integral(sign, scripts, start)
        word = {r"\sum": "sum", r"\prod": "product", r"\lim": "limit"}[sign.text]
        try:
            head = self._towards(sign, scripts) if word == "limit" else self._over(sign, scripts)
        except InputError as error:
            if not self.is_lenient or isinstance(error, LimitError):
                raise
            return self._without_index(sign, scripts, self._signed(self.product), start)
        return self._with_body(word, sign, *head, is_divisor=is_divisor)

    # Sums, products and limits

    def _with_body(self, word: str, at: Sign, name: Node, domain: Node, is_divisor: bool) -> Node:
        """It reaches to the end of its product."""
        is_negative = self.signs.next.text == "-"
        items = [("*", self._signed(self.product))] if is_negative else self.factors()
        moves = [name in free_symbols(self.value(factor)) for _, factor in items]
        count = len(items) - moves[::-1].index(True) if any(moves) else len(items)
        found = Node("bind", at, (name, domain, multiplied(items)), word)
        if domain.op == "range":
            self.symbols.ranges[name] = domain
        if (word == "product" or (is_divisor and not self.is_lenient)) and count < len(items):
            shorter = replace(found, args=(name, domain, multiplied(items[:count])))
            outside = row("*", shorter, items[count:])
            if not self.is_lenient:
                raise self.either(at, found, outside)
            return outside
        self._reaching.setdefault(self.signs.position, []).append(found)
        return self._written_out(found)

    def _written_out(self, binder: Node) -> Node:
        r"""In \sum_{i=1}^3 a_i, the a_1, a_2 and a_3 are names."""
        name, domain, body = binder.args
        low, high = map(constant, domain.args) if domain.op == "range" else (None, None)
        if low is None or high is None or not 0 <= high - low < MAX_VARIABLES:
            return binder
        stems = {self.symbols.stem(s) for s in free_symbols(body) if s.args and name in s.walk()}
        variables = self.symbols.context.variables
        is_known = (self.symbols.is_function(s) or f"{s}..." in variables for s in stems)
        if all(is_known):
            return binder
        self.symbols.spend((high - low + 1) * len([*body.walk()]), binder.at)
        op = "+" if binder.text == "sum" else "*"
        terms = [substituted(body, {name: integer(n, name.at)}) for n in range(low, high + 1)]
        return row(op, terms[0], [(op, term) for term in terms[1:]])

    def _rows(self, script: Sign) -> list["Operators"]:
        return [self.reader(signs, script) for signs in rows_of(script.parts[0])]

    def _over(self, at: Sign, scripts: dict[str, Sign]) -> tuple[Node, Node]:
        """The bound letter and its domain."""
        if "_" not in scripts or not (rows := self._rows(scripts["_"])):
            raise _no_limits(at)
        name, domain = rows.pop(0)._range(at, self.part(scripts["^"]) if "^" in scripts else None)
        if rows and rows[0].signs.take_words("leaving"):
            leaving = rows.pop(0)
            domain = Node("leaving", at, (domain, joined("several", leaving.listed())))
            leaving.signs.finish()
        tests = [reader.formula() for reader in rows]
        for reader in rows:
            reader.signs.finish()
        return name, Node("where", at, (domain, joined("and", tests))) if tests else domain

    def _range(self, at: Sign, high: Node | None) -> tuple[Node, Node]:
        r"""k = 1 with an upper end; k \ge 1, 1 \le k \le n, k \in \{1, \dots, n\}, y in a list."""
        first = self.value(self.sum())
        if first.op == "symbol" and not high and self.signs.take_words("in"):
            name, domain = first, Node("brackets", at, tuple(self.listed()))
        elif first.op == "symbol" and not high and self.signs.take(r"\in"):
            name, (domain, test) = first, domain_of(first, self)
            if domain.text == "naturals":
                domain = Node("range", at, (integer(0, at), Node("infinity", at)))
            if test or domain.op != "range":
                raise _no_limits(at)
        else:
            signs, sides = "", [first]
            while sign := self.signs.take(*v.COMPARISONS):
                signs, sides = f"{signs} {sign.text}", [*sides, self.value(self.sum())]
            name, low, high = _ends(signs.split(), sides, high, at)
            domain = Node("range", at, (low, high), BETWEEN if len(sides) == 3 else "")
        self.signs.finish()
        if name.op != "symbol" or any(
            name in free_symbols(end) for end in domain.args if domain.op == "range"
        ):
            raise _no_limits(at)
        return name, domain

    def _towards(self, at: Sign, scripts: dict[str, Sign]) -> tuple[Node, Node]:
        rows = self._rows(scripts["_"]) if [*scripts] == ["_"] else []
        usage = at.error("a limit is read as \\lim_{x \\to a}, with a^+, a^- or \\infty")
        if not rows:
            raise usage
        signs = rows[0].signs
        name, arrow = rows[0].bound_symbol(), signs.take(*_SIDES)
        point = signs.rest()
        if arrow is None or not point:
            raise usage
        side, last = _SIDES[arrow.text], point[-1].parts[0] if point[-1].text == "^" else point[-1:]
        if [sign.text for sign in last] in (["+"], ["-"]) and len(point) > 1:
            side, point = last[0].text, point[:-1]
        value = self.reader(point, arrow).whole()
        is_counted = value.op == "infinity" and name.text in COUNTING_LETTERS
        if rows[1:]:
            is_named = rows[1].bound_symbol() == name and rows[1].signs.take(r"\in")
            among = is_named and v.SETS.get("".join(sign.text for sign in rows[1].signs.rest()))
            if among not in ("naturals", "reals") or rows[2:] or side:
                raise usage
            is_counted = among == "naturals"
        side = "naturals" if is_counted else side
        return name, Node("towards", at, (value,), side)

    def _without_index(self, at: Sign, scripts: dict[str, Sign], body: Node, start: int) -> Node:
        r"""A cyclic sum, \sum_1^n with one likely letter, or an unknown."""
        op = "+" if at.text == r"\sum" else "*"
        below = shown(scripts["_"].parts[0]).replace(" ", "") if "_" in scripts else ""
        letters = {
            symbol.text: symbol for symbol in free_symbols(self.value(body)) if not symbol.args
        }
        if below.startswith(("cyc", "sym")) and (cycles := self._cycles(letters, at)):
            body, count = self._with_lopsided_terms(body, cycles[0]), len(cycles[0])
            self.symbols.spend(factorial(count) * len([*body.walk()]), at)
            orders = [(*range(n, count), *range(n)) for n in range(count)]
            moves = (
                {cycle[n]: cycle[m] for cycle in cycles for n, m in enumerate(order)}
                for order in (orders if below.startswith("cyc") else permutations(range(count)))
            )
            first, *others = (substituted(body, move) for move in moves)
            return row(op, first, [(op, other) for other in others])
        head = None
        if below.isdecimal() and "^" in scripts:
            low, high = self.part(scripts["_"]), self.part(scripts["^"])
            names = [letters[n] for n in "ijkrmn" if n in letters and letters[n] not in high.walk()]
            if len(names) == 1 or (names and names[0].text == "i"):
                head = names[0], Node("range", at, (low, high))
        elif "^" not in scripts:
            head = self._unsaid_range([letters[n] for n in "ijkr" if n in letters], below, body)
        if head is None or at.text == r"\lim":
            return self.unknown_since(start)
        found = Node("bind", at, (*head, body), "sum" if op == "+" else "product")
        self.symbols.ranges[head[0]] = head[1]
        self._reaching.setdefault(self.signs.position, []).append(found)
        return found

    def _unsaid_range(self, names: list[Node], below: str, body: Node) -> tuple[Node, Node] | None:
        """That of another sum over its one letter, or that of the last list."""
        names = [name for name in names if below in ("", name.text)]
        if len(names) != 1:
            return None
        name, symbols = names[0], self.symbols
        is_subscript = any(symbol.args == (name,) for symbol in free_symbols(body))
        domain = symbols.ranges.get(name)
        if domain is None and is_subscript and symbols.context.last not in ("", name.text):
            last = symbols.node(Symbol(symbols.context.last), name.at)
            domain = Node("range", name.at, (integer(1, name.at), last))
        if domain is None:
            return None
        ends = "..".join(map(symbols.shown, domain.args))
        symbols.guesses[f"{name.text} in {ends} where no ends are written"] = None
        return name, domain

    def _with_lopsided_terms(self, body: Node, cycle: list[Node]) -> Node:
        r"""In \sum_{cyc} b + c, the c belongs to the sum: by itself it is not cyclic."""
        terms: list[tuple[str, Node]] = []
        while self.signs.next.text in ("+", "-"):
            start, sign, term = self.signs.position, self.signs.pop(), self.product()
            if not 0 < len({*free_symbols(term)} & {*cycle}) < len(cycle):
                self.signs.position = start
                break
            terms.append((sign.text, term))
        return row("+", body, terms)

    def _cycles(self, letters: dict[str, Node], at: Sign) -> list[list[Node]]:
        cycles = [self.symbols.context.cyclic[:5]] * bool(self.symbols.context.cyclic) or [
            three + fourth * (fourth in self.symbols)
            for three, fourth in _CYCLES
            if letters.keys() & set(three)
        ]
        if len({len(cycle) for cycle in cycles}) > 1 or len({*"".join(cycles)}) < len(
            "".join(cycles)
        ):
            return []
        self.symbols.standing.update(*cycles)
        return [[self.symbols.node(Symbol(letter), at) for letter in cycle] for cycle in cycles]

    def _subscripted(self, opening: Sign, items: list[Node]) -> Node:
        """A list that is built, a member of a list, or a difference of two values."""
        start = self.signs.position
        scripts = self.signs.scripts()
        texts = {sign.words.strip() or sign.text for sign in scripts["_"].parts[0]}
        if opening.text == "[" and len(items) == 1 and ("^" in scripts or "=" in texts):
            self.signs.position = start
            return self._evaluated(items[0], opening)
        if len(items) == 1 and texts & {"=", "in"}:
            return Node("bind", opening, (*self._over(opening, scripts), items[0]), "list")
        is_list = len(items) > 1 or any((one.op, one.text) == ("bind", "list") for one in items)
        if not is_list:
            raise scripts["_"].error("a subscript is read only on a letter or a list")
        members = Node("brackets", opening, tuple(items))
        member = Node("index", opening, (members, self.part(scripts["_"])))
        return self.raised(member, scripts.get("^"))

    # Integrals

    def _integral(self, at: Sign, scripts: dict[str, Sign], start: int) -> Node:
        body, name = self._integrand(at)
        if name is None and len(scripts) == 2 and self.is_lenient:
            name = self._unsaid_letter(body, scripts)
        if name is not None and len(scripts) == 2:
            self.symbols.integrated = name
            ends = tuple(self._end_of_integral(scripts[mark], name) for mark in "_^")
            return Node("bind", at, (name, Node("range", at, ends), body), "integral")
        if not self.is_lenient:
            raise at.error(
                "an integral is read with both its ends and its dx, as in \\int_a^b x \\,dx"
            )
        return self.unknown_since(start)

    def _unsaid_letter(self, body: Node, scripts: dict[str, Sign]) -> Node | None:
        """Where the dt is left out: the one letter of f(t), or any for a number."""
        if self.signs.previous.text != ")" and not (body.op == "number" and body.text != "1"):
            return None
        if body.op == "number":
            return self.symbols.node(Symbol("t"), scripts["_"])
        is_lone = body.op == "applied" and [part.op for part in body.args[1:]] == ["symbol"]
        return body.args[1] if is_lone and not body.args[1].args else None

    def _end_of_integral(self, script: Sign, name: Node) -> Node:
        """Some write x = 0 for 0."""
        signs = script.parts[0]
        is_named = [sign.text for sign in signs[:2]] == [name.text, "="]
        return self.reader(signs[2:] if is_named else signs, script).whole()

    def _integrand(self, at: Sign) -> tuple[Node, Node | None]:
        """What stands before the differential, and its letter."""
        signs, start, inner = self.signs, self.signs.position, 0
        while signs.next.text not in {"", ",", *v.CLOSING, *v.RELATIONS, *v.LOGIC}:
            above = signs.next.parts[0] if signs.next.text == r"\frac" else []
            is_fraction = (
                len(above) > 1 and _is_differential(*above[-2:]) and not is_derivative(signs.next)
            )
            if not (is_fraction or _is_differential(signs.next, signs.ahead(1))):
                inner += signs.next.text == r"\int"
                signs.skip_bracket() if signs.next.text in v.BRACKETS else signs.pop()
            elif inner:
                inner -= 1
                signs.pop()
            else:
                body = signs.since(start)
                if is_fraction:
                    fraction = signs.pop()
                    body.append(
                        replace(fraction, parts=(above[:-2] or [at.sign("1")], fraction.parts[1]))
                    )
                    name = self.reader(above[-1:], at).bound_symbol()
                else:
                    signs.pop()
                    name = self.bound_symbol()
                if signs.next.text in (*DIFFERENTIALS, v.DOTS) or (
                    self.factor_follows() and (not body or is_fraction)
                ):
                    break
                body = body[:-1] if body and body[-1].text == "*" else body
                return self.reader(body or [at.sign("1")], at).whole(), name
        if not (self.is_lenient and signs.next.text in (*DIFFERENTIALS, v.DOTS)):
            signs.position = start
            return self.product(), None
        while signs.take(*DIFFERENTIALS, v.DOTS):  # An integral over several letters.
            if signs.previous.text != v.DOTS:
                self.bound_symbol()
        return integer(1, at), None


def _is_differential(d: Sign, letter: Sign) -> bool:
    return d.text in ("d", v.UPRIGHT_D) and letter.text in SYMBOLS and letter.text != "d"


def _no_limits(at: Sign) -> InputError:
    return at.error(f"{at.text} is read only with a letter and both its ends, as in _{{i=1}}^n")


def _ends(
    signs: list[str], sides: list[Node], high: Node | None, at: Sign
) -> tuple[Node, Node, Node]:
    match signs, sides:
        case ["="], [name, low] if high:
            return name, low, high
        case [">=" | ">" as sign], [name, low] if not high:
            return name, _first_after(low, sign == ">"), Node("infinity", at)
        case ["<=" | "<" as below, "<=" | "<" as above], [low, name, end] if not high:
            is_finite = end.op != "infinity"
            last = _last_before(end, above == "<" and is_finite)
            return name, _first_after(low, below == "<"), last
    raise _no_limits(at)


def _first_after(bound: Node, is_strict: bool) -> Node:
    return shifted(_rounded(bound, is_up=not is_strict), is_strict)


def _last_before(bound: Node, is_strict: bool) -> Node:
    return shifted(_rounded(bound, is_up=is_strict), -is_strict)


def _rounded(bound: Node, *, is_up: bool) -> Node:
    """Unlike the end of a range, the n/2 of k <= n/2 need not be an integer."""
    is_broken = (node.text == "sqrt" or {*"./"} & {*node.text} for node in bound.walk())
    if bound.text == "floor" or not any(is_broken):
        return bound
    floor = notation("floor", bound.at, negated(bound) if is_up else bound)
    return negated(floor) if is_up else floor
