"""An author's Markdown as blocks. Nothing in it reaches a page except as text or rebuilt."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode

from .arithmetic import Notation
from .author_math import author_box
from .blocks import Block, Code, Display, Heading, Inline, Item, Listing, Paragraph, Span, Table

# In "$5 or $10" the dollars are money.
_MATH = re.compile(r"\$\$([^$]+)\$\$|\$(?!\s)([^$]+)(?<!\s)\$(?!\d)")
_DEEPEST_STYLE = 8
_STYLES = {"em": "emphasis", "strong": "strong"}


def prose_blocks(markdown: str) -> list[Block]:
    return list(_blocks(_tree(_parser().parse(markdown)).children, 0))


def prose_line(markdown: str) -> Inline:
    return _inline(_tree(_parser().parseInline(markdown)))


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
    parser.inline.ruler.before("escape", "math", _math)
    return parser


def _math(state: StateInline, silent: bool) -> bool:
    if (found := _MATH.match(state.src, state.pos, state.posMax)) is None:
        return False
    if not silent:
        state.push("math", "", 0).content = found[0]
    state.pos = found.end()
    return True


def _blocks(nodes: Sequence[SyntaxTreeNode], depth: int) -> Iterator[Block]:
    for node in nodes:
        match node.type:
            case "heading":
                yield Heading(int(node.tag[1]), _inline(node))
            case "paragraph" if depth:
                yield Item(depth, "", _inline(node))
            case "paragraph":
                yield from _paragraph(node.children[0].children)
            case "bullet_list" | "ordered_list":
                for n, entry in enumerate(node.children, int(node.attrs.get("start", 1))):
                    inner = list(_blocks(entry.children, depth + 1))
                    first = inner[0] if inner else None
                    is_own = isinstance(first, Item) and not first.marker
                    text = first.text if isinstance(first, Item) and is_own else ""
                    yield Item(depth + 1, f"{n}." if node.type == "ordered_list" else "-", text)
                    yield from inner[is_own:]
            case "blockquote":
                yield from _blocks(node.children, depth + 1)
            case "table":
                head, *rows = (
                    [_inline(cell) for cell in cells.children]
                    for part in node.children
                    for cells in part.children
                )
                yield Table(head, rows, text_columns=len(head), wraps=True)
            case "fence" | "code_block" | "html_block" if not _is_comment(node):
                yield Listing(node.content.rstrip().expandtabs(4))


def _paragraph(nodes: Sequence[SyntaxTreeNode]) -> Iterator[Block]:
    run: list[Inline] = []
    for node in nodes:
        part = _inline(node)
        if isinstance(part, Notation) and node.content.startswith("$$"):
            yield from [Paragraph("{}", Span(run))] * bool(run)
            yield Display(part)
            run = []
        elif run or part != " ":
            run.append(part)
    yield from [Paragraph("{}", Span(run))] * bool(run)


def _inline(node: SyntaxTreeNode) -> Inline:
    parts = [_inline(child) for child in node.children]
    match node.type:
        case "text" | "html_inline":
            return "" if _is_comment(node) else node.content
        case "softbreak" | "hardbreak":
            return " "
        case "code_inline":
            return Code(node.content)
        case "math":
            box = author_box(node.content.strip("$"))
            return Notation(node.content.strip("$"), box) if box else Code(node.content)
        case "link" | "image" if node.markup != "autolink":
            address = node.attrs.get("href") or node.attrs.get("src")
            return Span([*parts, " (", Code(str(address or "")), ")"])
    return Span(parts, _STYLES.get(node.type, ""))


def _is_comment(node: SyntaxTreeNode) -> bool:
    text = node.content.strip()
    return node.type.startswith("html") and text.startswith("<!--") and text.endswith("-->")
