"""Stages and trials from plain dictionaries and lists, as one writes them in a notebook."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from immutabledict import immutabledict

from explainaway.errors import InvalidInput
from explainaway.learning import Trials
from explainaway.learning.trials import MISSING
from explainaway.problems import Level
from explainaway.product import Given, as_product
from explainaway.scenario.stage import Stage


def stage_of(level: Level, belief: Given = None, observed: Given = None, **settings: Any) -> Stage:
    """`settings` are the other fields of a Stage."""
    return Stage(
        level,
        belief=None if belief is None else as_product(belief, level.hyp_states, "Hyp"),
        observed=None if observed is None else level.observation(observed),
        **{name: _frozen(value) for name, value in settings.items()},
    )


def coded_trials(states: Mapping[str, Sequence[str]], codes: Mapping[str, Sequence[int]]) -> Trials:
    """For each variable, its states and then each trial's index into them; −1 is missing."""
    if set(states) != set(codes) or len(set(map(len, codes.values()))) != 1:
        raise InvalidInput("Each variable needs its states, and one code for every trial.")
    for name, own in codes.items():
        if not set(own) <= set(range(MISSING, len(states[name]))):
            raise InvalidInput(f"The codes of {name} must be from −1 to {len(states[name]) - 1}.")
    return Trials(_frozen(states), np.array([codes[name] for name in states], np.int32).T)


def _frozen(value: Any) -> Any:
    if isinstance(value, Mapping):
        return immutabledict({key: _frozen(own) for key, own in value.items()})
    return tuple(map(_frozen, value)) if isinstance(value, list | tuple) else value
