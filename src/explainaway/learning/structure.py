"""Rival graphs for a level, proposed from trials and averaged by their evidence.

Every table starts uniform, with one pseudo-count spread over all of its entries (BDeu).
"""

from __future__ import annotations

import graphlib
import math
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from importlib.util import find_spec
from itertools import permutations
from typing import TYPE_CHECKING, Any

import numpy as np
from propcache import cached_property

from explainaway.arrays import Floats, from_logs
from explainaway.display import Bar, block, caption, html_table
from explainaway.distribution import Distribution
from explainaway.effort import report, spend
from explainaway.errors import InvalidInput, TooLarge
from explainaway.learning.cells import as_trials
from explainaway.learning.dirichlet import log_evidence_of_counts
from explainaway.learning.trials import MISSING, Trials, all_states
from explainaway.network import Network
from explainaway.problems import Level, draft

if TYPE_CHECKING:
    import pandas as pd

Arc = tuple[str, str]
Arcs = frozenset[Arc]

MAX_SEARCHED = 40  # variables
MAX_PARENTS = 4
MAX_GRAPHS = 32
_MOST_ENTRIES = 2**16


def arcs_in_words(arcs: Iterable[Arc]) -> str:
    return ", ".join(f"{parent} → {child}" for parent, child in arcs) or "No arcs"


@dataclass(frozen=True)
class Graph:
    """`level` has the tables that the trials suggest."""

    arcs: tuple[Arc, ...]
    log_evidence: float
    weight: float
    level: Level

    def _repr_html_(self) -> str:
        facts = f"Weight {self.weight:.4g}; log evidence {self.log_evidence:.6g} bits"
        return block(caption(facts), self.level._repr_html_())


@dataclass(frozen=True, eq=False, repr=False)
class Graphs:
    """The best graphs found, best first. They were scored on `used` complete trials."""

    graphs: tuple[Graph, ...]
    used: int

    @cached_property
    def arc_weights(self) -> dict[Arc, float]:
        """The total weight of the graphs that have each arc, largest first."""
        found: dict[Arc, float] = {}
        for graph in self.graphs:
            found |= {arc: min(1.0, found.get(arc, 0.0) + graph.weight) for arc in graph.arcs}
        return dict(sorted(found.items(), key=lambda entry: -entry[1]))

    def marginals(self, given: dict[str, str] | None = None) -> dict[str, Distribution]:
        """The next trial, with each graph's prediction counted by its weight."""
        each = [graph.level.network.marginals(given) for graph in self.graphs]
        weights = np.array([graph.weight for graph in self.graphs])
        return {
            name: Distribution.computed(own.states, weights @ [m[name].values for m in each])
            for name, own in each[0].items()
        }

    def to_pandas(self) -> pd.DataFrame:
        import pandas as pd

        rows = [(arcs_in_words(g.arcs), g.log_evidence, g.weight) for g in self.graphs]
        return pd.DataFrame(rows, columns=["arcs", "log_evidence", "weight"])

    def __repr__(self) -> str:
        best = self.graphs[0]
        return f"Graphs({len(self.graphs)}; best, at {best.weight:.3g}: {arcs_in_words(best.arcs)})"

    def _repr_html_(self) -> str:
        rows = (
            (arcs_in_words(g.arcs), f"{g.log_evidence:.6g}", Bar(g.weight)) for g in self.graphs
        )
        return html_table(("arcs", "log_evidence", "weight"), rows)


def propose_graphs(level: Level, data: Trials | pd.DataFrame) -> Graphs:
    """Search among the level's variables that have a column, on the trials that have them all.

    No arc enters a Hyp variable or leaves a Pred one. pgmpy climbs from no arcs and from the
    level's own; those starts, where it ends and all graphs one change from there are scored.
    """
    search = _Search(level, as_trials(data, all_states([level.network])))
    own = frozenset(arc for arc in search.allowed if arc[0] in level.network[arc[1]].parents)
    starts = {frozenset(), own} if search.score(own) > -math.inf else {frozenset[Arc]()}
    found = set(starts)
    for start in starts:
        peak = search.climb(start)
        found |= {peak, *search.neighbours(peak)}
    scores = {arcs: score for arcs in found if (score := search.score(arcs)) > -math.inf}
    best = sorted(scores, key=lambda a: (-round(scores[a], 6), len(a), sorted(a)))[:MAX_GRAPHS]
    weights = from_logs(np.array([scores[arcs] for arcs in best])).tolist()
    graphs = (
        Graph(tuple(sorted(arcs)), scores[arcs], weight, search.fitted(arcs))
        for arcs, weight in zip(best, weights, strict=True)
    )
    return Graphs(tuple(graphs), search.used)


