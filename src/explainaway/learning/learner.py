"""One network that predicts each trial and then learns from it.

The probabilities that it gives to the trials multiply up to its evidence. That is exact unless
something is seen whose parents are not; see `Dirichlet.absorb`.
"""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple, Self

import numpy as np

from explainaway.arrays import Floats, expectation, log2
from explainaway.display import frame_html
from explainaway.effort import report, spend
from explainaway.errors import InvalidInput
from explainaway.inference import Factor, factor_marginals, fix
from explainaway.learning.cells import as_trials
from explainaway.learning.dirichlet import Dirichlet
from explainaway.learning.trials import MISSING, Trials, all_states
from explainaway.network import Network
from explainaway.problems import Level

if TYPE_CHECKING:
    import pandas as pd

Strength = float | Mapping[str, float]

MIN_STRENGTH = 1e-9
_BLOCK_ENTRIES = 2**15


class Evidence(float):
    """Log evidence in bits, which says so if it is approximate."""

    exact: bool

    def __new__(cls, bits: float, exact: bool = True) -> Self:
        evidence = super().__new__(cls, bits)
        evidence.exact = exact
        return evidence

    def __repr__(self) -> str:
        return repr(float(self)) + " (approximate)" * (not self.exact)

    def __str__(self) -> str:
        return str(float(self))


@dataclass(frozen=True, eq=False, repr=False)
class Learned:
    """`network` has the tables' posterior means. The arrays have a row for each trial."""

    network: Network
    exact: bool
    surprise: Floats
    accuracy: Floats
    predictions: dict[str, Floats]

    @property
    def log_evidence(self) -> Evidence:
        return Evidence(0.0 - self.surprise.sum(), self.exact)

    @property
    def complexity(self) -> Floats:
        """How far each trial moved the beliefs about the tables and the hidden variables."""
        possible = np.isfinite(self.surprise)
        return np.where(possible, self.accuracy + np.where(possible, self.surprise, 0), 0).clip(0)

    def to_pandas(self) -> pd.DataFrame:
        import pandas as pd

        columns = {name: getattr(self, name) for name in ("surprise", "accuracy", "complexity")}
        return pd.DataFrame(columns, pd.RangeIndex(1, len(self.surprise) + 1, name="trial"))

    def __repr__(self) -> str:
        return f"Learned({len(self.surprise):,} trials; log evidence {self.log_evidence!r})"

    def _repr_html_(self) -> str:
        return frame_html(self.to_pandas(), repr(self))


def learn(
    network: Network,
    data: Trials | pd.DataFrame,
    strength: Strength = 2,
    forgetting: float = 0,
    *,
    predicting: Sequence[str] | None = None,
) -> Learned:
    """Learn every table, starting from the pseudo-counts `strength × row`.

    `strength` may map each variable to its own. A variable without a column is hidden. With
    `predicting`, only those variables are scored, given the other columns of the same trial.
    """
    if not 0 <= forgetting <= 1:
        raise InvalidInput("Forgetting is a share from 0 to 1.")
    trials = as_trials(data, all_states([network]))
    return _Learner(network, trials, strength, 1 - forgetting, predicting).run()


def log_evidence(
    network: Network | Level,
    data: Trials | pd.DataFrame,
    strength: Strength = 2,
    forgetting: float = 0,
) -> Evidence:
    """log2 of the probability of the whole sequence, with the tables learned along the way."""
    own = network.network if isinstance(network, Level) else network
    return learn(own, data, strength, forgetting).log_evidence


def _strength_of(name: str, strength: Strength) -> float:
    own = strength.get(name) if isinstance(strength, Mapping) else strength
    if own is None or not own >= MIN_STRENGTH:
        raise InvalidInput(f"{name} needs a strength of at least {MIN_STRENGTH:g}.")
    return own


class _Inferred(NamedTuple):
    log_total: float
    posteriors: dict[str, Floats]  # of each table's entries, with the rows flattened


