"""The Bayesian Interchange Format, as bnlearn and JavaBayes write it.

Commas and bars only separate. A row is matched by its parents' states, and `default` fills the rows
that are not listed. In a flat `table` the variable's own state changes slowest.
"""

import math
import re
from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from lark import Lark, Token, Transformer

from explainaway.arrays import Floats
from explainaway.distribution import in_words, outcome_at
from explainaway.effort import MAX_AXES
from explainaway.errors import BadFile, TooLarge, listing
from explainaway.files import require_network_size
from explainaway.formats.text import numbers, parse
from explainaway.network import Network
from explainaway.variable import Variable

_GRAMMAR = r"""
start: (network | variable | probability)*
network: "network"i NAME* "{" PROPERTY* "}"
variable: "variable"i NAME "{" (PROPERTY | kind)* "}"
kind: "type"i NAME "[" COUNT "]" "{" STATE* "}" ";"?
    | "type"i NAME ";"
probability: "probability"i "(" PLAIN+ ")" "{" (PROPERTY | row | table | default)* "}"
row: "(" PLAIN* ")" values
table: "table"i values
default: "default"i values
values: NUMBERS+ ";"

PROPERTY.2: /property\b(?:"[^"\n]*"|[^;}])*+;?/i
NAME: /"[^"\n]*"|(?:[^\s,|;{}()\[\]"\/]|\/(?![\/*]))++/
PLAIN: /"[^"\n]*"|(?:[^\s,|;{}()"\/]|\/(?![\/*]))++/
STATE: /"[^"\n]*"|(?:[^\s,|;{}"\/]|\/(?![\/*]))++/
NUMBERS: /[-+.\d][-+.\deE,\s]*/
COUNT: /[0-9]{1,9}/
%ignore /[\s,|]+/
%ignore /\/\/[^\n]*/
%ignore /\/\*[\s\S]*?\*\//
"""
_MEANINGS = {
    "NAME": "a name",
    "PLAIN": "a name",
    "STATE": "a state",
    "NUMBERS": "a number",
    "COUNT": "the number of states",
    "PROPERTY": "'property'",
}

States = Mapping[str, list[str]]


class _Kind(NamedTuple):
    word: Token
    declared: int
    states: list[str]


class _Entry(NamedTuple):
    kind: str
    labels: list[str]
    values: Floats
    line: int | None


class _Block(NamedTuple):
    keyword: str
    names: list[str]
    content: list[Any]
    line: int | None


def _unquoted(token: Token) -> str:
    return token[1:-1] if token.startswith('"') else str(token)


class _Collect(Transformer[Token, list[_Block]]):
    def start(self, blocks: list[_Block | None]) -> list[_Block]:
        return [block for block in blocks if block]

    def network(self, _: list[Token]) -> None:
        return None

    def variable(self, items: list[Any]) -> _Block:
        return _Block("variable", [_unquoted(items[0])], items[1:], items[0].line)

    def kind(self, items: list[Token]) -> _Kind:
        word, *rest = items
        return _Kind(word, int(rest[0]) if rest else 0, [_unquoted(state) for state in rest[1:]])

    def probability(self, items: list[Any]) -> _Block:
        names = [_unquoted(item) for item in items if getattr(item, "type", None) == "PLAIN"]
        return _Block("probability", names, items[len(names) :], items[0].line)

    def values(self, runs: list[Token]) -> tuple[Floats, int | None]:
        return np.concatenate([numbers(run) for run in runs]), runs[0].line

    def row(self, items: list[Any]) -> _Entry:
        return _Entry("row", [_unquoted(label) for label in items[:-1]], *items[-1])

    def table(self, items: list[Any]) -> _Entry:
        return _Entry("table", [], *items[0])

    def default(self, items: list[Any]) -> _Entry:
        return _Entry("default", [], *items[0])


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr", transformer=_Collect())


