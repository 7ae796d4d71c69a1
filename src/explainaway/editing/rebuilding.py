"""What every edit ends with: a stage on the changed variables."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace

import numpy as np
from immutabledict import immutabledict
from numpy.typing import ArrayLike

from explainaway.arrays import Floats, ratio
from explainaway.errors import TooLarge
from explainaway.files import require_network_size
from explainaway.network import Network
from explainaway.problems import draft
from explainaway.scenario import Stage
from explainaway.scenario.layout import placed
from explainaway.scenario.settings import fitted, only
from explainaway.variable import Variable

MAX_GROWN_TABLE = 2**18


def rebuilt(
    stage: Stage,
    changed: Iterable[Variable] = (),
    unchecked: Mapping[str, ArrayLike] = immutabledict(),
    removed: Collection[str] = (),
) -> Stage:
    """Replace or add variables. `unchecked` has a flag for each row of a table, or one for all."""
    old = stage.level
    variables = {v.name: v for v in (*old.network.variables, *changed) if v.name not in removed}
    require_network_size(len(variables), sum(v.table.size for v in variables.values()))
    hyp, pred = ([name for name in own if name in variables] for own in (old.hyp, old.pred))
    context = only(old.given, variables), only(old.do, variables)
    level = draft(Network(variables.values()), hyp, pred, *context)
    rows = dict(stage.unchecked)
    for name, flags in unchecked.items():
        shape = level.network[name].table.shape[:-1]
        rows[name] = frozenset(np.flatnonzero(np.broadcast_to(flags, shape)).tolist())
    return fitted(replace(stage, unchecked=rows), level)


def unchecked_rows(stage: Stage, name: str) -> np.ndarray:
    """A flag for each row, with one axis for each parent."""
    flags = np.full(stage.level.network[name].table.shape[:-1], False)
    flags.flat[list(stage.unchecked.get(name, ()))] = True
    return flags


def pinned_down(stage: Stage) -> Stage:
    """Fix every variable where it is drawn now, so that an edit does not reshuffle the picture."""
    return replace(stage, positions=immutabledict(placed(stage.level, stage.positions)))


def shares(weights: Floats) -> Floats:
    """Scale each row to sum to 1. One without any weight becomes uniform."""
    totals = weights.sum(axis=-1, keepdims=True)
    return np.where(totals > 0, ratio(weights, totals), 1 / weights.shape[-1])


def require_editable(name: str, entries: int) -> None:
    if entries > MAX_GROWN_TABLE:
        raise TooLarge(
            f"The table of {name} would have {entries:,} entries, and the limit for drawing is "
            f"{MAX_GROWN_TABLE:,}. Put an Int variable between it and some of its parents."
        )
