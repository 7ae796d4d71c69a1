"""Adding, choosing and removing a level's rivals. Places count the level among them."""

from dataclasses import replace

import numpy as np
from immutabledict import immutabledict

from explainaway.editing.renaming import typed_name
from explainaway.errors import InvalidInput, TooLarge
from explainaway.hierarchy import mismatch
from explainaway.network import Network
from explainaway.problems import Level, draft
from explainaway.rebalance import rebalance
from explainaway.scenario import Contest, Stage
from explainaway.scenario.roles import first_observations
from explainaway.scenario.settings import fitted
from explainaway.scenario.stack import unused
from explainaway.scenario.stage import CHANCE, MAX_RIVALS
from explainaway.variable import Variable


def model_at(stage: Stage, place: int) -> Stage:
    if place > len(stage.contest.rivals):
        raise InvalidInput("There is no such model.")
    return stage.models[place]


def changed(stage: Stage, place: int, model: Stage) -> Stage:
    return stage.with_models([model if at == place else own for at, own in enumerate(stage.models)])


def added(stage: Stage, rival: Stage, name: str | None = None) -> Stage:
    """It comes last, with the mean of the others' priors."""
    models = stage.models
    if len(models) > MAX_RIVALS:
        raise TooLarge(f"A level can have at most {MAX_RIVALS} rivals. Remove one first.")
    name = unused(name or f"Rival {len(models)}", {CHANCE, *(own.name for own in models)})
    rival = replace(_unobserving(rival), name=name, prior=_mean_prior(stage), contest=Contest())
    return stage.with_models([*models, rival])


def _unobserving(model: Stage) -> Stage:
    return replace(model, observed=None, seen=immutabledict(), rule="update")


def to_draw(stage: Stage) -> Stage:
    """A start for a rival: the same Pred variables, and a Hyp variable without arcs."""
    pred = stage.level.pred_states
    if not pred:
        raise InvalidInput("Rivals share their Pred variables, so choose some first.")
    cause = Variable(unused("Cause", pred), ["yes", "no"], [], [0.5, 0.5])
    flat = [Variable(name, own, [], np.full(len(own), 1 / len(own))) for name, own in pred.items()]
    return Stage(Level(Network([cause, *flat]), [cause.name], pred))


def with_roles_like(model: Stage, like: Level) -> Stage:
    """Give a network from a file the Pred variables of a level, and its Hyp ones, if it can."""
    network = model.level.network
    if not like.pred or any(name not in network or network.children[name] for name in like.pred):
        return model
    sources = [
        n for n in network.ancestry(like.pred) if not network[n].parents and n not in like.pred
    ]
    choices = ([name for name in own if name in sources] for own in (like.hyp, model.level.hyp))
    hyp = next(filter(None, choices), sources[:1])
    return fitted(model, draft(network, hyp, like.pred))


def chosen(stage: Stage, place: int) -> Stage:
    """Make one of the models the level itself. The observation goes along if it fits."""
    incoming, models = model_at(stage, place), stage.models
    if not mismatch(stage.level.pred_states, incoming.level.pred_states):
        observed = stage.observed and incoming.level.observation(stage.observed)
        models[stage.contest.place] = _unobserving(models[stage.contest.place])
        models[place] = replace(incoming, observed=observed, seen=stage.seen, rule=stage.rule)
    elif incoming.observed is None:
        observed = incoming.level.observation(first_observations(incoming.level))
        models[place] = replace(incoming, observed=observed)
    return stage.with_models(models, place)


def removed(stage: Stage, place: int) -> Stage:
    """The place after the last model is that of chance."""
    count = len(stage.models)
    if place == count:
        return stage.with_contest(chance=None)
    model_at(stage, place)
    if count == 1:
        raise InvalidInput("The level needs one model besides chance. Add another first.")
    if place == stage.contest.place:
        stage = chosen(stage, place - 1 if place else 1)
    kept, own = stage.models, stage.contest.place
    del kept[place]
    return stage.with_models(kept, own - (own > place))


def with_chance(stage: Stage) -> Stage:
    return stage.with_contest(chance=_mean_prior(stage))


def renamed(stage: Stage, place: int, text: str) -> Stage:
    model, name = model_at(stage, place), typed_name(text)
    if name != model.name and name in {CHANCE, *(own.name for own in stage.models)}:
        raise InvalidInput(f"There already is a model {name}. Choose another name.")
    return changed(stage, place, replace(model, name=name))


def with_prior(stage: Stage, place: int, share: float) -> Stage:
    """The other models share the rest in proportion."""
    priors = _priors(stage)
    if place >= len(priors):
        raise InvalidInput("There is no such model.")
    moved = rebalance(np.array(priors), place, share).tolist()
    models = [replace(own, prior=prior) for own, prior in zip(stage.models, moved, strict=False)]
    chance = None if stage.contest.chance is None else moved[-1]
    return stage.with_models(models).with_contest(chance=chance)


def _priors(stage: Stage) -> list[float]:
    chance = stage.contest.chance
    return [own.prior for own in stage.models] + ([] if chance is None else [chance])


def _mean_prior(stage: Stage) -> float:
    return float(np.mean(_priors(stage))) or 1.0
