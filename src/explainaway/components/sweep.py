"""Counted work on generated networks, as one parameter varies."""

from functools import cache, partial

from explainaway.components.cost import PROBLEM_NAMES
from explainaway.components.part import Json, Part, command
from explainaway.cost import SWEEPS, CostSweep, sweep
from explainaway.errors import InvalidInput
from explainaway.state import Session

_sweep = cache(sweep)  # seeded, so every visitor would get the same


class CostSweepChart(Part):
    script = "sweep"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._background = session.background()
        self._parameter = "t"

    def view(self) -> Json:
        chosen = SWEEPS[self._parameter]
        self._background.ask(self._parameter, {"sweep": partial(_sweep, self._parameter)})
        result = self._background.results.get("sweep")
        view: Json = {
            "choices": [[key, own.label] for key, own in SWEEPS.items()],
            "chosen": self._parameter,
            "label": chosen.label,
            "lesson": chosen.lesson,
        }
        if not isinstance(result, CostSweep):
            return view | {
                "progress": self._background.progress("sweep"),
                "reason": str(result or ""),
            }
        series = [
            {"problem": problem, "label": PROBLEM_NAMES[problem], "work": work}
            for problem, work in result.work.items()
        ]
        return view | {"x": result.x, "series": series, "variant": chosen.variant.upper()}

    @command
    def choose(self, parameter: str) -> None:
        if parameter not in SWEEPS:
            raise InvalidInput("There is no such sweep.")
        self._parameter = parameter
