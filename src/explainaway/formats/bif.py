"""The Bayesian Interchange Format, as bnlearn and JavaBayes write it.

Commas and bars only separate. A row is matched by its parents' states, and `default` fills the rows
that are not listed. In a flat `table` the variable's own state changes slowest.
"""

import math
import re
from functools import cache, partial
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from lark import Lark, Token, Transformer

from explainaway.arrays import Floats
from explainaway.distribution import in_words, outcome_at
from explainaway.errors import BadFile, listing
from explainaway.formats.contents import (
    Contents,
    Node,
    States,
    build,
    by_name,
    define,
    require_count,
    unsupported,
)
from explainaway.formats.text import numbers, parse, take_properties, without_title
from explainaway.formats.writing import Spelling, respelled, written
from explainaway.network import Network

_GRAMMAR = r"""
start: (network | variable | probability)*
network: "network"i NAME~0..20 "{" PROPERTY* "}"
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
_WORDS = ("network", "variable", "probability", "property", "type", "discrete", "table", "default")
# Quotes would allow any name, but few other tools read them.
_NAMES = Spelling(r"[^A-Za-z0-9_.-]", "[A-Za-z0-9_]", _WORDS)
_STATES = Spelling(r"[^A-Za-z0-9_.<>=+/-]|/(?=/)", reserved=_WORDS)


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
        return np.concatenate([numbers(run, run.line) for run in runs]), runs[0].line

    def row(self, items: list[Any]) -> _Entry:
        return _Entry("row", [_unquoted(label) for label in items[:-1]], *items[-1])

    def table(self, items: list[Any]) -> _Entry:
        return _Entry("table", [], *items[0])

    def default(self, items: list[Any]) -> _Entry:
        return _Entry("default", [], *items[0])


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr", transformer=_Collect())


def read(text: str) -> Contents:
    text = without_title(text, r"/[/*]|(?:network|variable|probability)\b[^{\n]*+\s*+\{")
    blocks: list[_Block] = parse(_parser(), text, _MEANINGS, lambda own: own.type == "VARIABLE")
    nodes = by_name(_node(block) for block in blocks if block.keyword == "variable")
    for block in (own for own in blocks if own.keyword == "probability"):
        if any(re.match(r"(?i)function\b", own) for own in _properties(block)):
            raise unsupported(block.line, block.names[0], "given by a function such as noisy-max")
        define(nodes, block.names, partial(_table, block), block.line)
    return Contents(build(nodes))


def _properties(block: _Block) -> list[str]:
    found = (own[len("property") :] for own in block.content if isinstance(own, Token))
    return [own.removesuffix(";").replace('"', "").strip() for own in found]


def _node(block: _Block) -> Node:
    node = Node(block.names[0], block.line, _states(block))
    take_properties(node, _properties(block))
    return node


def _states(block: _Block) -> list[str]:
    where = f"Line {block.line}: {block.names[0]}"
    kinds = [item for item in block.content if isinstance(item, _Kind)]
    if len(kinds) != 1:
        raise BadFile(f"{where} needs exactly one 'type discrete' line.")
    word, declared, states = kinds[0]
    if word.lower() != "discrete":
        raise unsupported(block.line, block.names[0], f"a {word} variable")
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
        require_count(entry.values, wanted, entry.line, f"the {entry.kind} of {name}")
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


def write(network: Network) -> tuple[str, list[str]]:
    has_text = any(v.label or v.description for v in network.variables)
    network, remarks = respelled(network, _NAMES, _STATES)
    lines = ["network unknown {", "}"]
    for v in network.variables:
        lines.append(f"variable {v.name} {{")
        lines.append(f"  type discrete [ {len(v.states)} ] {{ {', '.join(v.states)} }};")
        if v.position:
            lines.append("  property position = ({:.0f}, {:.0f});".format(*v.position))
        lines.append("}")
    for v in network.variables:
        lines.append(
            f"probability ( {' | '.join(filter(None, [v.name, ', '.join(v.parents)]))} ) {{"
        )
        rows = product(*network.states(v.parents).values())
        for states, row in zip(rows, v.table.reshape(-1, len(v.states)), strict=True):
            label = f"({', '.join(states)})" if states else "table"
            lines.append(f"  {label} {written(row, ', ')};")
        lines.append("}")
    return "\n".join(lines) + "\n", remarks + ["Labels and descriptions were left out."] * has_text
