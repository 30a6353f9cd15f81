"""Options whose amounts are combined, and so must be in one unit."""

import re

from .output import note

_BIG_BLINDS = re.compile(r"\d[km]? ?bbs?\b", re.IGNORECASE)


def note_mixed_units(**options: str | None) -> None:
    """Without the blinds, big blinds cannot be turned into chips."""
    texts = {f"--{name}": text for name, text in options.items() if text and re.search(r"\d", text)}
    marked = [flag for flag, text in texts.items() if _BIG_BLINDS.search(text)]
    if marked and (bare := [flag for flag in texts if flag not in marked]):
        note(f"{marked[0]} is in big blinds, so {' and '.join(bare)} must be too.")
