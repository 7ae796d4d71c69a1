"""Adding and removing the levels of a hierarchy."""

from collections.abc import Container
from dataclasses import replace
from itertools import count

import numpy as np
from immutabledict import immutabledict

from explainaway.distribution import Distribution
from explainaway.errors import InvalidInput, TooLarge
from explainaway.hierarchy import mismatch
from explainaway.network import Network
from explainaway.problems import Level
from explainaway.product import Product
from explainaway.scenario.document import Scenario
from explainaway.scenario.stage import MAX_LEVELS, Stage
from explainaway.variable import Variable

_FIDELITY = 0.8


def unused(name: str, taken: Container[str]) -> str:
    """
    >>> unused("Rain", {"Rain", "Rain 2"})
    'Rain 3'
    """
    return next(n for k in count(1) if (n := name if k == 1 else f"{name} {k}") not in taken)


def add_above(scenario: Scenario) -> Scenario:
    """A new top level: a context that tilts each Hyp variable, and on average keeps its belief."""
    top = scenario.stages[0]
    _require_room(scenario, top.level.hyp, "Hyp")
    belief = top.level.belief(top.belief)
    context = Variable(unused("Context", top.level.network), ["one", "other"], [], [0.5, 0.5])
    variables = [context]
    for name, states in top.level.hyp_states.items():
        prior = belief.marginal(name).values
        tilt = _FIDELITY * prior[0] / max(prior[0], 1 - prior[0]) * (np.eye(len(prior))[0] - prior)
        variables.append(Variable(name, states, [context.name], [prior + tilt, prior - tilt]))
    new = Stage(Level(Network(variables), [context.name], top.level.hyp), _next_name(scenario))
    old = replace(top, belief=None, held=immutabledict())
    return replace(scenario, stages=(new, old, *scenario.stages[1:]))


def add_below(scenario: Scenario) -> Scenario:
    """A new bottom level: a noisy sensor for each Pred variable, which gets its observation."""
    bottom = scenario.stages[-1]
    _require_room(scenario, bottom.level.pred, "Pred")
    variables, sensors = [], dict[str, str]()
    for name, states in bottom.level.pred_states.items():
        sensors[name] = unused(f"{name} sensed", {*bottom.level.pred, *sensors.values()})
        flat = np.full(len(states), 1 / len(states))
        noisy = _FIDELITY * np.eye(len(states)) + (1 - _FIDELITY) * flat
        variables += [
            Variable(name, states, [], flat),
            Variable(sensors[name], states, [name], noisy),
        ]
    observed = tuple(
        Distribution({sensors[name]: states for name, states in part.states.items()}, part.values)
        for part in scenario.observed.parts
    )
    level = Level(Network(variables), bottom.level.pred, sensors.values())
    new = Stage(level, _next_name(scenario), observed=Product(observed))
    old = replace(bottom, observed=None, seen=immutabledict())
    return replace(scenario, stages=(*scenario.stages[:-1], old, new))


def why_needed(scenario: Scenario, place: int) -> str | None:
    """Why this level cannot be removed; None if it can."""
    levels = scenario.levels
    if len(levels) == 1:
        return "A scenario needs at least one level."
    if 0 < place < len(levels) - 1:
        upper, own, lower = levels[place - 1 : place + 2]
        linked = not mismatch(upper.pred_states, own.hyp_states)
        if linked and mismatch(upper.pred_states, lower.hyp_states):
            return "This level joins its neighbours. Remove levels from the top or the bottom."
    return None


def remove(scenario: Scenario, place: int, belief: Product, observed: Product) -> Scenario:
    """Remove a level. A new top level takes `belief`, and a new bottom one takes `observed`."""
    if reason := why_needed(scenario, place):
        raise InvalidInput(reason)
    smaller = replace(scenario, stages=scenario.stages[:place] + scenario.stages[place + 1 :])
    if place == 0:
        return smaller.with_stage(0, belief=belief)
    return smaller.with_stage(-1, observed=observed) if place == len(smaller.stages) else smaller


def _require_room(scenario: Scenario, shared: tuple[str, ...], role: str) -> None:
    if len(scenario.stages) >= MAX_LEVELS:
        raise TooLarge(f"A scenario can have at most {MAX_LEVELS} levels.")
    if not shared:
        raise InvalidInput(f"The new level joins on at the {role} variables, so choose some first.")


def _next_name(scenario: Scenario) -> str:
    return unused(f"Level {len(scenario.stages) + 1}", {stage.name for stage in scenario.stages})