def read(text: str) -> Network:
    blocks: dict[str, dict[str, _Block]] = {"variable": {}, "probability": {}}
    for block in parse(_parser(), _from_first_block(text), _MEANINGS):
        name = block.names[0]
        if blocks[block.keyword].setdefault(name, block) is not block:
            raise BadFile(f"Line {block.line}: {name} has a second {block.keyword} block.")
    states = {name: _states(block) for name, block in blocks["variable"].items()}
    if not states:
        raise BadFile("There are no variables in it.")
    tables = blocks["probability"]
    for block in tables.values():
        if unknown := [name for name in block.names if name not in states]:
            raise BadFile(f"Line {block.line}: the variable {unknown[0]} is not declared.")
        properties = (item for item in block.content if isinstance(item, Token))
        if any(re.match(r'(?i)property\s+"?function\b', text) for text in properties):
            raise BadFile(
                f"Line {block.line}: {block.names[0]} is defined by a function, such as "
                "noisy-max, and only full tables can be read."
            )
        if len(block.names) > MAX_AXES:
            raise TooLarge(f"{block.names[0]} has more than the limit of {MAX_AXES - 1} parents.")
    if missing := [name for name in states if name not in tables]:
        raise BadFile(f"There is no probability block for {listing(missing)}.")
    entries = sum(math.prod(len(states[name]) for name in b.names) for b in tables.values())
    require_network_size(len(states), entries)
    return Network(
        Variable(name, own, tables[name].names[1:], _table(tables[name], states))
        for name, own in states.items()
    )


def _from_first_block(text: str) -> str:
    """Blank out a title above the network block, keeping the line numbers."""
    first = re.search(r"(?im)^[ \t]*(?:/\*|(?:network|variable|probability)\b[^{\n]*+\s*+\{)", text)
    return "\n" * text.count("\n", 0, first.start()) + text[first.start() :] if first else text


def _states(block: _Block) -> list[str]:
    where = f"Line {block.line}: {block.names[0]}"
    kinds = [item for item in block.content if isinstance(item, _Kind)]
    if len(kinds) != 1:
        raise BadFile(f"{where} needs exactly one 'type discrete' line.")
    word, declared, states = kinds[0]
    if word.lower() != "discrete":
        raise BadFile(f"{where} is {word}, and only discrete variables can be read.")
    if declared != len(states) or not states:
        raise BadFile(
            f"{where} declares {declared} states but lists {len(states)}. "
            "A state with a space or a comma in it needs double quotes."
        )
    return states


def _table(block: _Block, states: States) -> Floats:
    name, *parent_names = block.names
    parents = {parent: states[parent] for parent in parent_names}
    own = len(states[name])
    shape = tuple(len(states[parent]) for parent in parent_names)
    places = [{state: at for at, state in enumerate(states[parent])} for parent in parent_names]
    table, default = np.full((*shape, own), np.nan), None
    for entry in block.content:
        if not isinstance(entry, _Entry):
            continue
        where = f"Line {entry.line}: the {entry.kind} of {name}"
        wanted = table.size if entry.kind == "table" else own
        if len(entry.values) != wanted:
            raise BadFile(
                f"{where} needs {wanted} numbers but has {len(entry.values)}. "
                "Commas separate numbers, so write decimals with a point."
            )
        if entry.kind == "default":
            repeated, default = default is not None, entry.values
        elif entry.kind == "table":
            repeated = not np.isnan(table).all()
            table[...] = np.moveaxis(entry.values.reshape(own, *shape), 0, -1)
        else:
            row = _row(entry.labels, parent_names, places, where)
            repeated = not math.isnan(table[row][0])
            table[row] = entry.values
        if repeated:
            raise BadFile(f"{where} repeats numbers that were already given.")
    unset = np.isnan(table[..., 0])
    if unset.any():
        if default is None:
            when = f" when {in_words(outcome_at(parents, int(unset.argmax())))}" if parents else ""
            raise BadFile(f"Line {block.line}: {name} has no probabilities{when}.")
        table[unset] = default
    return table


def _row(
    labels: list[str], parents: list[str], places: list[dict[str, int]], where: str
) -> tuple[int, ...]:
    if len(labels) != len(parents):
        raise BadFile(f"{where} needs one state for each parent ({listing(parents)}).")
    for label, parent, known in zip(labels, parents, places, strict=True):
        if label not in known:
            raise BadFile(f"{where} names {label!r}, but {parent} has the states {listing(known)}.")
    return tuple(known[label] for label, known in zip(labels, places, strict=True))
