"""Opening files: scenarios, and networks saved by other tools."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import PurePath

from explainaway.errors import BadFile, ExplainAwayError, TooLarge
from explainaway.files import FilePath, read_bytes, require_size
from explainaway.network import Network
from explainaway.scenario import Scenario
from explainaway.scenario.roles import first_observation, suggest_roles

SUFFIXES = (".json", ".bif")


def read_network(path: FilePath) -> Network:
    """Read a network file, or the top level's network from a scenario file."""
    name, data = PurePath(path).name, read_bytes(path)
    with _naming(name):
        return Scenario.from_json(data).level.network if _is_scenario(name) else _network(data)


def load(path: FilePath) -> Scenario:
    """Open a scenario file, or a network file with a first choice of roles."""
    return scenario_from(read_bytes(path), PurePath(path).name)


def scenario_from(data: bytes, name: str) -> Scenario:
    """Like `load`, for a file's contents and its name."""
    require_size(len(data), name)
    with _naming(name):
        if _is_scenario(name):
            return Scenario.from_json(data)
        level = suggest_roles(_network(data))
    observed = {name: first_observation(level, name) for name in level.pred}
    return Scenario.of(level, observed=observed, title=PurePath(name).stem)


def _is_scenario(name: str) -> bool:
    if not name.lower().endswith(SUFFIXES):
        raise BadFile(f"explainaway opens files whose names end in {' or '.join(SUFFIXES)}.")
    return name.lower().endswith(".json")


def _network(data: bytes) -> Network:
    from explainaway.formats import bif, text  # their libraries are slow to import

    return bif.read(text.decode(data))


@contextmanager
def _naming(name: str) -> Iterator[None]:
    try:
        yield
    except ExplainAwayError as error:
        kind = TooLarge if isinstance(error, TooLarge) else BadFile
        raise kind(f"Cannot open {name}. {error}") from None
