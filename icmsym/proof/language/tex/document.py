"""A LaTeX project as its formulas and the prose between them, read in TeX's order."""

import re
from pathlib import Path

from icmsym.base.errors import InputError, LimitError

from . import vocabulary as v
from .conditionals import Conditionals
from .inputs import MAX_PROJECT, Inputs, Opener, read_file
from .macros import Allowance, Expander, Macro
from .marks import MARK, looks_like_a_mark
from .meanings import Meanings
from .pieces import Boundary, Comment, Document, Formula, Inclusion, Piece, Trouble, Words
from .tokens import PARAGRAPH, SPACE, Source, Stream, Token, spelled, tokens_of

_SUBFILES = v.commands("subfile subfileinclude includestandalone")
_IMPORTS = v.commands("import subimport inputfrom subinputfrom includefrom subincludefrom")
_INPUTS = _SUBFILES | _IMPORTS | v.commands("input include InputIfFileExists @input")
_PACKAGES = {
    **dict.fromkeys(v.commands("usepackage RequirePackage"), ".sty"),
    **dict.fromkeys(v.commands("documentclass LoadClass"), ".cls"),
}
_LETTERS = {
    r"\makeatletter": "@",
    r"\makeatother": "",
    r"\ExplSyntaxOn": "@_:",
    r"\ExplSyntaxOff": "",
}
# \ii is a common macro, whose package is seldom at hand.
_BREAKS = {PARAGRAPH: "paragraph", r"\item": "item", r"\ii": "item"}
_UNPRINTED = v.commands("label ref eqref cref Cref pageref cite index vspace hspace")
_HIDING = v.commands("excludecomment excludeversion lstnewenvironment DefineVerbatimEnvironment")
_SHOWING = v.commands("includecomment specialcomment newtheorem declaretheorem")
_VERBATIM = {"verbatim", "Verbatim", "lstlisting", "minted", "comment", "filecontents", "asy"}
_TABLE = re.compile("tabu|array|longtable|tblr")
_CLOSING = {r"\[": r"\]", r"\(": r"\)", "$$": "$$", "$": "$"}
_FILE_NAME = re.compile(r" ?([^\s\\{}]+)")


def scan_latex(text: str, name: str, open_file: Opener = read_file) -> Document:
    r"""Nothing in it stops the scan: what cannot be read is a `Trouble`, or a formula's `fault`.

    >>> document = scan_latex("Let $x > 0$.\n\\iffalse \\[ 1 \\] \\fi \\[ x < 2x \\]", "a.tex")
    >>> [(display.at.line, display.latex) for display in document.displays]
    [(2, 'x < 2x')]
    """
    text = re.sub(r"\r\n?", "\n", text)
    project = _Project(Inputs(name, text, open_file))
    _File(project, Source(text, name)).read()
    return Document(project.pieces, project.inputs.texts, project.inclusions)


