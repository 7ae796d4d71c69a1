"""The definitions, by listing every world. Nothing here calls the engine."""

import math
from collections import defaultdict
from itertools import product


def values(network, names):
    return list(product(*(network[name].states for name in names)))


def worlds(network, belief=None, given=None, do=None):
    """Each world with its weight. A belief replaces its variables' tables, and `do` cuts them."""
    fixed = {**(given or {}), **(do or {})}
    replaced = {*(belief.variables if belief else ()), *(do or {})}
    weights = dict(belief.items()) if belief else {}
    for states in values(network, network.names):
        world = dict(zip(network.names, states, strict=True))
        if any(world[name] != state for name, state in fixed.items()):
            continue
        weight = weights[tuple(world[name] for name in belief.variables)] if belief else 1.0
        for variable in network.variables:
            if variable.name not in replaced:
                family = (*variable.parents, variable.name)
                weight *= variable.table[tuple(network[n].states.index(world[n]) for n in family)]
        yield world, weight


def joint(network, names, **conditions):
    """{states of `names`: probability}, or None if the conditions are impossible."""
    totals = dict.fromkeys(values(network, names), 0.0)
    for world, weight in worlds(network, **conditions):
        totals[tuple(world[name] for name in names)] += weight
    total = sum(totals.values())
    return {key: weight / total for key, weight in totals.items()} if total else None


def divergence(observed, predicted):
    terms = [(o, predicted[outcome]) for outcome, o in observed.items() if o]
    return sum(o * math.log2(o / p) if p else math.inf for o, p in terms)


def jeffrey(network, belief, observed):
    """The belief after Jeffrey's rule."""
    predicted = joint(network, observed.variables, belief=belief)
    seen, updated = dict(observed.items()), defaultdict(float)
    for world, weight in worlds(network, belief):
        outcome = tuple(world[name] for name in observed.variables)
        if seen[outcome]:
            cause = tuple(world[name] for name in belief.variables)
            updated[cause] += seen[outcome] * weight / predicted[outcome]
    return [updated[cause] for cause in values(network, belief.variables)]


def learned_evidence(network, trials, strength):
    """The probability of a sequence, summed over every way to fill in what each trial omits."""
    fillings = [[world for world, _ in worlds(network, given=trial)] for trial in trials]
    total = 0.0
    for sequence in product(*fillings):
        weight, seen = 1.0, defaultdict(int)
        for world, variable in product(sequence, network.variables):
            family = (*variable.parents, variable.name)
            entry = tuple(network[name].states.index(world[name]) for name in family)
            cell, row = (variable.name, entry), (variable.name, entry[:-1])
            weight *= (strength * variable.table[entry] + seen[cell]) / (strength + seen[row])
            seen[cell] += 1
            seen[row] += 1
        total += weight
    return math.log2(total) if total else -math.inf


def mode(distribution):
    best = max(distribution.values())
    return next(key for key, value in distribution.items() if value >= best * (1 - 1e-11))


def hamming(first, second):
    return sum(one != other for one, other in zip(first, second, strict=True))
