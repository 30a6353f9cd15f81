"""A symbol before a bracket: a factor, or a function with its arguments."""

from icmsym.base.errors import InputError, LimitError, quoted, shortened
from icmsym.proof.language.functions import AFTER_BAR, BRACKETED, USAGE
from icmsym.proof.language.poker import TABLES
from icmsym.proof.language.scope import DECLARING
from icmsym.proof.language.syntax import Node

from . import papers
from . import vocabulary as v
from .functions import MOMENTS, OF_A_FACTOR, Functions
from .layout import Gap, Sign
from .letters import SYMBOLS
from .numerals import integer, notation
from .symbols import Symbol, constant
from .unknowns import UNKNOWN

BUILT_IN = {*USAGE, *DECLARING, "falling", "defined"} - set("pqg")
_TABLES = dict.fromkeys(TABLES, "[[")
_FUNCTION_LETTERS = {*"fghuFGHU", *v.commands("phi varphi psi Phi Psi Gamma")}
# Words that are more likely to have lost their backslash than to be products.
_BARE_WORDS = {"sqrt", "frac", "min", "max", "equity", "cdot", "sin", "cos", "tan", "log", "exp"}


class Calls(Functions):
    def _operand(self) -> Node | None:
        start, sign = self.signs.position, self.signs.next
        is_symbol = sign.text in SYMBOLS or (self.is_lenient and sign.text in {*v.STYLES, v.TEXT})
        if not is_symbol and sign.text not in OF_A_FACTOR | {v.CHANCE}:
            return None
        state = self._depth, self._in_bars, self._bar_may_open
        try:
            return self._named() if is_symbol else self._function()
        except InputError as error:
            if not self.is_lenient or isinstance(error, LimitError):
                raise
            # What fails to be read is still one number, if it is plain where it ends.
            self.signs.position, (self._depth, self._in_bars, self._bar_may_open) = start + 1, state
            while self.signs.take("_", "^", "'"):
                pass
            if self.signs.next.text in v.GROUPS and not self._is_factor(sign):
                self.signs.skip_bracket()
            elif not is_symbol:
                raise
            return self.raised(self.unknown_since(start))

    def _is_factor(self, sign: Sign) -> bool:
        is_event = self.signs.bracket_holds(",", v.MID, "|", *v.RELATIONS)
        return self.symbols.stands(v.LETTERS.get(sign.text, "")) and not is_event

    def _named(self) -> Node:
        start, symbols = self.signs.next, self.symbols
        after_dots = self.signs.previous.text == v.DOTS
        self._refuse_a_bare_word()
        node, script = self.symbol()
        symbol, name, opening = symbols[node], symbols.name(node), self.signs.next
        if not node.args and (found := self._constant(node, script) or self._prefix(node, script)):
            return found
        stem = symbols.name(symbols.node(symbol._replace(primes=0), start, *node.args))
        is_built_in = start.text == v.WORD and name in BUILT_IN
        is_function = symbols.is_function(name) or (symbols.is_function(stem) and symbol.primes)
        if opening.text in v.GROUPS and (is_function or is_built_in):
            return self._applied(node, script)
        if start.font == v.WORD and opening.text not in v.GROUPS and not symbols.stands(name):
            if not self.is_lenient:
                raise start.error(
                    f"\\operatorname{{{shortened(name, 40)}}} is not read without a bracket"
                )
            return self._moment(name, start) if name in MOMENTS else self._of_a_factor(name, start)
        has_list = opening.text in v.GROUPS and self.signs.bracket_holds(",", ";")
        has_subscript = self.signs.ahead(len(self.signs.bracket())).text == "_"
        is_spaced = opening.gap == Gap.PRINTED and (has_subscript or not has_list)
        ends_a_run = after_dots and (not self.is_lenient or self.signs.bracket_holds("+", "-"))
        if opening.text not in v.GROUPS or is_spaced or ends_a_run:
            symbols.standing.add(name)
            return self.raised(node, script)
        if self._is_product(node, script, has_list):
            return self.raised(node, script) if script else node
        return self._undeclared(node, script, has_list)

    def _constant(self, node: Node, script: Sign | None) -> Node | None:
        symbols, at = self.symbols, self.signs.previous
        symbol, name = symbols[node], symbols.name(node)
        if symbol == Symbol("e", font=symbol.font) and (symbol.font or symbols.context.is_euler):
            return notation("exp", at, self.exponent(script) if script else integer(1, at))
        if symbol not in (Symbol(r"\pi"), Symbol("i", font=r"\mathrm")):
            return None
        if not self.is_lenient and name not in symbols.context.variables:
            raise at.error(f"{symbol} is not read: the language does not have this number")
        is_factor = self.signs.bracket_holds("+", "-") and not symbols.is_function(name)
        if self.is_lenient and (is_factor or self.signs.next.text not in v.GROUPS):
            return self.raised(Node(UNKNOWN, at, text=name), script)
        return None

    def _prefix(self, node: Node, script: Sign | None) -> Node | None:
        """The E of a mean, and the Delta of an increment."""
        symbols, at, opening = self.symbols, self.signs.previous, self.signs.next
        symbol, name = symbols[node], symbols.name(node)
        if script:
            return None
        is_mean = opening.text == "[" or (opening.text == "(" and self.is_lenient)
        if symbol == Symbol("E") and is_mean and not symbols.is_function("E"):
            if not symbols.stands("E"):
                return self._moment("E", at)
            if opening.text == "[" and symbols.is_settled:
                raise at.error(
                    "this may mean E*(...) or the mean E[...]; write \\cdot or \\mathbb{E}"
                )
        if self.is_lenient and name in MOMENTS and opening.text in v.GROUPS:
            return self._moment(name, at)
        is_increment = opening.text in v.LETTERS and opening.gap < Gap.PRINTED
        if symbol == Symbol(r"\Delta") and is_increment and not symbols.stands(name):
            if self.is_lenient:
                inner, script = self.symbol()
                changed = symbols[inner]._replace(marks=(*symbols[inner].marks, "change"))
                return self.raised(symbols.node(changed, at, *inner.args), script)
            if symbols.is_settled:
                raise at.error(
                    "\\Delta before a letter may be an increment; write \\cdot for a product"
                )
            return node
        return None

    def _is_product(self, node: Node, script: Sign | None, has_list: bool) -> bool:
        """Of a symbol that is not known to be a function, and the bracket after it."""
        symbols, name = self.symbols, self.symbols.name(node)
        holds_a_sum = self.signs.bracket_holds("+", "-") and self.signs.ahead(1).text != "-"
        inside, after = self.signs.bracket()[1:-1], self.signs.ahead(len(self.signs.bracket()))
        texts = [sign.text for sign in inside]
        is_base = (texts == [r"\frac"] or texts[:1] == ["("]) and after.text == "^"
        if self.is_lenient and is_base and symbols[node].base not in _FUNCTION_LETTERS:
            return name not in symbols.called
        if not holds_a_sum:
            symbols.called.add(name)
        if has_list or self.signs.bracket_holds(v.MID, *v.RELATIONS):
            return False
        is_lone = len(self.signs.bracket()) == 3 and self.signs.ahead(1).text in v.LETTERS
        if symbols.stands(name) and not (self.is_lenient and is_lone and not script):
            return True
        is_letter = symbols[node].base not in _FUNCTION_LETTERS and name not in symbols.called
        is_power = script is not None and script.parts[0][0].text not in ("-", "(")
        if is_letter and is_power and symbols.is_settled:
            symbols.standing.add(name)
        is_member = self.is_lenient and bool(node.args) and not self._may_be_the_papers(node)
        return is_letter and (is_power or is_member)

    def _may_be_the_papers(self, node: Node) -> bool:
        return self.symbols[node].base in set(self.symbols.context.papers)

    def _undeclared(self, node: Node, script: Sign | None, has_list: bool) -> Node:
        start, symbols, at = self.signs.position, self.symbols, self.signs.previous
        if self._may_be_the_papers(node) and not script:
            groups = self.groups()
            if found := papers.call(node, groups, symbols):
                return self.raised(found)
            self.signs.position = start
            arguments = [item for _, items in groups for item in items]
            if self.is_lenient:
                self.signs.skip_bracket()
                return self.raised(self._with_primes(node, arguments))
        elif self.is_lenient:
            return self._applied(node, script)
        else:
            arguments = self.items()
            self.signs.position = start
        self.signs.skip_bracket()
        if not symbols.is_settled:
            return self.raised(node)
        name = shortened(symbols.name(node), 40)
        bracket = shortened(f"({', '.join(map(symbols.shown, arguments))})", 40)
        if symbols[node].base in set("pqg") and has_list and not self._may_be_bare(node):
            raise at.error(
                f"the document has its own {symbols[node].base}, so {name}{bracket} is not read as "
                "the paper's; write the formula out"
            )
        raise at.error(
            f"this may be the product {name}*{bracket} or a function {name}{bracket}, which is "
            f"not defined; write \\cdot for a product, or give function({name})"
        )

    def _may_be_bare(self, node: Node) -> bool:
        return self.symbols[node].base in self.symbols.context.bare_papers

    # Calls

    def _applied(self, node: Node, script: Sign | None) -> Node:
        name = self.symbols.name(node)
        if script and not (self.is_lenient and (constant(self.exponent(script)) or 0) > 1):
            raise script.error(f"put the power after the bracket, as in {name}(x)^2")
        arguments = self._arguments(name)
        if name in DECLARING and DECLARING[name] != "bet":
            declared = self.symbols.smooth if name == "smooth" else self.symbols.declared
            declared.update(self.symbols.name(one) for one in arguments if one.op == "symbol")
        return self.raised(self._with_primes(node, arguments), script)

    def _with_primes(self, node: Node, arguments: list[Node]) -> Node:
        """f'(a) is the derivative at a, unless f' is a function of its own."""
        symbols, symbol = self.symbols, self.symbols[node]
        if not symbol.primes or len(arguments) != 1 or symbols.is_function(symbols.name(node)):
            return Node("applied", node.at, (node, *arguments))
        function = symbols.node(symbol._replace(primes=0), node.at, *node.args)
        name = symbols.node(Symbol("t", primes=int(symbols.is_function("t"))), node.at)
        found = Node("applied", node.at, (function, name))
        for point in [name] * (symbol.primes - 1) + arguments:
            found = Node("bind", node.at, (name, Node("at", node.at, (point,)), found), "diff")
        return found

    def _arguments(self, name: str) -> list[Node]:
        """A group between semicolons is a list, where the function takes one."""
        layouts, at = self.symbols.context.layouts, self.signs.next
        layout = layouts.get(name) or (
            "(" if name in self.symbols.context.functions else _TABLES.get(name, "(")
        )
        takes_lists = BRACKETED in layout or name in ("sum", "product", "len", "first")

        def item() -> Node:
            after = self.signs.ahead(len(self.signs.bracket())).text
            is_list = self.signs.next.text == "[" or (
                name in _TABLES
                and self.signs.next.text in v.GROUPS
                and self.signs.bracket_holds(",")
            )
            if takes_lists and is_list and after in (",", ";", v.MID, *v.CLOSING):
                return Node("brackets", self.signs.next, tuple(self.items()))
            node = self.sum()
            if node.op == "symbol" and (arrow := self.signs.take(r"\mapsto")):
                reals = Node("set", arrow, text="reals")
                return Node("bind", arrow, (node, reals, self.value(self.sum())), "function")
            return node

        groups = self.groups(item)
        is_bare = all(node.op != "brackets" for _, nodes in groups for node in nodes)
        marks = layout if is_bare and len(layout) == len(groups) else "(" * len(groups)
        found: list[Node] = []
        for (sign, nodes), mark in zip(groups, marks, strict=True):
            if sign == v.MID and AFTER_BAR not in layout:
                raise at.error("a bar in this bracket is not read")
            op = "bar" if sign == v.MID else "brackets" if mark == BRACKETED else ""
            found += [Node(op, at, tuple(nodes))] if op else nodes
        return found

    def _refuse_a_bare_word(self) -> None:
        """TeX sets `pot` as p times o times t."""
        word, after = self.signs.bare_word()
        if len(word) < 2 or self.is_lenient:
            return
        is_function = word in {"ln", *BUILT_IN} or self.symbols.is_function(word)
        is_name = word in _BARE_WORDS or word in self.symbols.context.variables
        if (after in v.GROUPS and is_function) or is_name:
            raise self.signs.next.error(
                f"{quoted(word)} may be a name or the product {shortened('*'.join(word), 40)}; "
                "write a name as \\operatorname{name}, or a product with \\cdot"
            )
