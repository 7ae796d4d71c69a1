"""Tables of results, in the one shape that lib/sheet.js draws as bars."""

from collections.abc import Iterable, Sequence
from typing import Any

from explainaway.components.part import Json
from explainaway.distribution import Distribution
from explainaway.product import Product

MOST_ROWS = 60


def column(label: str, tone: str = "", kind: str = "bar", digits: int = 3) -> Json:
    """`kind` is "bar", "signed", "number", "text" or "formula"; `tone` names a theme colour."""
    return {"label": label, "tone": tone, "kind": kind, "digits": digits}


def row(label: str, values: Iterable[Any], group: str = "") -> Json:
    return {"label": label, "values": list(values), "group": group}


def section(heading: str, rows: Sequence[Json], total: int = 0) -> Json:
    """Some rows, out of `total` that there are."""
    shown = rows[:MOST_ROWS]
    return {"heading": heading, "rows": shown, "hidden": max(total, len(rows)) - len(shown)}


def sheet(title: str, columns: Sequence[Json], *sections: Json, paired: bool = False) -> Json:
    """With `paired`, the first two columns' bars are drawn one above the other."""
    return {"title": title, "columns": columns, "sections": sections, "paired": paired}


def marginal_rows(
    names: Iterable[str], sources: Sequence[Distribution | Product | None]
) -> list[Json]:
    """A row for every state of every variable, with a value from each source that there is."""
    rows = []
    for name in names:
        marginals = [None if source is None else source.marginal(name) for source in sources]
        states = next(own for own in marginals if own is not None).states[name]
        columns = [
            [None] * len(states) if own is None else own.values.tolist() for own in marginals
        ]
        rows += [row(state, values, name) for state, *values in zip(states, *columns, strict=True)]
    return rows


def joint_rows(sources: Sequence[Distribution | None]) -> list[Json]:
    """A row for every joint outcome of the first source, which the others share."""
    first = next(source for source in sources if source is not None)
    return [
        row(
            ", ".join(outcome),
            [None if own is None else own.values.flat[at].item() for own in sources],
        )
        for at, (outcome, _) in enumerate(first.items())
    ]
