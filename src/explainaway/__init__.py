"""A workbench for predictive processing on causal Bayesian networks."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from explainaway import cost, gallery
from explainaway.averaging import Average, average, chance
from explainaway.distribution import Distribution
from explainaway.errors import (
    BadFile,
    Cancelled,
    ExplainAwayError,
    Impossible,
    InvalidInput,
    InvalidNetwork,
    TooLarge,
)
from explainaway.formats import load, read_network, read_trials, write_network
from explainaway.hierarchy import Hierarchy
from explainaway.learning import Trials, learn, log_evidence, propose_graphs, run_trials, simulate
from explainaway.network import Network
from explainaway.problems import Level, Remedy
from explainaway.scenario import Scenario
from explainaway.sweeps import Sweep, sweep_belief, sweep_entry, sweep_observation
from explainaway.variable import Variable

if TYPE_CHECKING:
    from explainaway import coding
    from explainaway.dashboard import Workbench

__all__ = [
    "Average",
    "BadFile",
    "Cancelled",
    "Distribution",
    "ExplainAwayError",
    "Hierarchy",
    "Impossible",
    "InvalidInput",
    "InvalidNetwork",
    "Level",
    "Network",
    "Remedy",
    "Scenario",
    "Sweep",
    "TooLarge",
    "Trials",
    "Variable",
    "Workbench",
    "average",
    "chance",
    "coding",
    "cost",
    "gallery",
    "learn",
    "load",
    "log_evidence",
    "propose_graphs",
    "read_network",
    "read_trials",
    "run_trials",
    "simulate",
    "sweep_belief",
    "sweep_entry",
    "sweep_observation",
    "write_network",
]


def __getattr__(name: str) -> Any:
    if name == "coding":
        return import_module("explainaway.coding")
    if name == "Workbench":  # Panel takes seconds to import
        from explainaway.dashboard import Workbench

        return Workbench
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
