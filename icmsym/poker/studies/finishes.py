"""Henke's experiment: do players win as often as their chips say?"""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from icmsym.base.amounts import whole_number
from icmsym.base.errors import InputError, quoted
from icmsym.base.files import FilePath
from icmsym.base.progress import OnProgress
from icmsym.poker.models.interface import TournamentModel
from icmsym.poker.models.own_model import Model
from icmsym.poker.models.registry import resolve_model
from icmsym.readers.finishes import Snapshot, read_snapshots

from .estimates import Floats, error_of_sum
from .finish_study import FEW_WINS, FITTED, Estimate, FinishStudy, ShareBin, is_thin
from .likelihood import DRAWS, Finishes, log_likelihoods
from .snapshots import MAX_PLAYERS, usable

SHARE_PERCENTS = (0, 5, 10, 20, 30, 50, 100)
FINAL_TABLE = 10
FIELDS = ((2, 5), (6, FINAL_TABLE), (FINAL_TABLE + 1, 20), (21, MAX_PLAYERS))
STANDARD_MODELS = {"uniform": "power:0", "icm": "icm", "weitzman": "weitzman"}
FEW_EVENTS = 30


def study_finishes(
    *files: FilePath,
    max_players: int | None = None,
    min_players: int = 2,
    drop_repeats: bool = False,
    models: Iterable[str | Model] = (),
    progress: OnProgress = lambda *_: None,
) -> FinishStudy:
    """Compare how tournaments ended with what the stacks had promised.

    Args:
        files: Tables with the columns `snapshot`, `stack` and `place`, and perhaps `event`; or JSON
            with the parallel lists `chip_counts`, `places` (from 0) and perhaps `payouts`.
        max_players: Leave out the snapshots with more players.
        min_players: Leave out those with fewer.
        drop_repeats: Leave out those with the stacks, places and prizes of an earlier one.
        models: To score beside a uniform draw, the ICM and Weitzman's model: the names of built-in
            models, or each a `Model` of your own.
        progress: Called with a label, the steps done, and their total.

    Returns:
        Wins against chip share, each model's likelihood, and the exponent that fits best: over all
        snapshots, and by size of field.

    Raises:
        InputError: A column or a value is missing, a place is given twice, no snapshot is left, or
            a model is unknown or gives a finish no chance.
        LimitError: A file is over 10 MB, or a snapshot is too large for the study or for a model.

    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     table = pathlib.Path(folder, "finishes.csv")
    ...     _ = table.write_text("snapshot,stack,place\\na,3,1\\na,1,2\\nb,3,2\\nb,1,1")
    ...     leaders = study_finishes(table).calibration[-1]
    >>> leaders.wins, leaders.expected
    (1, 1.5)
    """
    if not files:
        raise InputError("give a file of snapshots")
    least = whole_number(min_players, "the least number of players")
    most = None if max_players is None else whole_number(max_players, "the most players")
    rivals = _named([models] if isinstance(models, str) or callable(models) else models)
    read, notes = [], []
    for done, file in enumerate(files):
        progress("Reading", done, len(files))
        found, remarks = read_snapshots(file)
        read += found
        notes += remarks
    snapshots, remarks = usable(read, least, most, drop_repeats)
    evidence = _Evidence(snapshots, rivals, progress)
    progress("Fitting", 0, 1)
    pooled = evidence.study(2, MAX_PLAYERS)
    study = replace(
        pooled,
        fields=evidence.studies(FIELDS),
        _plotted=evidence.studies([(2, FINAL_TABLE), (FINAL_TABLE + 1, MAX_PLAYERS)]),
    )
    return replace(study, notes=(*notes, *remarks, *_cautions(study)))


def _named(models: Iterable[str | Model]) -> dict[str, TournamentModel]:
    named = {name: resolve_model(model) for name, model in STANDARD_MODELS.items()}
    for given in models:
        if isinstance(given, str) and given.lower() in (*named, FITTED):
            continue
        model = resolve_model(given)
        if model.name in (*named, FITTED):
            raise InputError(f"two models are called {quoted(model.name)}; rename your function")
        named[model.name] = model
    return named


