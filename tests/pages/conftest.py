import logging

import pytest


@pytest.fixture(autouse=True)
def no_hidden_faults():
    """A page survives a fault by logging it. In tests that is a failure."""

    class Failing(logging.Handler):
        def emit(self, record):
            raise record.exc_info[1]

    handler = Failing(logging.ERROR)
    logging.getLogger("explainaway").addHandler(handler)
    yield
    logging.getLogger("explainaway").removeHandler(handler)
