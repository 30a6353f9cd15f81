"""The kernel checks the theorems size by size. Coq, when asked, checks them for every size."""

from typing import NamedTuple

from icmsym.claims.argument import Passing, confirm
from icmsym.claims.claim import Scope
from icmsym.proof.coq.build import proved_theorems
from icmsym.proof.language.typeset import Prose


class Reach(NamedTuple):
    status: Passing
    scope: str
    note: Prose


def reach(id: str, scope: Scope) -> Reach:
    sizes = f"N <= {scope.max_players}"
    kernel = (
        f"The kernel checks this for 3 to {scope.max_players} players, with Jensen's inequality. "
    )
    if not scope.coq:
        pointer = f'For any number of players, "icmsym verify {id} --coq" checks a proof in Coq.'
        return Reach("bounded", f"{sizes}, by Jensen; every N with --coq", Prose(kernel + pointer))
    confirm(id in proved_theorems(), f"Coq proves {id}")
    checked = "Coq has checked a proof for any number of players."
    return Reach("proved", f"every N, in Coq; {sizes} also by Jensen", Prose(kernel + checked))
