from dataclasses import replace

import numpy as np
import pyagrum
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pgmpy import readwrite
from pytest import approx

import explainaway as ea
from explainaway.formats.saving import WRITERS, network_text
from tests.examples import classic, random_level, randoms, read_text, sprinkler

AWKWARD = ["a b", "a_b", "A_b", "<b>x</b>", '"q"', "=1+1", "雨", "🌧", "node", "table", "1", "0.5"]
AWKWARD += [" pad ", "a,b", "(0,5]", "50%", "a//b", "a\\", "é", "x;", "a\nb", "&amp;", "decision"]
names = st.one_of(st.sampled_from(AWKWARD), st.text(min_size=1, max_size=6).filter(str.strip))


@pytest.mark.parametrize("suffix", WRITERS)
@given(random=randoms, spelt=st.lists(names, min_size=10, max_size=10, unique=True))
def test_round_trip_keeps_every_bit_and_tells_of_every_new_name(suffix, random, spelt):
    plain = random_level(random, zeros=0.2).network
    name_of = dict(zip(plain.order, spelt, strict=False))
    network = ea.Network(
        ea.Variable(
            name_of[v.name],
            spelt[-len(v.states) :],
            map(name_of.get, v.parents),
            v.table,
            description=spelt[0],
        )
        for v in map(plain.__getitem__, plain.order)
    )
    text, remarks = network_text(network, suffix)
    said, back = " ".join(remarks), read_text(text, suffix).network
    order = network.order if suffix == ".xdsl" else network.names
    new_name = dict(zip(order, back.names, strict=True))
    for old in network.variables:
        new = back[new_name[old.name]]
        assert np.array_equal(new.table, old.table)
        assert new.parents == tuple(new_name[parent] for parent in old.parents)
        assert new.name == old.name or f"{old.name} is written as {new.name}" in said
        for before, after in zip(old.states, new.states, strict=True):
            assert before == after or f"{before} as {after}" in said


def drawn_sprinkler():
    return ea.Network(
        replace(
            v,
            position=(100.0 + 10 * at, 50.0 + at**2 * 40),
            label=f"{v.name}?",
            description="One\n& two",
        )
        for at, v in enumerate(sprinkler().network.variables)
    )


@pytest.mark.parametrize("suffix", [".xmlbif", ".xdsl", ".net.gz", ".bif"])
def test_positions_labels_and_descriptions_are_kept(suffix, tmp_path):
    network, path = drawn_sprinkler(), tmp_path / f"drawn{suffix}"
    if suffix == ".bif":
        with pytest.warns(UserWarning, match="Labels and descriptions were left out"):
            ea.write_network(network, path)
    else:
        assert ea.write_network(network, path) == []
        assert set(ea.read_network(path).variables) == set(network.variables)
    assert {v.name: v.position for v in ea.read_network(path).variables} == {
        v.name: v.position for v in network.variables
    }


def exported(name, suffix, folder):
    network = drawn_sprinkler() if name == "sprinkler" else classic(name).level.network
    text, _ = network_text(network, suffix)
    (path := folder / f"written{suffix}").write_text(text, encoding="utf-8")
    return ea.read_network(path), str(path)


@pytest.mark.parametrize("name", ["sprinkler", "child"])
@pytest.mark.parametrize("suffix", WRITERS)
def test_pgmpy_reads_the_same_tables(name, suffix, tmp_path):
    network, path = exported(name, suffix, tmp_path)
    theirs = ea.Network.from_pgmpy(getattr(readwrite, f"{WRITERS[suffix]}Reader")(path).get_model())
    for variable in network.variables:
        assert theirs[variable.name].parents == variable.parents
        assert theirs[variable.name].table == approx(variable.table, abs=1e-15)


@pytest.mark.parametrize("name", ["sprinkler", "alarm"])
@pytest.mark.parametrize("suffix", [".bif", ".bifxml", ".net"])
def test_pyagrum_reads_the_same_tables(name, suffix, tmp_path):
    network, path = exported(name, suffix, tmp_path)
    theirs = pyagrum.loadBN(path)
    for v in network.variables:
        table = theirs.cpt(v.name).reorganize([v.name, *reversed(v.parents)]).toarray()
        assert table == approx(v.table, abs=1e-7)


def test_a_failed_write_leaves_the_old_file(tmp_path):
    (path := tmp_path / "old.dne").write_text("kept")
    with pytest.raises(ea.BadFile, match=r"not as \.dne"):
        ea.write_network(sprinkler().network, path)
    assert path.read_text() == "kept"
