"""An answer key for a scenario: all sixteen problems on every level, as plain data."""

from dataclasses import replace
from functools import partial
from typing import Any

from explainaway.answers.question import KINDS, Kind, Question
from explainaway.answers.reading import Reading, attempt
from explainaway.answers.wording import caveat, sentence
from explainaway.distribution import Table
from explainaway.errors import ExplainAwayError
from explainaway.hierarchy import Variant
from explainaway.problems import Level, MaxError, Mode, Remedy, SumError
from explainaway.product import Product
from explainaway.scenario import Scenario

Json = dict[str, Any]
VARIANTS: tuple[Variant, ...] = ("sum", "max")

_MOST_OUTCOMES = 4096


def solve(scenario: Scenario) -> Json:
    """A problem without an answer has {"undefined": reason} in its place."""
    levels = []
    for place, stage in enumerate(scenario.stages):
        level = stage.level
        roles = {"hyp": level.hyp, "int": level.intermediate, "pred": level.pred}
        context = {"given": dict(level.given), "do": dict(level.do)}
        variants: Json = {
            v: _variant(Reading(replace(scenario, variant=v), place)) for v in VARIANTS
        }
        weights = Reading(replace(scenario, variant="sum"), place).weights
        models = (
            _plain(weights)
            if isinstance(weights, ExplainAwayError)
            else {
                "n": stage.contest.n,
                "weights": weights.weights,
                "log_evidence": weights.log_evidence,
            }
        )
        levels.append({"name": stage.name, **roles, **context, **variants, "models": models})
    return {"title": scenario.title, "levels": levels}


def _variant(reading: Reading) -> Json:
    question, level = reading.question, reading.level
    if question.variant == "sum":
        inputs = {"belief": _plain(reading.belief), "observed": _plain(reading.observed)}
        predicted = _plain(attempt(partial(level.sum.predict, reading.belief)))
    else:
        inputs = {"belief": reading.held, "observed": reading.seen}
        predicted = _plain(attempt(partial(level.max.predict, reading.held)))
    remedies: Json = {kind: _remedy(question, kind) for kind in KINDS}
    return {**inputs, "predict": predicted, "error": _plain(attempt(question.error)), **remedies}


def _remedy(question: Question, kind: Kind) -> Json:
    remedy = attempt(partial(question.solve, kind))
    if not isinstance(remedy, Remedy):
        return {"undefined": str(remedy)}
    changes = [change._asdict() | {"entry": change.entry} for change in remedy.changes]
    revises_model = isinstance(remedy.value, Level)
    return {
        "summary": f"{sentence(question, kind, remedy)} {caveat(question, kind, remedy)}".strip(),
        "value": changes if revises_model else _plain(remedy.value),
        "size": remedy.size,
        "gap": remedy.gap,
        "optimal": remedy.optimal,
        "ties": len(remedy.ties),
        "ranking": [{"value": value, "size": size} for value, size in remedy.ranking],
    }


def _plain(result: Any) -> Any:
    match result:
        case ExplainAwayError():
            return {"undefined": str(result)}
        case Product():
            return [_plain(part) for part in result.parts]
        case Table():
            return {"states": dict(result.states), "values": result.values.tolist()}
        case Mode():
            return {"mode": dict(result), "probability": result.probability, "ties": result.ties}
        case SumError():
            terms = [term._asdict() for term in result.terms(_MOST_OUTCOMES)]
            return {"size": result.size, "outcomes": terms, "outcome_count": result.outcome_count}
        case MaxError():
            return {"size": result.size, "predicted": dict(result.predicted), "delta": result.delta}
    return result