class _Learner:
    def __init__(
        self,
        network: Network,
        trials: Trials,
        strength: Strength,
        kept: float,
        predicting: Sequence[str] | None,
    ) -> None:
        self.network, self.count = network, len(trials)
        self.predicted = network.states(predicting or ())
        columns = [name for name in network.names if name in trials.states]
        self.scored = set(columns if predicting is None else predicting)
        names = network.ancestry([*columns, *self.predicted])
        self.tables = {
            name: Dirichlet(network[name].table, _strength_of(name, strength), kept)
            for name in names
        }
        # A variable with one state is known without a column.
        self.codes = {name: trials.coded(name, network[name].states) for name in columns}
        self.codes |= {
            name: np.zeros(self.count, np.int32) for name in names if len(network[name].states) == 1
        }
        self.is_fixed = all(table.is_fixed for table in self.tables.values())
        self.exact = True
        self.surprise, self.accuracy = np.zeros(self.count), np.zeros(self.count)
        self.predictions = {
            n: np.zeros((self.count, len(own))) for n, own in self.predicted.items()
        }
        self._first_with: dict[tuple[tuple[str, int], ...], int] = {}

    def run(self) -> Learned:
        plain = self._plain_trials()
        widest = max([1, *(len(self.network[name].states) for name in self.tables)])
        breaks = np.flatnonzero(~plain)
        blocks = np.arange(0, self.count, max(1, _BLOCK_ENTRIES // widest))
        edges = np.unique(np.concatenate([blocks, breaks, breaks + 1, [self.count]]))
        for start, stop in pairwise(edges.tolist()):
            if plain[start]:
                self._count(slice(start, stop))
            else:
                self._infer(start)
            report(stop / self.count)
        tables = {
            name: own.mean(own.counts).reshape(self.network[name].table.shape)
            for name, own in self.tables.items()
        }
        learned = self.network.with_tables(tables)
        return Learned(learned, self.exact, self.surprise, self.accuracy, self.predictions)

    def _plain_trials(self) -> np.ndarray:
        """Those that need no inference, since all that is seen or predicted has known parents."""
        plain = np.full(self.count, True)
        for name in {*self.codes, *self.predicted}:
            needed = name in self.predicted or self.codes[name] != MISSING
            for parent in self.network[name].parents:
                known = parent in self.codes and self.codes[parent] != MISSING
                plain &= known | np.logical_not(needed)
        return plain

    def _count(self, block: slice) -> None:
        length = block.stop - block.start
        for name, table in self.tables.items():
            variable = self.network[name]
            spend(length * len(variable.states))
            known = name in self.codes
            states = self.codes[name][block].astype(np.intp) if known else np.full(length, MISSING)
            rows = np.zeros(length, np.intp)
            for parent, size in zip(variable.parents, variable.table.shape, strict=False):
                rows = rows * size + (
                    self.codes[parent][block].clip(0) if parent in self.codes else 0
                )
            before = table.see(rows, states)
            if name in self.predicted:
                self.predictions[name][block] = table.mean(before)
            if name in self.scored:
                own, seen = (np.arange(length), states), states != MISSING
                self.surprise[block] -= np.where(seen, log2(table.mean(before)[own]), 0)
                expected = table.log_once_seen(before[own], before.sum(-1))
                self.accuracy[block] += np.where(seen, expected, 0)

    def _infer(self, trial: int) -> None:
        seen = {name: int(own[trial]) for name, own in self.codes.items() if own[trial] != MISSING}
        spend(len(self.tables))
        if self.is_fixed and (same := self._first_with.setdefault((*seen.items(),), trial)) < trial:
            for results in (self.surprise, self.accuracy, *self.predictions.values()):
                results[trial] = results[same]
            return
        for table in self.tables.values():
            table.forget()
        inputs = {name: code for name, code in seen.items() if name not in self.scored}
        before = self._posteriors([*inputs, *self.predicted], inputs)
        after = self._posteriors(list(seen), seen)
        for name, predictions in self.predictions.items():
            predictions[trial] = before.posteriors[name].sum(0) * (before.log_total > -math.inf)
        if after.log_total == -math.inf:
            self.surprise[trial], self.accuracy[trial] = math.inf, -math.inf
            return
        self.surprise[trial] = max(0.0, before.log_total - after.log_total)
        for name, posterior in after.posteriors.items():
            table = self.tables[name]
            if name in self.scored and name in seen:
                logs = table.log_once_seen(table.counts, table.counts.sum(-1, keepdims=True))
                self.accuracy[trial] += expectation(posterior.ravel(), logs.ravel())
            self.exact &= table.is_fixed or np.count_nonzero(posterior) == 1
            table.absorb(posterior)

    def _posteriors(self, names: list[str], seen: Mapping[str, int]) -> _Inferred:
        variables = [self.network[name] for name in self.network.ancestry(names)]
        factors = []
        for variable in variables:
            table, scope = self.tables[variable.name], (*variable.parents, variable.name)
            mean = table.mean(table.counts).reshape(variable.table.shape)
            # What is merely given need not be probable, nor even possible.
            is_given = variable.name not in self.scored and all(name in seen for name in scope)
            factors.append(Factor(scope, np.ones_like(mean) if is_given else mean))
        log_total, joints = factor_marginals(fix(factors, seen))
        posteriors = {}
        for variable, factor, joint in zip(variables, factors, joints, strict=True):
            posterior = np.zeros(variable.table.shape)
            posterior[tuple(seen.get(name, slice(None)) for name in factor.scope)] = joint
            posteriors[variable.name] = posterior.reshape(-1, len(variable.states))
        return _Inferred(log_total, posteriors)
