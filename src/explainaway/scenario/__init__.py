"""The immutable document that a user edits and saves."""

from explainaway.scenario.document import Scenario
from explainaway.scenario.stage import Contest, Phase, Stage, World

__all__ = ["Contest", "Phase", "Scenario", "Stage", "World"]
