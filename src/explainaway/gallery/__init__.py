"""The scenarios that ship with explainaway."""

from importlib.resources import files

from explainaway.errors import InvalidInput, listing
from explainaway.scenario import Scenario

DEFAULT = "disease-test"


def names() -> list[str]:
    """The scenarios' names, the default one first."""
    found = [file.name for file in files(__name__).iterdir() if file.name.endswith(".json")]
    return sorted((name.removesuffix(".json") for name in found), key=lambda n: (n != DEFAULT, n))


def load(name: str = DEFAULT) -> Scenario:
    if name not in names():
        raise InvalidInput(f"The gallery has no {name!r}. It has {listing(names(), 40)}.")
    return Scenario.from_json(files(__name__).joinpath(f"{name}.json").read_bytes())
