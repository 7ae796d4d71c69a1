"""Model-averaging weights for this level, chance and the rivals that the user kept."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from explainaway.components.part import Json, Part, command
from explainaway.components.sheet import column, row, section, sheet
from explainaway.errors import ExplainAwayError
from explainaway.scenario.settings import with_rival
from explainaway.scenario.stage import MAX_N


class WeightsPanel(Part):
    script = "weights"
    height_alone = 220

    def view(self) -> Json:
        reading = self.session.reading
        stage, average = reading.stage, reading.weights
        names = [rival.name for rival in stage.rivals]
        if isinstance(average, ExplainAwayError):
            reason, rows = str(average), [row(name, [None, None]) for name in names]
        else:
            reason = " ".join(f"{name}: {why}" for name, why in reading.unfit_rivals.items())
            rows = [row(n, [w, average.log_evidence[n]]) for n, w in average.weights.items()]
            rows += [row(name, [None, None]) for name in reading.unfit_rivals]
        columns = [column("Weight", "weight"), column("Log evidence", kind="number", digits=2)]
        return {
            "n": stage.n,
            "mostN": MAX_N,
            "max": reading.scenario.variant == "max",
            "reason": reason,
            "removable": names,
            "sheet": sheet(
                "Model weights",
                columns,
                section("", rows),
                note=f"After n = {stage.n} observations.",
            ),
        }

    @command
    def set_n(self, n: Annotated[int, Field(ge=0, le=MAX_N)], gesture: str | None = None) -> None:
        self.session.edit_stage(lambda reading: replace(reading.stage, n=n), gesture)

    @command
    def keep(self) -> None:
        self.session.edit_stage(lambda reading: with_rival(reading.stage, reading.belief))

    @command
    def remove(self, name: str) -> None:
        rivals = tuple(rival for rival in self.session.reading.stage.rivals if rival.name != name)
        self.session.edit_stage(lambda reading: replace(reading.stage, rivals=rivals))
