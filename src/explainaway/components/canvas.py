"""The network, with live bars in every variable."""

from dataclasses import replace

from explainaway.components.part import Json, Part, command
from explainaway.errors import ExplainAwayError
from explainaway.scenario import Stage
from explainaway.scenario.layout import MOST_BARS, NODE_WIDTH, node_height, placed
from explainaway.scenario.settings import Role, with_role
from explainaway.state import Session


class NetworkCanvas(Part):
    script = "canvas"
    height_alone = 520

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._drawn: object = None
        self._graph: Json = {}

    def fixed_view(self) -> Json:
        session, stage = self.session, self.session.reading.stage
        drawn = stage.level, stage.positions, session.openings, session.focus
        if drawn != self._drawn:
            self._drawn = drawn
            self._graph = _graph(stage) | {"subject": f"{session.openings}/{session.focus}"}
        return self._graph

    def view(self) -> Json:
        reading = self.session.reading
        level, marginals = reading.level, reading.marginals
        if isinstance(marginals, ExplainAwayError):
            reason, marginals = str(marginals), {}
        else:
            missing = len(level.network) - len(marginals)
            reason = f"The network is too dense to compute {missing:,} of its variables." * bool(
                missing
            )
        seen = (
            level.observation(reading.seen)
            if reading.scenario.variant == "max"
            else reading.observed
        )
        return {
            "reason": reason,
            "bars": [
                marginals[name].values.round(7).tolist() if name in marginals else None
                for name in level.network.names
            ],
            "observed": [[name, seen.marginal(name).values.tolist()] for name in seen.part_of],
        }

    @command
    def set_role(self, names: list[str], role: Role) -> None:
        self.session.edit_stage(lambda reading: with_role(reading.stage, names, role))

    @command
    def lift(self, name: str) -> None:
        self.session.edit_stage(lambda r: replace(r.stage, level=r.level.lifting(name)))


def _graph(stage: Stage) -> Json:
    level = stage.level
    positions = placed(level, stage.positions)
    nodes = [
        {
            "name": variable.name,
            "states": variable.states,
            "role": level.role(variable.name),
            "x": positions[variable.name][0],
            "y": positions[variable.name][1],
            "width": NODE_WIDTH,
            "height": node_height(variable),
            "given": level.given.get(variable.name),
            "do": level.do.get(variable.name),
        }
        for variable in level.network.variables
    ]
    arcs = [[parent, v.name] for v in level.network.variables for parent in v.parents]
    return {"nodes": nodes, "arcs": arcs, "mostBars": MOST_BARS}
