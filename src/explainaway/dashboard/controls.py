"""What the sliders and the canvas hold, as properties that Python can read and set."""

from dataclasses import replace

from explainaway.components.part import Part
from explainaway.problems import Level
from explainaway.product import Given, Product
from explainaway.scenario import Scenario


class Controls(Part):
    @property
    def scenario(self) -> Scenario:
        return self.session.scenario

    @scenario.setter
    def scenario(self, scenario: Scenario) -> None:
        self.session.open(scenario)

    @property
    def level(self) -> Level:
        """The level that is showing."""
        return self.session.reading.level

    @property
    def belief(self) -> Product:
        return self.session.reading.belief

    @belief.setter
    def belief(self, belief: Given) -> None:
        self.session.edit_stage(lambda r: replace(r.stage, belief=r.level.belief(belief)))

    @property
    def observed(self) -> Product:
        return self.session.reading.observed

    @observed.setter
    def observed(self, observed: Given) -> None:
        self.session.edit_stage(lambda r: replace(r.stage, observed=r.level.observation(observed)))
