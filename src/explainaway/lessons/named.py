"""A result that a lesson can name."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple


class Quantity(NamedTuple):
    """One that has `choices` is always one of them."""

    compute: Callable[[], float | str]
    choices: Sequence[str] = ()


Named = Iterator[tuple[str, Quantity]]
