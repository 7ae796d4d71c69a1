"""The immutable document that a user edits and saves."""

from explainaway.scenario.document import Scenario
from explainaway.scenario.stage import Rival, Stage

__all__ = ["Rival", "Scenario", "Stage"]
