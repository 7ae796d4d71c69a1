"""The cells that rebuild a scenario: its networks, levels, settings, rivals and trials."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import fields
from typing import Any

from explainaway.distribution import Distribution
from explainaway.errors import TooLarge
from explainaway.learning import Trials
from explainaway.network import Network
from explainaway.notebook.source import Cell, Code, assign, call, code, prose, words
from explainaway.problems import Level
from explainaway.product import Product
from explainaway.scenario import Coding, Contest, Scenario, Stage, World

MAX_NUMBERS = 200_000

_STAGE_SETTINGS = "name", "positions", "held", "seen", "rule", "prior", "strength"
_MARKS = "revisable", "observable", "actionable"
_WEIGHING = "place", "chance", "n", "cause", "sensitivity", "window", "forgetting"


def stated(product: Product | None) -> Any:
    """A belief or an observation as one would type it."""
    if product is None:
        return None
    if all(len(part.states) == 1 for part in product.parts):
        return {
            p.variables[0]: {state: value for (state,), value in p.items()} for p in product.parts
        }
    joints = [_joint(part) for part in product.parts]
    return joints[0] if len(joints) == 1 else call("Product", tuple(joints))


def _joint(part: Distribution) -> Any:
    return call("ea.Distribution", {n: list(own) for n, own in part.states.items()}, part.values)


def _changed(instance: Any, names: Iterable[str]) -> dict[str, Any]:
    """Those of these fields that are not at their default."""
    defaults = {field.name: field.default for field in fields(instance)}
    return {name: own for name in names if (own := getattr(instance, name)) != defaults[name]}


class Definitions:
    """`cells` define `level`, `belief`, `observed` and so on, with `suffixes` in a hierarchy."""

    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.cells: list[Cell] = []
        self._numbers = 0
        self._networks: dict[Network, str] = {}
        count = len(scenario.stages)
        self.suffixes = [f"_{at + 1}" if count > 1 else "" for at in range(count)]
        for stage, suffix in zip(scenario.stages, self.suffixes, strict=True):
            self._define(stage, suffix, f"## {words(stage.name)}" if suffix else "## The level")
            for at, rival in enumerate(stage.contest.rivals, 1):
                self._define(rival, f"{suffix}_rival_{at}", f"### Rival: {words(rival.name)}")
            for at, phase in enumerate(stage.contest.world.phases, 1):
                if phase.model:
                    self._define(
                        phase.model, f"{suffix}_world_{at}", f"### The world in phase {at}"
                    )
            if stage.contest.trials is not None:
                self._define_trials(stage.contest.trials, suffix)

    def network(self, network: Network) -> Code:
        return Code(self._networks[network])

    def _count(self, numbers: int) -> None:
        self._numbers += numbers
        if self._numbers > MAX_NUMBERS:
            raise TooLarge(
                f"A notebook can spell out at most {MAX_NUMBERS:,} numbers. Save the scenario, "
                "and open it in a notebook with ea.load."
            )

    def _define(self, stage: Stage, suffix: str, heading: str) -> None:
        level, lines = stage.level, []
        products = [own for own in (stage.belief, stage.observed) if own]
        self._count(sum(part.values.size for own in products for part in own.parts))
        if level.network not in self._networks:
            self._count(sum(variable.table.size for variable in level.network.variables))
            self._networks[level.network] = f"network{suffix}"
            lines.append(assign(f"network{suffix}", _network(level.network)))
        lines.append(assign(f"level{suffix}", self._level(level)))
        lines.append(assign(f"belief{suffix}", stated(stage.belief)))
        lines.append(assign(f"observed{suffix}", stated(stage.observed)))
        self.cells += [prose(heading), code(*lines, f"level{suffix}")]

    def _level(self, level: Level) -> Any:
        context = {name: own for name in ("given", "do") if (own := getattr(level, name))}
        maker = "ea.Level" if level.hyp and level.pred else "draft"
        roles = {"hyp": list(level.hyp), "pred": list(level.pred)}
        return call(maker, self.network(level.network), **roles, **context)

    def _define_trials(self, trials: Trials, suffix: str) -> None:
        self._count(trials.codes.size)
        states = {name: list(own) for name, own in trials.states.items()}
        made = call("coded_trials", states, dict(zip(states, trials.codes.T, strict=True)))
        self.cells += [
            prose("### Your trials", "A code counts into the states from 0, and −1 is missing."),
            code(assign(f"trials{suffix}", made), f"trials{suffix}"),
        ]

    def whole(self) -> Any:
        """The expression for the scenario."""
        stages = tuple(map(_stage, self.scenario.stages, self.suffixes))
        about = _changed(self.scenario, ("title", "hint", "notes", "variant", "page"))
        if coding := self.scenario.coding.differing_from(Coding()):
            about["coding"] = call("Coding", **coding)
        return call("ea.Scenario", stages, **about)


def _network(network: Network) -> Any:
    variables = []
    for own in network.variables:
        described = _changed(own, ("label", "description", "position"))
        shape = own.name, list(own.states), list(own.parents), own.table
        variables.append(call("ea.Variable", *shape, **described))
    return call("ea.Network", variables)


def _stage(stage: Stage, suffix: str) -> Any:
    settings = _changed(stage, (*_STAGE_SETTINGS, *_MARKS))
    if stage.contest != Contest():
        settings["contest"] = _contest(stage.contest, suffix)
    named = (Code(name + suffix) for name in ("level", "belief", "observed"))
    return call("stage_of", *named, **settings)


def _contest(contest: Contest, suffix: str) -> Any:
    settings = _changed(contest, _WEIGHING)
    if contest.rivals:
        rivals = enumerate(contest.rivals, 1)
        settings["rivals"] = tuple(_stage(own, f"{suffix}_rival_{at}") for at, own in rivals)
    if contest.world != World():
        phases = tuple(
            call("Phase", own.trials, own.model and _stage(own.model, f"{suffix}_world_{at}"))
            for at, own in enumerate(contest.world.phases, 1)
        )
        settings["world"] = call("World", phases, **_changed(contest.world, ("seed", "shown")))
    if contest.trials is not None:
        settings["trials"] = Code(f"trials{suffix}")
    return call("Contest", **settings)
