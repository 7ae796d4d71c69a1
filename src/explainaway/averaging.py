"""Bayesian model averaging over rival levels, after FitzGerald, Dolan and Friston (2014).

A model's log evidence is its accuracy minus its complexity, in bits. Weights are proportional to
(model prior × evidence)^sensitivity; that softmax is a reconstruction of the paper's rule.
"""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Literal, NamedTuple

import numpy as np

from explainaway.arrays import Floats, expectation, from_logs, log2, log_ratio, log_sum
from explainaway.distribution import Distribution, States, html_table
from explainaway.errors import Impossible, InvalidInput, listing
from explainaway.hierarchy import mismatch
from explainaway.network import Network
from explainaway.problems import Level
from explainaway.problems.channel import Channel
from explainaway.problems.outcomes import Outcomes
from explainaway.product import Given, Product, as_product
from explainaway.variable import Variable

if TYPE_CHECKING:
    import pandas as pd

Cause = Literal["per-trial", "shared"]


@lru_cache(maxsize=16)
def _chance(pred: tuple[tuple[str, tuple[str, ...]], ...]) -> Level:
    guess = Variable("?" * (1 + max(len(name) for name, _ in pred)), ["chance"], [], [1.0])
    flat = [Variable(name, states, [], [1 / len(states)] * len(states)) for name, states in pred]
    return Level(Network([guess, *flat]), [guess.name], [name for name, _ in pred])


def chance(pred: States) -> Level:
    """The level that finds every joint outcome equally likely."""
    return _chance(tuple(pred.items()))


class _Fit(NamedTuple):
    log_evidence: float
    accuracy: float
    complexity: float
    next_belief: Floats


@dataclass(frozen=True, eq=False, repr=False)
class Average:
    """Each model's weight, log evidence, accuracy and complexity, by name."""

    weights: dict[str, float]
    log_evidence: dict[str, float]
    accuracy: dict[str, float]
    complexity: dict[str, float]
    _next: list[tuple[Level, Floats]]

    @cached_property
    def prediction(self) -> Distribution:
        """The weighted mean of the models' predictions for the next trial."""
        states = self._next[0][0].pred_states
        total = np.zeros(())
        for weight, (level, belief) in zip(self.weights.values(), self._next, strict=True):
            if weight:
                own = level.sum.predict(level.compiled.unconditioned(belief))
                total = total + weight * as_product(own, states, "Pred").joint(list(states)).values
        return Distribution.computed(states, total)

    def _columns(self) -> dict[str, dict[str, float]]:
        return {
            "weight": self.weights,
            "log_evidence": self.log_evidence,
            "accuracy": self.accuracy,
            "complexity": self.complexity,
        }

    def to_pandas(self) -> pd.DataFrame:
        import pandas as pd

        return pd.DataFrame(self._columns()).rename_axis("model")

    def __repr__(self) -> str:
        return f"Average({listing(f'{name}: {w:.6g}' for name, w in self.weights.items())})"

    def _repr_html_(self) -> str:
        columns = self._columns()
        rows = ([name, *(f"{c[name]:.6g}" for c in columns.values())] for name in self.weights)
        return html_table(["model", *columns], rows)


def average(
    levels: Mapping[str, Level],
    observed: Given,
    n: float = 1,
    cause: Cause = "per-trial",
    sensitivity: float = 1,
    *,
    beliefs: Mapping[str, Given] | None = None,
) -> Average:
    """Weigh rival levels by their evidence for `n` observations in the observed proportions.

    `cause` says whether each trial has a fresh hypothesis or one lies behind them all. Sensitivity
    1 is Bayesian averaging and ∞ is selection. A level without an entry in `beliefs` uses its
    stored prior.
    """
    beliefs = beliefs or {}
    first = _check_rivals(levels, beliefs)
    if not 0 <= n < math.inf or not sensitivity >= 0:
        raise InvalidInput("n must be finite, and neither n nor the sensitivity can be negative.")
    if cause not in ("per-trial", "shared"):
        raise InvalidInput(f"The cause is 'per-trial' or 'shared', not {cause!r}.")
    seen = first.observation(observed)
    fits = {name: _fit(level, seen, beliefs.get(name), n, cause) for name, level in levels.items()}
    weights = _weights(np.array([fit.log_evidence for fit in fits.values()]), sensitivity)
    return Average(
        dict(zip(fits, weights.tolist(), strict=True)),
        {name: fit.log_evidence for name, fit in fits.items()},
        {name: fit.accuracy for name, fit in fits.items()},
        {name: fit.complexity for name, fit in fits.items()},
        [(levels[name], fit.next_belief) for name, fit in fits.items()],
    )


def _check_rivals(levels: Mapping[str, Level], beliefs: Mapping[str, Given]) -> Level:
    if not levels:
        raise InvalidInput("Averaging needs at least one model.")
    if unknown := [name for name in beliefs if name not in levels]:
        raise InvalidInput(f"There is no model {unknown[0]!r}. There are {listing(levels)}.")
    (first_name, first), *others = levels.items()
    for name, level in others:
        if reason := mismatch(first.pred_states, level.pred_states):
            raise InvalidInput(
                f"{first_name} and {name} must share their Pred variables, but {reason}."
            )
    return first


def _fit(level: Level, seen: Product, belief: Given, n: float, cause: Cause) -> _Fit:
    outcomes, target = Outcomes.of(level.observation(seen), level.pred_states)
    channel = level.compiled.channel(outcomes)
    prior = level.compiled.conditioned(level.belief(belief))
    return (_per_trial if cause == "per-trial" else _shared)(channel, prior, n * target)


def _per_trial(channel: Channel, prior: Floats, counts: Floats) -> _Fit:
    seen = counts > 0
    posteriors = channel.posteriors(prior, seen).T
    evidence = float(counts[seen] @ channel.predict(prior).logs[seen])
    accuracy = float(counts[seen] @ expectation(posteriors, channel.logs[:, seen].T))
    complexity = float(counts[seen] @ _moved(posteriors, prior))
    return _Fit(evidence, accuracy if evidence > -math.inf else evidence, complexity, prior)


def _shared(channel: Channel, prior: Floats, counts: Floats) -> _Fit:
    likelihood = expectation(counts, channel.logs)
    joint = log2(prior) + likelihood
    posterior, evidence = from_logs(joint), float(log_sum(joint))
    accuracy = float(expectation(posterior, likelihood)) if evidence > -math.inf else evidence
    return _Fit(evidence, accuracy, float(_moved(posterior, prior)), posterior)


def _moved(posterior: Floats, prior: Floats) -> Floats:
    """KL(posterior ‖ prior) along the last axis."""
    return expectation(posterior, log_ratio(log2(posterior), log2(prior)))


def _weights(log_evidence: Floats, sensitivity: float) -> Floats:
    possible = log_evidence > -math.inf
    if not possible.any():
        raise Impossible("Every model gives the observation probability zero, so none has weight.")
    behind = log_evidence[possible] - log_evidence.max()
    logs = np.full(len(log_evidence), -math.inf)
    if math.isinf(sensitivity):
        tied = behind >= -1e-12 * max(1.0, abs(log_evidence.max()))
        logs[possible] = np.where(tied, 0.0, -math.inf)
    else:
        logs[possible] = sensitivity * behind
    return from_logs(logs)
