"""Which components make up each page. The scripts of the same names lay them out."""

from typing import Literal

from explainaway import components
from explainaway.components.part import Index, Json, Part, command
from explainaway.errors import InvalidInput
from explainaway.state import Session

Tab = Literal["remedies", "convergence", "table"]


class _Page(Part):
    """A page about one level, which the user can choose."""

    def view(self) -> Json:
        scenario = self.session.scenario
        return {"levels": [stage.name for stage in scenario.stages], "focus": self.session.focus}

    @command
    def focus(self, place: Index) -> None:
        if place >= len(self.session.scenario.stages):
            raise InvalidInput("There is no such level.")
        self.session.focus = place


class LevelPage(_Page):
    script = "level_page"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._tabs: dict[str, Part] = {
            "remedies": components.RemediesPanel(session),
            "convergence": components.ConvergencePanel(session),
            "table": components.TableEditor(session),
        }
        self._parts = [
            components.BeliefSliders(session),
            components.ObservationSliders(session),
            components.NotesPanel(session),
            components.NetworkCanvas(session),
            components.ErrorPanel(session),
            components.BeliefsPanel(session),
            components.WeightsPanel(session),
        ]

    def parts(self) -> list[Part]:
        return [*self._parts, self._tabs[self.session.tab]]

    def view(self) -> Json:
        return super().view() | {"tab": self.session.tab, "hint": self.session.scenario.hint}

    @command
    def show_tab(self, tab: Tab) -> None:
        self.session.tab = tab


class HierarchyPage(Part):
    script = "hierarchy_page"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._parts = [
            components.BeliefSliders(session, place=0),
            components.ObservationSliders(session, place=-1),
            components.HierarchyStack(session),
        ]

    def parts(self) -> list[Part]:
        return self._parts


class CostPage(_Page):
    script = "cost_page"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._parts = [
            components.CostTable(session),
            components.CostSweepChart(session),
            components.ApproximationPanel(session),
        ]

    def parts(self) -> list[Part]:
        return self._parts


PAGES: dict[str, type[Part]] = {"level": LevelPage, "hierarchy": HierarchyPage, "cost": CostPage}
