"""How evidence becomes weights: n, the cause, the sensitivity, Occam's window and forgetting."""

from typing import Literal

from explainaway import typed
from explainaway.averaging import Cause
from explainaway.components.part import Json, Part, command
from explainaway.scenario import Contest
from explainaway.scenario.stage import MAX_N

Setting = Literal["n", "sensitivity", "window", "forgetting"]


def weighing_in_words(contest: Contest) -> str:
    return (
        f"n = {contest.n}, {contest.cause} cause, sensitivity {contest.sensitivity:g}, "
        f"Occam's window {contest.window:g}."
    )


class Tuning(Part):
    """A slider sends its stop as text, as if it had been typed."""

    @command
    def tune(self, name: Setting, text: str, gesture: str | None = None) -> None:
        if name == "n":
            value: float = typed.whole(text, "n", 0, MAX_N)
        else:
            value = (typed.amount if name == "sensitivity" else typed.probability)(text)
        self.session.edit_stage(lambda r: r.stage.with_contest(**{name: value}), gesture)


class WeighingPanel(Tuning):
    script = "weighing"
    height_alone = 260

    def view(self) -> Json:
        contest = self.session.reading.stage.contest
        names = "n", "cause", "sensitivity", "window", "forgetting"
        return {name: getattr(contest, name) for name in names} | {
            "overTrials": self.session.page == "trials"
        }

    @command
    def set_cause(self, cause: Cause) -> None:
        self.session.edit_stage(lambda reading: reading.stage.with_contest(cause=cause))
