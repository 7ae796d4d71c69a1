"""A workbench for predictive processing on causal Bayesian networks."""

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
from explainaway.formats import load, read_network, write_network
from explainaway.hierarchy import Hierarchy
from explainaway.network import Network
from explainaway.problems import Level, Remedy
from explainaway.scenario import Scenario
from explainaway.variable import Variable

if TYPE_CHECKING:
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
    "TooLarge",
    "Variable",
    "Workbench",
    "average",
    "chance",
    "cost",
    "gallery",
    "load",
    "read_network",
    "write_network",
]


def __getattr__(name: str) -> Any:
    if name == "Workbench":  # Panel takes seconds to import
        from explainaway.dashboard import Workbench

        return Workbench
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
