"""Putting another level or network in a stage's place, with the settings that still fit."""

from dataclasses import replace

from immutabledict import immutabledict

from explainaway.distribution import Assignment, States
from explainaway.network import Network
from explainaway.problems import Level
from explainaway.product import Product, as_product
from explainaway.scenario.layout import positions_from_file
from explainaway.scenario.roles import first_observation, suggest_roles
from explainaway.scenario.settings import fitted
from explainaway.scenario.stage import Stage


def with_level(stage: Stage, level: Level) -> Stage:
    """A setting stays if its variable has the same role and states.

    A Pred variable that is new, or has new states, starts out observed as predicted.
    """
    old, network = stage.level, level.network
    belief, observed = stage.belief, stage.observed
    belief = belief and _fitting(belief, level.hyp_states)
    if observed is not None:
        same = _same(old.pred_states, level.pred_states)
        fresh = (first_observation(level, n, belief) for n in level.pred if n not in same)
        observed = Product((*_fitting(observed, level.pred_states).parts, *fresh))
    stage = fitted(stage, level)
    unchecked = {n: rows for n, rows in stage.unchecked.items() if network[n] == old.network[n]}
    return replace(
        stage,
        positions=stage.positions or positions_from_file(network),
        belief=belief if belief and belief.parts else None,
        observed=observed,
        held=_possible(stage.held, network),
        seen=_possible(stage.seen, network),
        unchecked=immutabledict(unchecked),
    )


def with_network(stage: Stage, network: Network) -> Stage:
    """Roles stay where the arcs allow. If no Hyp or no Pred is left, all are chosen afresh."""
    old = stage.level
    hyp = [name for name in old.hyp if name in network and not network[name].parents]
    pred = [name for name in old.pred if name in network and not network.children[name]]
    if not hyp or not pred:
        return with_level(stage, suggest_roles(network))
    given, do = _possible(old.given, network), _possible(old.do, network)
    return with_level(stage, Level(network, hyp, pred, given, do))


def _same(old: States, new: States) -> list[str]:
    return [name for name, states in old.items() if set(states) == set(new.get(name, ()))]


def _fitting(product: Product, states: States) -> Product:
    kept = [name for part in product.parts for name in _same(part.states, states)]
    return as_product(product.only(kept), states, "")


def _possible(values: Assignment, network: Network) -> Assignment:
    return immutabledict(
        {n: state for n, state in values.items() if n in network and state in network[n].states}
    )
