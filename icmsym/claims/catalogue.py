"""Every claim, in the order of its source."""

from collections.abc import Sequence
from difflib import get_close_matches

from icmsym.base.errors import InputError, quoted

from . import paper, posts
from .claim import Claim

CLAIMS = {claim.id: claim for claim in (*paper.CLAIMS, *posts.CLAIMS)}


def select(ids: Sequence[str]) -> list[Claim]:
    """The claims with these ids, or all of them."""
    for id in ids:
        if id not in CLAIMS:
            nearest = ", ".join(get_close_matches(str(id)[:80].lower(), CLAIMS, n=3, cutoff=0))
            raise InputError(f"there is no claim {quoted(str(id))}; the nearest ids are {nearest}")
    return [CLAIMS[id] for id in dict.fromkeys(ids or CLAIMS)]
