"""Between a scenario and the JSON that stores it. Numbers keep every bit."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from immutabledict import immutabledict

from explainaway.distribution import Distribution, States
from explainaway.errors import BadFile, InvalidInput, InvalidNetwork
from explainaway.files import require_network_size
from explainaway.hierarchy import Variant
from explainaway.network import Network
from explainaway.problems import Level, draft
from explainaway.problems.model_revision.parameters import Parameter, check_parameter
from explainaway.product import Product, as_product, require_role
from explainaway.scenario.schema import FORMAT, VERSION, SavedLevel, SavedPart, SavedRival, parse
from explainaway.scenario.stage import CHANCE, THIS_LEVEL, Rival, Stage
from explainaway.variable import Variable, distinct_names

Json = dict[str, Any]


def to_json(stages: Iterable[Stage], title: str, hint: str, notes: str, variant: Variant) -> str:
    levels = [saved_model(stage) | saved_settings(stage) for stage in stages]
    return _indented(saved_heading(title, hint, notes, variant) | {"levels": levels}) + "\n"


def saved_heading(title: str, hint: str, notes: str, variant: Variant) -> Json:
    text = {"title": title, "hint": hint, "notes": notes}
    return {"format": FORMAT, "version": VERSION, **text, "variant": variant}


def saved_model(stage: Stage) -> Json:
    """The bulk of a level, which no slider changes."""
    rivals = [
        _level(Stage(rival.level, rival.name)) | {"belief": _parts(rival.belief)}
        for rival in stage.rivals
    ]
    return _level(stage) | {"rivals": rivals}


def saved_settings(stage: Stage) -> Json:
    """The rest of a level."""
    revisable = stage.revisable
    settings = {
        "belief": _parts(stage.belief),
        "observed": _parts(stage.observed),
        "held": dict(stage.held) or None,
        "seen": dict(stage.seen) or None,
        "rule": stage.rule,
        "revisable": revisable and [_entry(parameter) for parameter in revisable],
        "observable": stage.observable,
        "actionable": stage.actionable,
        "n": stage.n,
    }
    return {key: value for key, value in settings.items() if value is not None}


def _variable(v: Variable, stage: Stage) -> Json:
    optional = {
        "label": v.label,
        "description": v.description,
        "position": stage.positions.get(v.name),
        "unchecked": sorted(stage.unchecked.get(v.name, ())),
    }
    always = {"name": v.name, "states": v.states, "parents": v.parents, "table": v.table.tolist()}
    return always | {key: value for key, value in optional.items() if value}


def _level(stage: Stage) -> Json:
    name, level = stage.name, stage.level
    variables = [_variable(variable, stage) for variable in level.network.variables]
    context = {key: dict(own) for key, own in (("given", level.given), ("do", level.do)) if own}
    return {"name": name, "hyp": level.hyp, "pred": level.pred, "variables": variables, **context}


def _parts(product: Product | None) -> list[Json] | None:
    if product is None:
        return None
    return [{"variables": part.variables, "values": part.values.tolist()} for part in product.parts]


def _entry(parameter: Parameter) -> Json:
    if isinstance(parameter, str):
        return {"variable": parameter}
    return {"variable": parameter[0], "when": dict(parameter[1]), "state": parameter[2]}


def _indented(value: Any, margin: str = "") -> str:
    """JSON for people to edit: one key a line, but a whole table on one."""
    inner = margin + "  "
    if isinstance(value, dict) and value:
        lines = (f"{inner}{_indented(key)}: {_indented(own, inner)}" for key, own in value.items())
        return "{\n" + ",\n".join(lines) + f"\n{margin}}}"
    if isinstance(value, list) and value and isinstance(value[0], dict):
        return "[\n" + ",\n".join(inner + _indented(own, inner) for own in value) + f"\n{margin}]"
    return json.dumps(value, ensure_ascii=False)


def from_json(data: bytes | str) -> tuple[tuple[Stage, ...], str, str, str, Variant]:
    saved = parse(data)
    stages = tuple(_stage(level, f"levels[{place}]") for place, level in enumerate(saved.levels))
    return stages, saved.title, saved.hint, saved.notes, saved.variant


@contextmanager
def _at(place: str) -> Iterator[None]:
    try:
        yield
    except (InvalidInput, InvalidNetwork) as error:
        raise BadFile(f"At {place}: {error}") from None


def _read_level(saved: SavedRival, place: str) -> Level:
    with _at(f"{place}.variables"):
        variables = [
            Variable(
                v.name,
                v.states,
                v.parents,
                v.table,
                label=v.label,
                description=v.description,
                position=v.position,
            )
            for v in saved.variables
        ]
        require_network_size(len(variables), sum(variable.table.size for variable in variables))
        network = Network(variables)
    with _at(place):
        return draft(network, saved.hyp, saved.pred, saved.given, saved.do)


def _product(parts: list[SavedPart] | None, states: States, role: str, at: str) -> Product | None:
    if parts is None:
        return None
    with _at(at):
        for part in parts:
            for name in distinct_names(part.variables, "The variables"):
                require_role(name, states, role)
        read = (Distribution({n: states[n] for n in part.variables}, part.values) for part in parts)
        return as_product(Product(tuple(read)), states, role)


def _rival(saved: SavedRival, place: str) -> Rival:
    level = _read_level(saved, place)
    belief = _product(saved.belief, level.hyp_states, "Hyp", f"{place}.belief")
    return Rival(saved.name, level, belief or Product())


def _stage(saved: SavedLevel, place: str) -> Stage:
    level = _read_level(saved, place)
    with _at(f"{place}.held"):
        level.belief(saved.held)
    with _at(f"{place}.seen"):
        level.observation(saved.seen)
    with _at(f"{place}.rivals"):
        distinct_names([THIS_LEVEL, CHANCE, *(own.name for own in saved.rivals)], "The names")
    intermediate = dict.fromkeys(level.intermediate)
    for key, names in (("observable", saved.observable), ("actionable", saved.actionable)):
        with _at(f"{place}.{key}"):
            for name in distinct_names(names or (), "The variables"):
                require_role(name, intermediate, "Int")
    revisable: list[Parameter] = []
    for index, entry in enumerate(saved.revisable or ()):
        whole = entry.state is None and not entry.when
        when = immutabledict(entry.when)
        revisable.append(entry.variable if whole else (entry.variable, when, entry.state or ""))
        with _at(f"{place}.revisable[{index}]"):
            check_parameter(level.network, revisable[-1])
    for v in saved.variables:
        if max(v.unchecked, default=0) >= level.network[v.name].table[..., 0].size:
            raise BadFile(f"At {place}.variables: {v.name} has no row {max(v.unchecked)}.")
    return Stage(
        level,
        saved.name,
        immutabledict({v.name: v.position for v in saved.variables if v.position}),
        _product(saved.belief, level.hyp_states, "Hyp", f"{place}.belief"),
        _product(saved.observed, level.pred_states, "Pred", f"{place}.observed"),
        immutabledict(saved.held),
        immutabledict(saved.seen),
        saved.rule,
        None if saved.revisable is None else tuple(revisable),
        None if saved.observable is None else tuple(saved.observable),
        None if saved.actionable is None else tuple(saved.actionable),
        tuple(_rival(rival, f"{place}.rivals[{at}]") for at, rival in enumerate(saved.rivals)),
        saved.n,
        immutabledict({v.name: frozenset(v.unchecked) for v in saved.variables if v.unchecked}),
    )
