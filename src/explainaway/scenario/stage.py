"""One level of a scenario, with everything that the user has set on it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from immutabledict import immutabledict

from explainaway.distribution import Assignment
from explainaway.hierarchy import Rule
from explainaway.problems import Level
from explainaway.problems.model_revision import Parameter
from explainaway.product import Product
from explainaway.variable import Point

THIS_LEVEL, CHANCE = "This level", "Chance"  # the rivals that every level has

MAX_LEVELS = 32
MAX_RIVALS = 24
MAX_TEXT = 2**20
MAX_N = 10**9
MAX_COORDINATE = 1e7


@dataclass(frozen=True)
class Rival:
    name: str
    level: Level
    belief: Product = Product()


@dataclass(frozen=True)
class Stage:
    """A belief or an observation of None is taken from the neighbouring level, if there is one.

    `held` and `seen` are the MAX choices; a variable without one takes its distribution's mode.
    `revisable`, `observable` and `actionable` are the user's marks; None asks for the default.
    `unchecked` numbers the table rows that an edit filled in and the user has yet to look at.
    """

    level: Level
    name: str = "Level 1"
    positions: Mapping[str, Point] = immutabledict()
    belief: Product | None = None
    observed: Product | None = None
    held: Assignment = immutabledict()
    seen: Assignment = immutabledict()
    rule: Rule = "update"
    revisable: tuple[Parameter, ...] | None = None
    observable: tuple[str, ...] | None = None
    actionable: tuple[str, ...] | None = None
    rivals: tuple[Rival, ...] = ()
    n: int = 10
    unchecked: Mapping[str, frozenset[int]] = immutabledict()
