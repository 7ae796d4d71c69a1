"""A table that is being learned: each row has a Dirichlet distribution."""

import math

import numpy as np

from explainaway.arrays import Floats, Ints, log2, ratio

_SURE = 1e-9  # a row with less spread than this has no variance to match


def log_evidence_of_counts(prior: Floats, counts: Floats) -> float:
    """The Dirichlet-multinomial probability of a sequence, in bits. No prior count may be zero."""
    from scipy.special import gammaln

    totals = gammaln(prior.sum(-1)) - gammaln((prior + counts).sum(-1))
    return float(totals.sum() + (gammaln(prior + counts) - gammaln(prior)).sum()) / math.log(2)


class Dirichlet:
    """`counts` has the pseudo-counts, a row for each joint state of the parents.

    Before each trial they keep the share `kept` of their distance from the prior. An entry of
    zero stays zero, and a table of infinite strength stays as it is.
    """

    def __init__(self, table: Floats, strength: float, kept: float) -> None:
        self.is_fixed, self.kept = math.isinf(strength), kept
        rows = table.reshape(-1, table.shape[-1])
        self.prior = self.counts = rows if self.is_fixed else strength * rows

    def mean(self, counts: Floats) -> Floats:
        return counts if self.is_fixed else counts / counts.sum(-1, keepdims=True)

    def log_once_seen(self, count: Floats, total: Floats) -> Floats:
        """The expected log2 of an entry, under the posterior after seeing it once more."""
        from scipy.special import digamma

        if self.is_fixed:
            return log2(count)
        expected = (digamma(count + 1) - digamma(total + 1)) / math.log(2)
        return np.where(count > 0, expected, -math.inf)

    def forget(self, trials: int = 1) -> None:
        if self.kept < 1 and not self.is_fixed:
            self.counts = self._faded(self.counts, self.prior, self.kept**trials)

    @staticmethod
    def _faded(counts: Floats, prior: Floats, share: float | np.ndarray) -> Floats:
        return share * counts + (1 - share) * prior

    def see(self, rows: Ints, states: Ints) -> Floats:
        """Count a run of trials, in which a state of −1 is a miss.

        Returns the counts of each trial's row as they were just before it.
        """
        if self.is_fixed:
            return self.counts[rows]
        times = np.arange(len(rows))
        added = np.equal.outer(states, np.arange(self.prior.shape[1])) & (self.prior[rows] > 0)
        before = self._faded(self.counts[rows], self.prior[rows], self.kept ** (times[:, None] + 1))
        before += _earlier_in_row(rows, added, self.kept)
        self.forget(len(rows))
        self.counts = self.counts.copy()
        np.add.at(self.counts, rows, added * self.kept ** times[::-1, None])
        return before

    def absorb(self, posterior: Floats) -> None:
        """Count one trial of which only the probability of each entry is known.

        The true posterior of a row is a mixture. It is replaced by the one Dirichlet with the same
        mean and total variance.
        """
        if self.is_fixed:
            return

        def summed(values: Floats) -> Floats:
            return np.asarray(values.sum(-1, keepdims=True))

        total = summed(self.counts)
        old, posterior = self.counts / total, posterior * (self.prior > 0)
        used = summed(posterior)
        mean = (self.counts + posterior + (1 - used).clip(0) * old) / (total + 1)
        spread, unused = summed(mean * (1 - mean)), (1 - used) * summed(old * (1 - old))
        jumps = summed(posterior * (1 - 2 * old + summed(old**2))) - summed(
            (posterior - used * old) ** 2
        )
        between = jumps / (total + 1) / (total + 1)
        variance = between + unused / (total + 1) + (spread - between - unused) / (total + 2)
        matched = ratio(spread, variance) - 1
        self.counts = mean * np.where((spread > _SURE) & (matched > 0), matched, total + used)


def _earlier_in_row(rows: Ints, added: np.ndarray, kept: float) -> Floats:
    """For each trial, the faded sum of what earlier trials added to its row: a prefix scan."""
    order = np.argsort(rows, kind="stable")
    carried = np.zeros((len(rows), 1))
    carried[1:, 0] = np.where(np.diff(rows[order]) == 0, kept ** np.abs(np.diff(order)), 0.0)
    sums = carried * np.roll(added[order], 1, axis=0)
    step = 1
    while carried.any():
        sums[step:] += carried[step:] * sums[:-step]
        carried[step:] *= carried[:-step]
        step *= 2
    earlier = np.empty(sums.shape)
    earlier[order] = sums
    return earlier