class _Evidence:
    """What each snapshot says, worked out once for all the sizes of field that it belongs to."""

    def __init__(
        self,
        snapshots: Sequence[Snapshot],
        models: Mapping[str, TournamentModel],
        progress: OnProgress,
    ) -> None:
        numbers: dict[str | int, int] = {}
        keys = [row if s.event is None else s.event for row, s in enumerate(snapshots)]
        self._events = np.array([numbers.setdefault(key, len(numbers)) for key in keys])
        self._players = np.array([len(snapshot.stacks) for snapshot in snapshots])
        self._shares, self._bins = zip(*map(_shares_and_bins, snapshots), strict=True)
        everything, self._scores = Finishes(self._shares, self._events), {}
        for done, (name, model) in enumerate(models.items()):
            progress("Scoring the models", done, len(models))
            self._scores[name] = log_likelihoods(model, snapshots, everything)

    def studies(self, fields: Iterable[tuple[int, int]]) -> tuple[FinishStudy, ...]:
        return tuple(self.study(*field) for field in fields if self._rows(*field))

    def study(self, least: int, most: int) -> FinishStudy:
        rows = self._rows(least, most)
        finishes = Finishes([self._shares[row] for row in rows], self._events[rows])
        exponent = {question: Estimate(*finishes.fit(question)) for question in DRAWS}
        likelihood = {
            name: {
                question: None if values is None else float(values[rows].mean())
                for question, values in scores._asdict().items()
            }
            for name, scores in self._scores.items()
        }
        likelihood[FITTED] = {
            question: None if best is None else float(finishes.under_power(best, question).mean())
            for question, (best, _) in exponent.items()
        }
        return FinishStudy(
            snapshots=len(rows),
            events=len(set(self._events[rows])),
            players=(int(self._players[rows].min()), int(self._players[rows].max())),
            calibration=tuple(self._calibration(rows)),
            log_likelihood=likelihood,
            exponent=exponent,
        )

    def _rows(self, least: int, most: int) -> list[int]:
        return [row for row, players in enumerate(self._players) if least <= players <= most]

    def _calibration(self, rows: list[int]) -> Iterator[ShareBin]:
        shares = np.concatenate([self._shares[row] for row in rows])
        bins = np.concatenate([self._bins[row] for row in rows])
        won = np.concatenate([np.arange(players) == 0 for players in self._players[rows]])
        events = np.repeat(self._events[rows], self._players[rows])
        for index, (low, high) in enumerate(pairwise(SHARE_PERCENTS)):
            inside = bins == index
            yield ShareBin(
                low=low / 100,
                high=high / 100,
                players=int(inside.sum()),
                wins=int(won[inside].sum()),
                expected=float(shares[inside].sum()),
                error=error_of_sum((won - shares)[inside], events[inside]),
            )


def _shares_and_bins(snapshot: Snapshot) -> tuple[Floats, list[int]]:
    """The winner's first. A share on an edge, like 1/10, is binned before a float can move it."""
    total = sum(snapshot.stacks)
    finish = sorted(zip(snapshot.places, snapshot.stacks, strict=True))
    shares = [stack / total for _, stack in finish]
    percents = (100 * share.numerator // share.denominator for share in shares)
    return np.array([*map(float, shares)]), [bisect_right(SHARE_PERCENTS, p) - 1 for p in percents]


def _cautions(study: FinishStudy) -> Iterator[str]:
    if len(study._plotted) > 1:
        yield (
            "The totals pool final tables with larger fields, which can hide an effect; "
            f"see the sizes of field, or give --max-players {FINAL_TABLE}."
        )
    if study.events < FEW_EVENTS:
        yield f"With fewer than {FEW_EVENTS} events, the errors are themselves unreliable."
    elif any(part.players and is_thin(part) for part in study.calibration):
        yield f"The error of a bin with fewer than {FEW_WINS} wins or losses may be far too small."
    for question, (best, _) in study.exponent.items():
        if best is None:
            yield (
                f"No exponent fits the {question} best: the stacks are all equal, or they foretell "
                "it every time."
            )
