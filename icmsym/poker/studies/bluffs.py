"""The experiment that the bluffing post asks for: how many of the large bets are bluffs?"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from statistics import fmean

from icmsym.base.amounts import Amount, to_chance
from icmsym.base.errors import InputError
from icmsym.base.files import FilePath
from icmsym.base.progress import OnProgress
from icmsym.readers.hand_histories import HandText, hand_texts, history_files

from .bluff_study import BluffCount, BluffStudy, bluffs_in_equilibrium
from .estimates import interval_of_share
from .replay import BrokenHand, RiverBet, replay, require_pokerkit

# In pots. A size takes the bets above its first edge, and up to its second.
SIZES = ((0, 0.5), (0.5, 0.75), (0.75, 1), (1, None))
THRESHOLDS = tuple(Fraction(tenths, 10) for tenths in range(3, 8))

_BROKEN = "Broken hands left out"
_REPEATED = "Hands left out, as copies of an earlier one"
_OTHER_GAME = "Hands left out, as they are not Texas hold'em"
_MULTIWAY = "River bets left out, as they had several opponents"
_UNFINISHED = "Hands that stop before their end, and count as far as they go"


def study_bluffs(
    *paths: FilePath,
    threshold: Amount = Fraction(1, 2),
    skip_broken: bool = False,
    progress: OnProgress = lambda *_: None,
) -> BluffStudy:
    """Count the bluffs among the first bets on the river against one opponent, by their size.

    Args:
        paths: Hand histories, as `.phh` or `.phhs` files, gzipped or not, or folders of them.
        threshold: A bet is a bluff if the hand beats less than this share of the unseen hands.
        skip_broken: Leave out and count the hands that cannot be replayed, where one would stop it.
        progress: Called with a label, the bytes read, and their total.

    Returns:
        The share of bluffs with its interval, beside that of the river game in equilibrium.

    Raises:
        InputError: A file or a hand is broken, there is no hand of Texas hold'em, the threshold is
            not between 0 and 1, or pokerkit is missing.
        LimitError: A gzipped file unpacks to over 200 MB, or a hand has over 100,000 characters.

    >>> import pathlib, tempfile
    >>> actions = "d dh p1 AhAd,d dh p2 3c2d,p2 cc,p1 cc,d db KsQs9h,p1 cc,p2 cc,d db 8d,p1 cc,"
    >>> actions += "p2 cc,d db 6c,p1 cc,p2 cbr 4,p1 f"
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     _ = pathlib.Path(folder, "1.phh").write_text(
    ...         "variant = 'NT'\\nantes = [0, 0]\\nblinds_or_straddles = [1, 2]\\nmin_bet = 2\\n"
    ...         f"starting_stacks = [99, 99]\\nactions = {actions.split(',')}"
    ...     )
    ...     found = study_bluffs(folder)
    >>> found.bets, found.bluffs, round(found.model, 3)
    (1, 1, 0.333)
    """
    if not paths:
        raise InputError("give a file or a folder of hand histories")
    limit = to_chance(threshold, "the threshold")
    if not 0 <= limit <= 1:
        raise InputError("the threshold is a share of hands, from 0 to 1, such as 0.5 or 50%")
    files, notes = history_files(paths)
    require_pokerkit()
    hands, bets, remarks = _river_bets(hand_texts(files, progress), skip_broken)
    by_size = [[bet for bet in bets if _is_within(bet.size, *size)] for size in SIZES]

    def counts(below: Fraction) -> tuple[BluffCount, ...]:
        sizes = (_count(some, below, size) for some, size in zip(by_size, SIZES, strict=True))
        return *sizes, _count(bets, below)

    *sizes, total = counts(limit)
    showdowns = _count([bet for bet in bets if bet.showdown], limit)
    return BluffStudy(
        hands=hands,
        threshold=float(limit),
        total=total,
        sizes=tuple(sizes),
        showdowns=showdowns,
        thresholds={float(below): counts(below) for below in sorted({*THRESHOLDS, limit})},
        notes=(*notes, *remarks, *_cautions(total, showdowns)),
        _bets=tuple(bets),
        _threshold=limit,
    )


def _river_bets(
    texts: Iterable[HandText], skip_broken: bool
) -> tuple[int, list[RiverBet], list[str]]:
    """The number of hold'em hands, their bets, and a count of each kind of thing passed over."""
    hands, bets, counts, firsts = 0, [], Counter[str](), dict[str, str]()
    seen = set[bytes]()
    for text in texts:
        try:
            hand = replay(text)
        except BrokenHand as error:
            if not skip_broken:
                raise InputError(f"{error}; mend it, or give --skip-broken") from None
            counts[_BROKEN] += 1
            firsts.setdefault(_BROKEN, str(error))
            continue
        if hand.identity and hand.identity in seen:
            counts[_REPEATED] += 1
            firsts.setdefault(_REPEATED, text.where)
            continue
        seen.add(hand.identity)
        hands += hand.is_holdem
        bets += [hand.bet] if hand.bet else []
        kinds = {
            _OTHER_GAME: not hand.is_holdem,
            _MULTIWAY: hand.is_multiway,
            _UNFINISHED: not hand.is_finished,
        }
        for kind in filter(kinds.get, kinds):
            counts[kind] += 1
            firsts.setdefault(kind, text.where)
    notes = [f"{kind}: {n:,}; the first is {firsts[kind]}." for kind, n in counts.items()]
    if not hands:
        raise InputError(f"there is no hand of Texas hold'em to study. {' '.join(notes)}")
    return hands, bets, notes


def _is_within(size: Fraction, above: float, up_to: float | None) -> bool:
    return above < size and (up_to is None or size <= up_to)


def _count(
    bets: Sequence[RiverBet], threshold: Fraction, edges: tuple[float, float | None] = (0, None)
) -> BluffCount:
    sizes = [float(bet.size) for bet in bets if bet.strength is not None]
    bluffs = sum(bet.strength is not None and bet.strength < threshold for bet in bets)
    # An answer is seen whether or not the cards are.
    answered = [bet for bet in bets if bet.response]
    return BluffCount(
        *edges,
        len(sizes),
        bluffs,
        len(bets) - len(sizes),
        *interval_of_share(bluffs, len(sizes)),
        size=_mean(sizes),
        model=_mean([*map(bluffs_in_equilibrium, sizes)]),
        continued=_mean([bet.response != "fold" for bet in answered]),
        model_continued=_mean([float(1 / (1 + bet.size)) for bet in answered]),
    )


def _mean(values: Sequence[float]) -> float | None:
    return fmean(values) if values else None


def _cautions(total: BluffCount, showdowns: BluffCount) -> Iterator[str]:
    bias = (
        "Showdowns are a biased sample: a bluff that works is not shown, and one that is called is "
        "often mucked."
    )
    if total.unknown:
        everything = total.bets + total.unknown
        least, most = total.bluffs / everything, (total.bluffs + total.unknown) / everything
        yield (
            f"Warning: the cards of {total.unknown:,} of the {everything:,} bets were never shown, "
            f"so these are unknown and left out. {bias} Among all bets, the share of bluffs may be "
            f"anything from {least:.3f} to {most:.3f}."
        )
    elif total.bets and total.bets == showdowns.bets:
        yield f"Warning: every bet went to a showdown, as if the others were removed. {bias}"
    elif not total.bets:
        yield "Nobody bet on the river against one opponent, so there is nothing to estimate."