class _Project:
    """What the files share."""

    def __init__(self, inputs: Inputs) -> None:
        self.inputs, self.pieces = inputs, list[Piece]()
        self.allowance = Allowance(MAX_PROJECT // 2)
        self.meanings = Meanings(self.allowance)
        self.expander = Expander(self.meanings.macro, self.allowance)
        self.accounted: set[Token] = set()
        self.conditionals = Conditionals(self.meanings, self.account_for)
        self.verbatim, self.packages = set(_VERBATIM), set[str]()
        self.environments: list[str] = []
        self.inclusions: list[Inclusion] = []
        self.included_only: list[str] | None = None
        self.has_ended = False

    def account_for(self, token: Token) -> None:
        if token.is_comment:
            self.accounted.add(token)


class _File:
    """`part` is "preamble" or "body" if only that part of the file is read."""

    def __init__(self, project: _Project, source: Source, part: str = "") -> None:
        self._project, self._source, self._part = project, source, part
        self._meanings = project.meanings
        self._words: list[Token] = []
        self._has_ended = False
        # The unknown command whose arguments may come next, and that of each open bracket.
        self._taker: Token | None = None
        self._takers: list[Token | None] = []
        self._previous = ""

    def read(self) -> slice:
        """Gives the part of the file that was read."""
        source, project = self._source, self._project
        if self._part == "body":
            source.verbatim(r"\begin{document}")
        start, end = source.offset, len(source.text)
        while not (self._has_ended or project.has_ended):
            if words := source.prose():
                self._say(words)
                continue
            if not source:
                break
            token = source.pop()
            try:
                self._follow(token)
            except InputError as error:
                # An argument that is missing loses no text; one that never ends does.
                if isinstance(error, LimitError) or not source:
                    self._add(Trouble(token, error))
            end = token.offset if self._has_ended else end
        self._flush()
        for comment in source.comments:
            if comment not in project.accounted and MARK.match(comment.text):
                complaint = "this mark is in a definition or an argument, where it is not checked"
                self._add(Trouble(comment, comment.error(complaint)))
        return slice(start, end)

    def _follow(self, token: Token) -> None:
        text = token.text
        if token.is_comment:
            self._project.account_for(token)
            if looks_like_a_mark(text):
                self._add(Comment(token, self._meanings.now()))
        elif text == SPACE:
            self._words += [token]
        elif text in ("{", "[", "}", "]"):
            self._bracket(token)
        elif text == "*" and self._taker:
            pass
        elif text == "$":
            is_double = self._source.peek() == "$" and self._source.take("$")
            self._formula(token, "$$" if is_double else "$")
        elif token.is_command:
            self._command(token)
        else:
            self._next_cell(token)
            self._say(token)
        if text != SPACE or self._previous in ("}", "]"):
            self._previous = text

    def _bracket(self, token: Token) -> None:
        if token.text in "{[":
            self._takers.append(self._taker)
            if token.text == "{":
                self._meanings.open_group(is_argument=self._taker is not None)
            self._taker = None
            return
        self._taker = self._takers.pop() if self._takers else None
        if token.text == "}":
            self._meanings.close_group(token)

    def _command(self, token: Token) -> None:
        source, project = self._source, self._project
        taker, self._taker = self._taker, None
        if self._previous in ("{", "[") and self._takers and self._takers[-1]:
            taker = self._takers[-1] if source.peek() in ("}", "]") else None
        elif self._previous == SPACE:
            taker = None
        if project.conditionals.follow(token, source):
            return
        macro = project.expander.macro(token)
        is_structure = macro is not None and _shapes_the_document(macro)
        if taker and not is_structure and self._meanings.may_be_defined_by(taker, token):
            self._meanings.doubt(token.text, taker)
            self._taker = taker
        elif macro and not macro.flaw and token.text not in token.made_by:
            project.expander.expand(token, source)
        elif macro and any(part.text in _INPUTS for part in macro.body):
            self._add(_not_followed(token))
        elif not self._meanings.follow(token, source):
            self._built_in(token)

    def _built_in(self, token: Token) -> None:
        text, source, project = token.text, self._source, self._project
        if text in (r"\[", r"\("):
            self._formula(token, text)
        elif text in (r"\begin", r"\end"):
            self._environment(token, self._name(token))
        elif text in _INPUTS or text in _PACKAGES:
            self._input(token)
        elif text in (r"\begingroup", r"\bgroup"):
            self._meanings.open_group()
        elif text in (r"\endgroup", r"\egroup"):
            self._meanings.close_group(token)
        elif text in _BREAKS or text in v.SECTIONS:
            kind = _BREAKS.get(text, "section")
            self._add(Boundary(token, kind, text[1:] if text in v.SECTIONS else ""))
        elif text in _UNPRINTED:
            source.take("*"), source.optional(token), source.argument(token)
        elif text in _LETTERS:
            source.letters = _LETTERS[text]
        elif text == r"\endinput" and self._meanings.is_certain:
            source.end_with_this_line()
        elif text == r"\includeonly":
            project.included_only = self._name(token).replace(SPACE, "").split(",")
        elif text in _HIDING and self._meanings.is_certain:
            project.verbatim.add(self._name(token))
        elif text in _HIDING | _SHOWING:
            source.take("*"), source.optional(token)
            project.verbatim.discard(self._name(token))
        elif text[1:].isalpha() or len(text) > 2:
            self._taker = None if text in v.PREDEFINED else token
        else:
            self._next_cell(token)
            self._say(token.beside(text[1:] if text[1:] in "%&$#_" else SPACE))

    def _name(self, command: Token) -> str:
        """An argument, with its macros expanded."""
        stream, letters = Stream(self._source.argument(command)), []
        while stream:
            token = stream.pop()
            macro = self._project.expander.macro(token)
            if macro and not macro.flaw:
                self._project.expander.expand(token, stream)
                stream.upcoming()
            else:
                letters.append(token)
        return spelled(letters)

    def _say(self, token: Token) -> None:
        if self._words and self._words[0].line != token.line:
            self._flush()
        self._words.append(token)
        self._taker, self._previous = None, token.text

    def _flush(self) -> None:
        if self._words:
            first = next((word for word in self._words if word.text != SPACE), self._words[0])
            self._project.pieces.append(Words(first, "".join(w.text for w in self._words)))
            self._words = []

    def _add(self, piece: Piece) -> None:
        self._flush()
        self._project.pieces.append(piece)

    def _next_cell(self, token: Token) -> None:
        """Each cell of a table is a group."""
        within = "".join(self._project.environments[-1:])
        if token.text in (v.COLUMN, v.ROW) and _TABLE.search(within) and not self._takers:
            self._meanings.close_group(token)
            self._meanings.open_group()

    # Environments and formulas

    def _environment(self, token: Token, name: str) -> None:
        project, kind = self._project, name.removesuffix("*")
        own = token.beside(f"{token.text}{{{name}}}")
        macro = None if own.text in token.made_by else project.expander.macro(own)
        if macro and macro.flaw and any(part.text in _INPUTS for part in macro.body):
            self._add(_not_followed(own))
        if name == "document":
            if token.text == r"\begin":
                self._has_ended = self._part == "preamble"
            elif self._meanings.is_certain:
                self._has_ended, project.has_ended = True, self._part != "body"
        elif token.text == r"\end":
            self._add(Boundary(token, "end", kind))
            self._source.push([token.beside(r"\endgroup")])
            del project.environments[-1:]
            if macro and not macro.flaw:
                project.expander.expand(own, self._source)
        elif kind in project.verbatim and not macro:
            if (text := self._source.verbatim(rf"\end{{{name}}}")) is None:
                self._add(Trouble(token, token.error(f"this {name} is never closed")))
                project.verbatim.discard(kind)
            elif kind == "filecontents":
                self._meanings.unsettle(list(tokens_of(text, token.place, token.line)))
        elif kind in v.DISPLAYS | {"math"} and (not macro or macro.flaw):
            self._formula(token, name)
        else:
            self._add(Boundary(token, "begin", kind))
            self._meanings.open_group()
            project.environments.append(kind)
            if macro and not macro.flaw:
                project.expander.expand(own, self._source)

    def _formula(self, opening: Token, name: str) -> None:
        is_display = name not in ("$", r"\(", "math")
        body, fault = list[Token](), None
        try:
            self._read_body(body, opening, name, is_display)
        except InputError as error:
            fault = error
            self._meanings.unsettle(body)
        self._meanings.pass_formula(body)
        changed = self._meanings.macro(rf"\begin{{{name}}}")
        if changed and changed.flaw and not fault:
            fault = opening.error(f"the environment {name} is not read, since {changed.flaw}")
        environment = "" if name in _CLOSING else name.removesuffix("*")
        macros, allowance = self._meanings.now(), self._project.allowance
        end = self._source.offset
        self._add(Formula(opening, end, is_display, environment, body, macros, allowance, fault))
        self._taker = None

    def _read_body(self, body: list[Token], opening: Token, name: str, is_display: bool) -> None:
        """Only the macros that may close the formula are expanded here."""
        source, project = self._source, self._project
        depth, inner = 0, list[str]()
        while source:
            token = source.pop()
            if token.is_command and self._is_used_up(token):
                continue
            read = [token]
            if token.text in (r"\begin", r"\end"):
                edge = self._name(token)
                if token.text == r"\end" and edge == name:
                    return
                if self._expands_within(token, edge, inner):
                    continue
                read += map(token.beside, f"{{{edge}}}")
                is_outer = edge.removesuffix("*") in v.DISPLAYS or edge == "document"
                if is_outer and name not in _CLOSING and token.text == r"\end":
                    is_outer = edge == "document"
            elif depth <= 0 and token.text == _CLOSING.get(name):
                return
            elif depth <= 0 and name == "$$" and token.text == source.peek() == "$":
                source.pop()
                return
            else:
                depth += (token.text == "{") - (token.text == "}")
                is_outer = token.text == r"\[" or (token.text == PARAGRAPH and name[0] == "$")
            if MARK.match(token.text) and is_display:
                project.account_for(token)
                complaint = f"this mark is inside the display of line {opening.line}; put it before"
                self._add(Trouble(token, token.error(complaint)))
            elif is_outer or (not is_display and (depth < 0 or MARK.match(token.text))):
                source.push(read)
                break
            body += read
        raise opening.error(f"this {'display' if is_display else 'formula'} is never closed")

    def _is_used_up(self, token: Token) -> bool:
        """Within a formula: a conditional that is decided, or a macro that may close it."""
        project = self._project
        undecided = self._meanings.undecided
        if project.conditionals.follow(token, self._source):
            return self._meanings.undecided == undecided
        macro = project.expander.macro(token)
        if macro is None or macro.flaw or token.text in token.made_by or not _closes(macro):
            return False
        return project.expander.expand(token, self._source)

    def _expands_within(self, token: Token, name: str, inner: list[str]) -> bool:
        """An author's environment: one inside the formula, or the one whose end closes it."""
        own = token.beside(f"{token.text}{{{name}}}")
        macro = self._project.expander.macro(own)
        if macro is None or macro.flaw or own.text in token.made_by:
            return False
        if token.text == r"\begin":
            inner.append(name)
        elif inner:
            inner.pop()
        else:
            self._source.push([token.beside(r"\endgroup")])
            del self._project.environments[-1:]
        return self._project.expander.expand(own, self._source)

    # Other files

    def _input(self, token: Token) -> None:
        source, project = self._source, self._project
        if token.text in _PACKAGES:
            options = spelled(source.optional(token) or [])
            for package in self._name(token).replace(SPACE, "").split(","):
                self._package(package, options, token)
            return
        source.take("*"), source.optional(token)
        if source.upcoming() != "{" and (bare := source.take_matching(_FILE_NAME, 200)):
            typed = bare[1]
        elif token.text in _IMPORTS:
            typed = f"{self._name(token) or '.'}/{self._name(token)}"
        else:
            typed = self._name(token)
        only = project.included_only
        is_left_out = token.text == r"\include" and only is not None and typed not in only
        is_optional = token.text in (r"\InputIfFileExists", r"\@input") or is_left_out
        self._meanings.undecided += is_left_out
        part = "body" if token.text in _SUBFILES else ""
        self._read_file(typed, token, self._meanings.is_certain and not is_optional, part)
        self._meanings.undecided -= is_left_out

    def _package(self, name: str, options: str, token: Token) -> None:
        """One that lies beside the document may define macros, and prints nothing."""
        project = self._project
        if name == "subfiles" and token.text == r"\documentclass" and self._part != "preamble":
            self._read_file(options, token, True, "preamble")
        elif name == "physics":
            self._meanings.doubt(r"\div", token)
        elif name not in project.packages and "\\" not in name:
            project.packages.add(name)
            self._flush()
            count, outside = len(project.pieces), project.conditionals
            project.conditionals = Conditionals(self._meanings, project.account_for)
            with self._meanings.package(token):
                self._read_file(name + _PACKAGES[token.text], token, False)
            project.conditionals, project.has_ended = outside, False
            read = project.pieces[count:]
            if not any(isinstance(p, Comment) or MARK.match(p.at.text) for p in read):
                del project.pieces[count:]

    def _read_file(self, typed: str, token: Token, is_needed: bool, part: str = "") -> None:
        inputs = self._project.inputs
        try:
            if path := inputs.find(typed, token, is_needed):
                self._flush()
                has_own_folder = bool(part) or token.text in _IMPORTS
                letters = "@" if path.endswith((".sty", ".cls")) else self._source.letters
                with inputs.reading(path, token, has_own_folder) as text:
                    is_whole = r"\documentclass" in text and "standalone" in self._project.packages
                    source = Source(text, path, letters=letters)
                    read = _File(self._project, source, part or "body" * is_whole).read()
                is_moved = has_own_folder and Path(path).parent != Path(token.place).parent
                self._project.inclusions.append(
                    Inclusion(token, self._source.offset, path, read, is_moved)
                )
        except InputError as error:
            self._add(Trouble(token, error))


def _not_followed(call: Token) -> Trouble:
    complaint = f"{call.text} inputs a file in a way that is not followed; write \\input"
    return Trouble(call, call.error(complaint))


def _closes(macro: Macro) -> bool:
    texts = [token.text for token in macro.body]
    return texts.count(r"\end") > texts.count(r"\begin") or r"\]" in texts or texts == ["$", "$"]


def _shapes_the_document(macro: Macro) -> bool:
    """Such a macro is run even where it might be an argument, so that no display is lost."""
    return any(token.text in {r"\begin", r"\end", r"\[", *_INPUTS} for token in macro.body)
