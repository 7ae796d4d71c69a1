"""Edits to a lesson's steps. Places count from 0."""

from dataclasses import fields, replace
from typing import Any, TypeVar

from explainaway.errors import ExplainAwayError, TooLarge
from explainaway.product import as_product
from explainaway.scenario import Coding, Contest, Lesson, Scenario, Scene, Stage, Step
from explainaway.scenario.lesson import MAX_STEPS

Record = TypeVar("Record", Stage, Contest, Scene, Coding)


def added(lesson: Lesson, place: int, scene: Scene) -> Lesson:
    if len(lesson.steps) >= MAX_STEPS:
        raise TooLarge(f"A lesson can have at most {MAX_STEPS} steps.")
    return lesson.with_steps(place, place, Step(scene))


def rewritten(lesson: Lesson, place: int, **changes: Any) -> Lesson:
    return lesson.with_steps(place, place + 1, replace(lesson.steps[place], **changes))


def swapped(lesson: Lesson, place: int) -> Lesson:
    """With the next one."""
    return lesson.with_steps(place, place + 2, *lesson.steps[place : place + 2][::-1])


def recorded(lesson: Lesson, place: int, scene: Scene) -> Lesson:
    """Give a step a new scene.

    What changed in its models and settings carries on through the later steps, up to one that has
    a value of its own for it.
    """
    steps, old = list(lesson.steps), lesson.steps[place].scene
    steps[place] = replace(steps[place], scene=scene)
    for at in range(place + 1, len(steps)):
        own = steps[at].scene
        scene, old = _carried(old, scene, own), own
        steps[at] = replace(steps[at], scene=scene)
    return replace(lesson, steps=tuple(steps))


def _carried(old: Scene, new: Scene, own: Scene) -> Scene:
    """A step stays as it was if its own settings no longer fit, say because a variable has gone."""
    merged = replace(_merged(old, new, own), view=own.view)
    merged = replace(merged, coding=_merged(old.coding, new.coding, own.coding))
    if own.stages != old.stages and len(old.stages) == len(new.stages) == len(own.stages):
        try:
            stages = tuple(map(_stage, old.stages, new.stages, own.stages))
            Scenario.from_json(Scenario(stages).to_json())  # which checks every setting
        except ExplainAwayError:
            return own
        merged = replace(merged, stages=stages)
    return merged if own.view.focus < len(merged.stages) else own


def _stage(old: Stage, new: Stage, own: Stage) -> Stage:
    stage = _merged(old, new, own)
    return replace(
        stage,
        belief=stage.belief and as_product(stage.belief, stage.level.hyp_states, "Hyp"),
        observed=stage.observed and stage.level.observation(stage.observed),
        contest=_merged(old.contest, new.contest, own.contest),
    )


def _merged(old: Record, new: Record, own: Record) -> Record:
    """`own`, with the new value for each field that it had taken over from `old`."""
    followed = (f.name for f in fields(own) if getattr(own, f.name) == getattr(old, f.name))
    return replace(own, **{name: getattr(new, name) for name in followed})
