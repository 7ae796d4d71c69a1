"""What a half-built level still needs."""

from typing import NamedTuple

from explainaway.errors import listing
from explainaway.hierarchy import mismatch
from explainaway.scenario import Scenario


class Missing(NamedTuple):
    text: str
    needs_roles: bool = False


def missing(scenario: Scenario, place: int) -> Missing | None:
    """The next thing to do, if the level is not yet whole."""
    stages, level = scenario.stages, scenario.levels[place]
    network = level.network
    if len(network) < 2:
        return Missing(f"Double-click empty space to add {'another' if network else 'a'} variable.")
    if not any(variable.parents for variable in network.variables):
        return Missing("Drag a cause onto its effect to add an arc.")
    if roles := [role for role, own in (("Hyp", level.hyp), ("Pred", level.pred)) if not own]:
        return Missing(f"There is no {' or '.join(roles)} variable yet.", needs_roles=True)
    reached = set(network.ancestry(level.pred))
    if idle := [name for name in level.hyp if name not in reached]:
        return Missing(f"No arcs lead from {listing(idle, 4)} to a Pred variable yet.")
    for upper, lower in zip(
        stages[max(0, place - 1) : place + 1], stages[max(1, place) :], strict=False
    ):
        if reason := mismatch(upper.level.pred_states, lower.level.hyp_states):
            return Missing(f"Pred in {upper.name} must be Hyp in {lower.name}, but {reason}.")
    if unchecked := stages[place].unchecked:
        return Missing(f"Look over the marked rows in the tables of {listing(unchecked, 4)}.")
    return None
