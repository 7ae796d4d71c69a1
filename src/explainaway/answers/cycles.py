"""One sweep after another: the top level keeps its new belief, and predicts again."""

from explainaway.answers.question import applied
from explainaway.answers.reading import Reading
from explainaway.scenario import Stage


def top_after_sweep(top: Reading) -> Stage:
    if top.sweep.stopped:
        raise top.sweep.stopped
    return applied(top.stage, top.scenario.variant, "update", top.sweep.steps[0].updated)


def held_by_sweep(top: Reading, sweeps: int) -> list[dict[str, str]]:
    """The top level's likeliest or held hypothesis now, and after each sweep."""
    held = [top.held]
    for _ in range(sweeps):
        top = Reading(top.scenario.with_stage(0, top_after_sweep(top)))
        held.append(top.held)
    return held
