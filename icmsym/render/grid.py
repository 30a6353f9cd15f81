"""The one layout of a table in plain text."""

from collections.abc import Sequence

from rich.cells import cell_len

RULE = "\N{BOX DRAWINGS LIGHT HORIZONTAL}"
GAP = 3
# A longer name pushes its own row to the right, not all of them.
_WIDEST_NAME = 40


def grid(headers: Sequence[str], rows: Sequence[Sequence[str]], text_columns: int = 1) -> str:
    """The first `text_columns` are set left and the rest right. No cell is ever cut short."""
    widths = [max(map(cell_len, column)) for column in zip(headers, *rows, strict=True)]
    widths[0] = min(widths[0], _WIDEST_NAME)

    def padded(column: int, cell: str) -> str:
        padding = " " * (widths[column] - cell_len(cell))
        return cell + padding if column < text_columns else padding + cell

    header, *lines = (
        (" " * GAP).join(map(padded, range(len(widths)), cells)).rstrip()
        for cells in (headers, *rows)
    )
    return "\n".join([header, RULE * (sum(widths) + GAP * (len(widths) - 1)), *lines])
