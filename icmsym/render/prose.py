"""An author's Markdown as blocks. Nothing in it reaches a page except as text or rebuilt."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import pairwise
from typing import Any
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode
from mdit_py_plugins.footnote import footnote_plugin

from .arithmetic import Notation
from .author_math import author_box
from .blocks import (
    Block,
    Code,
    Display,
    Footnote,
    Heading,
    Inline,
    Item,
    Listing,
    Paragraph,
    Span,
    Table,
)

# In "$5 or $10" the dollars are money.
_MATH = re.compile(r"\$\$([^$]+)\$\$|\$(?!\s)([^$]+)(?<!\s)\$(?!\d)")
_KEY = r"(?<![\w@])-?@(\w+(?:[:.#$%&+?<>~/-]\w+)*)"
_CITATION = re.compile(rf"\[([^\[\]@]{{0,200}}?{_KEY}[^\[\]]{{0,1000}})\](?![(\[])|{_KEY}")
_DEEPEST_STYLE = 8
_STYLES = {"em": "emphasis", "strong": "strong"}


class Manuscript:
    """Pieces of Markdown that share their footnotes and links.

    `refer` gives the link for the text and the id in `[text](#id)`. `cite` gives the one for a key,
    and hears whether that is in brackets; with None it stays text.
    """

    def __init__(
        self,
        pieces: Sequence[str] = (),
        refer: Callable[[Inline, str], Inline] = lambda text, _: text,
        cite: Callable[[str, bool], "Inline | None"] = lambda *_: None,
    ) -> None:
        self._refer, self._cite = refer, cite
        self._shared: dict[str, Any] = {}
        self._footnotes = {
            node.meta["label"]: node
            for piece in pieces
            for node in _tree(_parser().parse(piece, self._shared)).walk()
            if node.type == "footnote_reference"
        }
        self._numbers: dict[object, int] = {}
        self._waiting: list[tuple[int, SyntaxTreeNode]] = []

    def blocks(self, markdown: str) -> list[Block]:
        nodes = _tree(_parser().parse(markdown, self._shared)).children
        return [block for node in nodes for block in (*self._blocks([node], 0), *self.footnotes())]

    def line(self, markdown: str) -> Inline:
        return self._inline(_tree(_parser().parseInline(markdown, self._shared)))

    def footnotes(self) -> Iterator[Footnote]:
        """Those that were referred to, and not yet given."""
        while self._waiting:
            number, node = self._waiting.pop(0)
            yield Footnote(number, self._inline(node))

    def _blocks(self, nodes: Sequence[SyntaxTreeNode], depth: int) -> Iterator[Block]:
        for node in nodes:
            match node.type:
                case "heading":
                    yield Heading(int(node.tag[1]), self._inline(node))
                case "paragraph" if depth:
                    yield Item(depth, "", self._inline(node))
                case "paragraph":
                    yield from self._paragraph(node.children[0].children)
                case "bullet_list" | "ordered_list":
                    for n, entry in enumerate(node.children, int(node.attrs.get("start", 1))):
                        inner = list(self._blocks(entry.children, depth + 1))
                        first = inner[0] if inner else None
                        is_own = isinstance(first, Item) and not first.marker
                        text = first.text if isinstance(first, Item) and is_own else ""
                        yield Item(depth + 1, f"{n}." if node.type == "ordered_list" else "-", text)
                        yield from inner[is_own:]
                case "blockquote":
                    yield from self._blocks(node.children, depth + 1)
                case "table":
                    head, *rows = (
                        [self._inline(cell) for cell in cells.children]
                        for part in node.children
                        for cells in part.children
                    )
                    yield Table(head, rows, text_columns=len(head), wraps=True)
                case "fence" | "code_block" | "html_block" if not _is_comment(node):
                    yield Listing(node.content.rstrip().expandtabs(4))

    def _paragraph(self, nodes: Sequence[SyntaxTreeNode]) -> Iterator[Block]:
        run: list[Inline] = []
        for node in nodes:
            part = self._inline(node)
            if isinstance(part, Notation) and node.content.startswith("$$"):
                yield from [Paragraph("{}", Span(run))] * bool(run)
                yield Display(part)
                run = []
            elif run or part != " ":
                run.append(part)
        yield from [Paragraph("{}", Span(run))] * bool(run)

    def _inline(self, node: SyntaxTreeNode) -> Inline:
        parts = [self._inline(child) for child in node.children]
        match node.type:
            case "text" | "html_inline":
                return "" if _is_comment(node) else node.content
            case "softbreak" | "hardbreak":
                return " "
            case "code_inline":
                return Code(node.content)
            case "math":
                return _formula(node.content)
            case "citation":
                return self._citation(node.content)
            case "footnote_ref":
                return self._mark(node.meta)
            case "paragraph" if (
                node.next_sibling and node.parent and node.parent.type == "footnote_reference"
            ):
                return Span([*parts, " "])
            case "fence" | "code_block":
                return Code(node.content.strip())
            case "link" if str(node.attrs["href"]).startswith("#"):
                return self._refer(Span(parts), unquote(str(node.attrs["href"])[1:]))
            case "link" | "image" if node.markup != "autolink":
                address = node.attrs.get("href") or node.attrs.get("src")
                return Span([*parts, " (", Code(str(address or "")), ")"])
        return Span(parts, _STYLES.get(node.type, ""))

    def _mark(self, meta: dict[str, Any]) -> Inline:
        if "label" not in meta:
            inside = Token(
                "inline", "", 0, children=self._shared["footnotes"]["list"][meta["id"]]["tokens"]
            )
            name, node = meta["id"], _tree([inside])
        elif (name := meta["label"]) in self._footnotes:
            node = self._footnotes[name]
        else:
            return f"[^{name}]"
        if name not in self._numbers:
            self._numbers[name] = len(self._numbers) + 1
            self._waiting.append((self._numbers[name], node))
        return Span([str(self._numbers[name])], "raised")

    def _citation(self, typed: str) -> Inline:
        """`[see @one, p. 3; @other]`, or `@one` in a sentence."""
        pieces = re.split(_KEY, typed)
        parts: list[Inline] = [with_mathematics(pieces[0])]
        for key, words in zip(pieces[1::2], pieces[2::2], strict=True):
            parts += [self._cite(key, typed.startswith("[")) or f"@{key}", with_mathematics(words)]
        return Span(parts)


def split_at_headings(markdown: str) -> Iterator[tuple[int, str]]:
    """The Markdown of each heading with its level, and of what is between them with the level 0."""
    lines, tokens, done = markdown.split("\n"), _parser().parse(markdown, {}), 0
    for token, inside in pairwise(tokens):
        if token.type == "heading_open" and token.level == 0 and token.map:
            if (above := "\n".join(lines[done : token.map[0]])).strip():
                yield 0, above
            yield int(token.tag[1]), inside.content
            done = token.map[1]
    if (below := "\n".join(lines[done:])).strip():
        yield 0, below


def with_mathematics(text: str) -> Inline:
    """Text that is no Markdown, but may have formulas between dollars."""
    parts: list[Inline] = []
    done = 0
    for found in _MATH.finditer(text):
        parts += [text[done : found.start()], _formula(found[0])]
        done = found.end()
    return Span([*parts, text[done:]])


def _formula(typed: str) -> Inline:
    box = author_box(typed.strip("$"), is_display=typed.startswith("$$"))
    return Notation(typed.strip("$"), box) if box else Code(typed)


def _tree(tokens: list[Token]) -> SyntaxTreeNode:
    """Markdown limits the depth of all but emphasis, which past the limit is left out."""
    for token in tokens:
        kept, depth = [], 0
        for child in token.children or ():
            is_style = child.tag in _STYLES
            depth += is_style and child.nesting == 1
            if not is_style or depth <= _DEEPEST_STYLE:
                kept.append(child)
            depth -= is_style and child.nesting == -1
        token.children = kept if token.children else token.children
    return SyntaxTreeNode(tokens)


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt().enable("table")
    parser.use(footnote_plugin, move_to_end=False, always_match_refs=True)
    parser.inline.ruler.before("escape", "math", partial(_typed, "math", _MATH))
    parser.inline.ruler.after("link", "citation", partial(_typed, "citation", _CITATION))
    return parser


def _typed(kind: str, pattern: re.Pattern[str], state: StateInline, silent: bool) -> bool:
    if (found := pattern.match(state.src, state.pos, state.posMax)) is None:
        return False
    if not silent:
        state.push(kind, "", 0).content = found[0]
    state.pos = found.end()
    return True


def _is_comment(node: SyntaxTreeNode) -> bool:
    text = node.content.strip()
    return node.type.startswith("html") and text.startswith("<!--") and text.endswith("-->")
