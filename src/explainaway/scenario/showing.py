"""A scenario as a notebook shows it."""

from collections.abc import Sequence

from explainaway.display import block, caption, side_by_side
from explainaway.distribution import parts_html
from explainaway.picture import figure
from explainaway.scenario.stage import Stage


def scenario_html(title: str, stages: Sequence[Stage]) -> str:
    """Each level's picture, beside what is believed and observed on it and its rivals' names."""
    return block(caption(title), *(_stage_html(stage, len(stages) > 1) for stage in stages))


def _stage_html(stage: Stage, is_named: bool) -> str:
    columns = [(caption(stage.name) if is_named else "") + figure(stage.level)]
    for title, stated in (("Belief", stage.belief), ("Observed", stage.observed)):
        if stated and stated.parts:
            columns.append(caption(title) + parts_html(stated.parts))
    if rivals := stage.contest.rivals:
        columns.append(caption(f"Rivals: {', '.join(rival.name for rival in rivals)}"))
    return side_by_side(columns)
