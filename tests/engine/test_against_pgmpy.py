import numpy as np
import pytest
from pgmpy.inference import VariableElimination
from pgmpy.readwrite import BIFReader
from pytest import approx

import explainaway as ea
from tests.examples import classic, classic_text, random_rows


@pytest.mark.parametrize("name", ["asia", "sachs", "alarm", "insurance", "hepar2"])
def test_classic_network(name):
    model = BIFReader(string=classic_text(name)).get_model()
    for cpd in model.get_cpds():
        cpd.normalize()
    level = classic(name).level
    network, theirs = level.network, VariableElimination(model)

    given = {own: network[own].states[0] for own in level.pred[:2]}
    for own, marginal in network.marginals(given=given).items():
        if own not in given:
            wanted = theirs.query([own], given, show_progress=False)
            assert wanted.state_names[own] == list(network[own].states)
            assert marginal.values == approx(wanted.values, abs=1e-9)

    random = np.random.default_rng(0)
    belief = {own: random_rows(random, network[own].table.shape) for own in level.hyp}
    for own, values in belief.items():
        model.get_cpds(own).values = values
    wanted = VariableElimination(model).query(list(level.pred), show_progress=False)
    assert level.sum.predict(belief).marginal(*wanted.variables).values == approx(wanted.values)


def test_a_network_survives_the_trip_through_pgmpy():
    network = classic("alarm").level.network
    model = network.to_pgmpy()
    assert model.check_model()
    assert ea.Network.from_pgmpy(model) == network
