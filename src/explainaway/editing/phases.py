"""The phases of the simulated world. Each keeps a copy of its network, which no model moves."""

from dataclasses import replace

from explainaway.distribution import in_words
from explainaway.errors import InvalidInput, TooLarge
from explainaway.learning.trials import require_trials
from explainaway.learning.world import as_network, chained
from explainaway.network import Network
from explainaway.problems import Level, draft
from explainaway.product import Product
from explainaway.scenario import Phase, Stage
from explainaway.scenario.stage import MAX_PHASES


def phase_at(stage: Stage, place: int) -> Phase:
    if place >= len(stage.contest.world.phases):
        raise InvalidInput("There is no such phase.")
    return stage.contest.world.phases[place]


def as_observed(observed: Product) -> Stage:
    if not observed.parts:
        raise InvalidInput("Nothing is observed. Observe a Pred variable on the Level page.")
    return Stage(draft(Network(chained(observed))), "As observed")


def as_predicted(name: str, level: Level, belief: Product) -> Stage:
    if level.given:
        raise InvalidInput(
            f"{name} has seen {in_words(level.given)}. Lift that, or set it instead."
        )
    return Stage(draft(as_network(level, belief)), f"As {name} predicts")


def with_phase(stage: Stage, place: int, phase: Phase | None) -> Stage:
    """Replace or remove a phase. The place after the last adds one."""
    phases = list(stage.contest.world.phases)
    phases[place : place + 1] = [phase] if phase else []
    if not phases:
        raise InvalidInput("The world needs one phase. Add another first.")
    if len(phases) > MAX_PHASES:
        raise TooLarge(f"The world can have at most {MAX_PHASES} phases.")
    require_trials(sum(own.trials for own in phases), 1)
    return stage.with_world(phases=tuple(phases))


def with_model(stage: Stage, place: int, model: Stage) -> Stage:
    return with_phase(stage, place, replace(phase_at(stage, place), model=model))