class _Search:
    def __init__(self, level: Level, trials: Trials) -> None:
        network = level.network
        self.level, self.names = level, [name for name in network.names if name in trials.states]
        if len(self.names) < 2 or any(
            set(self.names) <= set(own) for own in (level.hyp, level.pred)
        ):
            raise InvalidInput(
                "No arc is possible among the variables that the trials show. They need a Hyp or "
                "Int variable, and another that it could cause."
            )
        if len(self.names) > MAX_SEARCHED:
            raise TooLarge(f"The search takes at most {MAX_SEARCHED} variables.")
        codes = np.array([trials.coded(name, network[name].states) for name in self.names])
        complete = (codes != MISSING).all(0)
        self.codes, self.used = (
            dict(zip(self.names, codes[:, complete], strict=True)),
            int(complete.sum()),
        )
        if not self.used:
            raise InvalidInput("The search uses complete trials only, and there is none.")
        pairs = permutations(self.names, 2)
        self.allowed = [(p, c) for p, c in pairs if p not in level.pred and c not in level.hyp]
        self.family_score = cache(self._family_score)

    def _shape(self, family: Iterable[str]) -> tuple[int, ...]:
        return tuple(len(self.level.network[name].states) for name in family)

    def _counts(self, *family: str) -> tuple[Floats, Floats]:
        """The prior's counts and the trials'."""
        spend(self.used * len(family))
        shape = self._shape(family)
        places = np.ravel_multi_index([self.codes[name] for name in family], shape)
        counts = np.bincount(places, minlength=math.prod(shape)).reshape(shape).astype(float)
        return np.full(shape, 1 / counts.size), counts

    def _family_score(self, child: str, parents: frozenset[str]) -> float:
        family = *sorted(parents), child
        if parents and math.prod(self._shape(family)) > _MOST_ENTRIES:
            return -math.inf
        return log_evidence_of_counts(*self._counts(*family))

    def _parents(self, arcs: Arcs) -> dict[str, tuple[str, ...]]:
        return {c: tuple(p for p in self.names if (p, c) in arcs) for c in self.names}

    def score(self, arcs: Arcs) -> float:
        return sum(self.family_score(c, frozenset(own)) for c, own in self._parents(arcs).items())

    def neighbours(self, arcs: Arcs) -> Iterator[Arcs]:
        """The graphs with one arc added, removed or reversed."""
        for at, (parent, child) in enumerate(self.allowed):
            report(at / len(self.allowed))
            changed = (arcs ^ {(parent, child)}) - {(child, parent)}
            parents = self._parents(changed)
            with suppress(graphlib.CycleError):
                graphlib.TopologicalSorter(parents).prepare()
                if (parent, child) in arcs or len(parents[child]) <= MAX_PARENTS:
                    yield changed

    def climb(self, start: Arcs) -> Arcs:
        """pgmpy's hill climbing on our score, which can be cancelled."""
        if not find_spec("pgmpy"):
            raise InvalidInput("The search needs pgmpy, which is not installed.")
        import pandas as pd
        from pgmpy.base import DAG
        from pgmpy.causal_discovery import ExpertKnowledge, HillClimbSearch
        from pgmpy.structure_score import BaseStructureScore

        family_score = self.family_score

        class Score(BaseStructureScore):  # type: ignore[misc]
            def local_score(self, variable: str, parents: Any) -> float:
                spend(1)
                return family_score(variable, frozenset(parents))

        graph = DAG()
        graph.add_nodes_from(self.names)
        graph.add_edges_from(sorted(start))
        forbidden = set(permutations(self.names, 2)).difference(self.allowed)
        columns = pd.DataFrame(dict.fromkeys(self.names, ("a", "b")))  # it needs only their names
        search = HillClimbSearch(
            Score(columns),
            graph,
            max_indegree=MAX_PARENTS,
            expert_knowledge=ExpertKnowledge(forbidden_edges=sorted(forbidden)),
            return_type="dag",
            show_progress=False,
        )
        return frozenset(search.fit(columns).causal_graph_.edges())

    def fitted(self, arcs: Arcs) -> Level:
        variables = []
        for name, parents in self._parents(arcs).items():
            counts = np.add(*self._counts(*parents, name))
            table = counts / counts.sum(-1, keepdims=True)
            variables.append(replace(self.level.network[name], parents=parents, table=table))
        roles = ([n for n in own if n in self.names] for own in (self.level.hyp, self.level.pred))
        return draft(Network(variables), next(roles), next(roles))
