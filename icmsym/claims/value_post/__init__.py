"""The claims of the post."""

from ..claim import Claim

CLAIMS: tuple[Claim, ...] = ()
