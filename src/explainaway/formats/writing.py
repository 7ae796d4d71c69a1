"""What the writers share: numbers at full precision, and names that a format can hold."""

import re
import unicodedata
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from explainaway.arrays import Floats
from explainaway.errors import listing
from explainaway.network import Network


def written(values: Floats, separator: str = " ") -> str:
    """The shortest text that reads back as the same bits."""
    return separator.join(map(repr, values.ravel().tolist()))


class Spelling(NamedTuple):
    """`forbidden` and `first` are patterns for single characters."""

    forbidden: str
    first: str = r"\S"
    reserved: Collection[str] = ()
    fold: Callable[[str], str] = str

    def fit(self, name: str) -> str:
        own = name.strip()
        if re.search(self.forbidden, own):
            letters = "".join(
                c for c in unicodedata.normalize("NFKD", own) if not unicodedata.combining(c)
            )
            own = re.sub(self.forbidden, "_", unicodedata.normalize("NFC", letters)).strip()
        if not re.match(self.first, own):
            own = f"x{own}"
        return own + "_" * (own.lower() in self.reserved)

    def fit_all(self, names: Sequence[str]) -> dict[str, str]:
        """Names that fit already are kept, and the others are numbered apart from them."""
        fitted, taken, last = {name: self.fit(name) for name in names}, set[str](), dict[str, int]()
        for name in sorted(names, key=lambda own: fitted[own] != own):
            stem = fitted[name]
            while self.fold(fitted[name]) in taken:
                last[stem] = last.get(stem, 1) + 1
                fitted[name] = f"{stem}_{last[stem]}"
            taken.add(self.fold(fitted[name]))
        return fitted


def respelled(network: Network, variables: Spelling, states: Spelling) -> tuple[Network, list[str]]:
    """The network with names that fit, and a remark on each that changed.

    A variable without a label gets its old name as one.
    """
    names = variables.fit_all(network.names)
    remarks = [f"{old} is written as {new}." for old, new in names.items() if old != new]
    changed = []
    for v in network.variables:
        own = states.fit_all(v.states)
        if moved := [f"{old} as {new}" for old, new in own.items() if old != new]:
            remarks.append(f"The states of {v.name} are written {listing(moved, len(moved))}.")
        label = v.label or (v.name if names[v.name] != v.name else "")
        parents = tuple(names[parent] for parent in v.parents)
        changed.append(
            replace(v, name=names[v.name], states=tuple(own.values()), parents=parents, label=label)
        )
    return Network(changed), remarks
