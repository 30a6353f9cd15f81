"""The theorems and the Corollary: for every N in the note, and by the paper's route for small N."""

from icmsym.claims.argument import Argument, confirm
from icmsym.claims.claim import Scope, claim
from icmsym.claims.noted import Noted
from icmsym.claims.sources import PAPER
from icmsym.proof.kernel.definitions import p
from icmsym.proof.kernel.terms import Term, variable
from icmsym.proof.language.typeset import Prose

from . import scenarios, written_out
from .note import Misprint, proved
from .partition import Formula, Scenario
from .second_opinion import in_coq_too
from .symbols import EXAMPLES, u, w, x, y

a, b, c, n, t, v = map(variable, "abcntv")
K, M, S, U, Z = (Term("list", name=name) for name in "kmsuz")
_FLAT = ", n > prize", ", n >= prize"
_PAID = "[t, n])] > at_means(c, [], [v, u...], [t, n])"
_BY_TWO_OUTCOMES = Prose(
    "Every fair bet is a mixture of fair bets with two outcomes, so it is enough to look at those. "
    "For them the proof is an induction on the prizes."
)


def _strict(id: str, misprint: Misprint | None) -> Noted:
    noted = proved(id, misprint)
    confirm(noted.result.problem.statement.op in ("<", ">"), "the inequality is strict, as printed")
    return noted


def _reach(id: str, scope: Scope, expanded: str = "also") -> str:
    return f"every N{in_coq_too(id, scope)}; {expanded} expanded for N <= {scope.max_players}"


def _cross_check(scope: Scope, found: str) -> Prose:
    return Prose(
        f"As a cross-check, the paper's route was followed for up to {scope.max_players} players: "
        f"its scenarios add up to the equity, and their sum is {found} in the wager, up to both "
        "all-ins. These steps are too long to print."
    )


def _one_order_missed(s: Scenario) -> Term:
    return p(*s.ahead, s.leader, s.hero, *s.zs)


@claim(
    "theorem-1", "A fair bet with one opponent lowers a bettor's equity", PAPER, "Theorem 1",
    reversed={"misprint": Misprint("theorem-1", "] < icm", "] > icm")},
    flat_prizes={"misprint": Misprint("theorem-1", *_FLAT)},
    weak={"misprint": Misprint("theorem-1", "] < icm", "] <= icm")},
    incomplete_partition={"scenario": _one_order_missed},
)  # fmt: skip
def theorem_1(
    scope: Scope, misprint: Misprint | None = None, scenario: Formula = scenarios.bettor_floats
) -> Argument:
    theorem = _strict("theorem-1", misprint)
    sizes = range(3, scope.max_players + 1)
    return Argument(
        "proved",
        _reach("theorem-1", scope),
        statement=[
            Prose("A holds {}, B holds {} and the others {}. In a fair bet, A loses {} to B, and "
                  "either may be all in. The prizes are {}. From second place on they never rise "
                  "and are not negative, and second prize exceeds the one for last place, which "
                  "the function prize picks out.",
                  x, y, Z, w, [t, n, M]),
            theorem,
        ],
        proof=[_BY_TWO_OUTCOMES, *theorem.proof(), _cross_check(scope, "strictly concave")],
        unprinted=[step for size in sizes for step in scenarios.bettor(size, scenario)],
        examples=EXAMPLES,
    )  # fmt: skip


@claim(
    "theorem-2", "A fair bet between two players raises each bystander's equity",
    PAPER, "Theorem 2",
    reversed={"misprint": Misprint("theorem-2", "] > icm", "] < icm")},
    flat_prizes={"misprint": Misprint("theorem-2", *_FLAT)},
    weak={"misprint": Misprint("theorem-2", "] > icm", "] >= icm")},
    printed_index={"misprint": Misprint("last-term", "g(w, y, z...)", "g(w, y, z..., u)")},
)  # fmt: skip
def theorem_2(scope: Scope, misprint: Misprint | None = None) -> Argument:
    theorem = _strict("theorem-2", misprint)
    difference, term = (proved(id, misprint) for id in ("difference", "last-term"))
    sizes = range(3, scope.max_players + 1)
    return Argument(
        "proved",
        _reach("theorem-2", scope),
        statement=[
            Prose("The bet and the prizes are those of Theorem 1. A bystander holds {}.", u),
            theorem,
        ],
        proof=[
            _BY_TWO_OUTCOMES,
            *theorem.proof(),
            Prose("The paper's own route adds up differences such as this one."),
            difference,
            Prose("Indeed,"),
            *difference.proof(),
            Prose("One term of the sum is not linear in the wager. By {} it is a positive multiple "
                  "of g, which is convex.", term.link()),
            _cross_check(scope, "strictly convex"),
        ],
        unprinted=[term, *(step for size in sizes for step in scenarios.bystander(size))],
        examples=EXAMPLES,
    )  # fmt: skip


@claim(
    "two-places", "With two places paid, Theorem 2 holds for any number of bettors",
    PAPER, "proof of Theorem 2",
    three_places={"misprint": Misprint("two-places", _PAID, _PAID.replace("n]", "n, n]"))},
    no_second_prize={"misprint": Misprint("two-places", "n > 0", "n >= 0")},
)  # fmt: skip
def two_places(scope: Scope, misprint: Misprint | None = None) -> Argument:
    theorem = _strict("two-places", misprint)
    return Argument(
        "proved",
        f"every N; the equity also expanded for N <= {scope.max_players}",
        statement=[
            Prose("A player holds {} and stays out of a bet, after which the others hold {}. Their "
                  "total is fixed, and {} is not. The bet is fair if each began with the mean of "
                  "what they end with, and the right side is the equity against those means.",
                  c, [v, U], v),
            theorem,
        ],
        proof=theorem.proof(),
        unprinted=[written_out.one_term_each(size) for size in range(2, scope.max_players + 1)],
        examples=EXAMPLES,
    )  # fmt: skip


@claim(
    "corollary-1", "Pooled bets and merged stacks help every bystander", PAPER, "Corollary 1",
    reversed={"misprint": Misprint("corollary-1", "> unpooled", "< unpooled")},
    weak={"misprint": Misprint("corollary-1", "> unpooled", ">= unpooled")},
    flat_prizes={"misprint": Misprint("merging", *_FLAT)},
)  # fmt: skip
def corollary_1(scope: Scope, misprint: Misprint | None = None) -> Argument:
    pool, merger = (_strict(id, misprint) for id in ("corollary-1", "merging"))
    sizes = range(3, scope.max_players + 1)
    return Argument(
        "proved",
        _reach("corollary-1", scope, "each bet also"),
        statement=[
            Prose("Two or more players stake {} and keep {} behind. One of them wins it all, with "
                  "chances in proportion to the stakes. The left side is the mean equity after "
                  "that of a bystander who holds {}, and the right side the equity before. The "
                  "prizes are those of Theorem 1.", [a, b, S], K, c),
            pool,
            Prose("Merging stacks helps the bystander too."),
            merger,
        ],
        proof=[
            Prose("The bettors join one at a time, each in a fair bet with whoever holds the pool "
                  "so far."),
            *pool.proof(),
            Prose("Stacks are merged two at a time."),
            *merger.proof(),
        ],
        unprinted=[step for size in sizes for step in scenarios.bystander(size)],
        examples=EXAMPLES,
    )  # fmt: skip
