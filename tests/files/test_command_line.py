import json
import socket
import subprocess
import sys

from pytest import approx

import explainaway as ea
from explainaway.cli import main
from tests.examples import DATA


def test_solve_prints_an_answer_key(capsys):
    assert main(["solve", "disease-test"]) == 0
    report = capsys.readouterr().out
    assert "Error: 2.572 bits" in report
    assert "Disease = yes  0.123289" in report
    assert "Ignore the prior: hold Disease = yes." in report


def test_solve_as_json_has_every_problem_on_every_level(capsys):
    assert main(["solve", "--json", "three-levels"]) == 0
    levels, scenario = (
        json.loads(capsys.readouterr().out)["levels"],
        ea.gallery.load("three-levels"),
    )
    sweep = scenario.hierarchy.sweep(scenario.observed, scenario.belief)
    assert [own["sum"]["error"]["size"] for own in levels] == approx([s.error.size for s in sweep])
    remedies = {"update", "revise", "revise_model", "add_observation", "intervene"}
    assert all(remedies < set(level[variant]) for level in levels for variant in ("sum", "max"))


def test_convert_through_every_format(tmp_path, capsys):
    source = DATA / "small/two_parents.xdsl"
    for suffix in (".net", ".json", ".XMLBIF", ".bif.gz", ".xdsl"):
        assert main(["convert", str(source), str(source := tmp_path / f"next{suffix}")]) == 0
    assert ea.read_network(source).marginals()["Loss"]["yes"] == approx(0.364)
    assert "holds no roles" in capsys.readouterr().err


def test_trouble_gets_one_line(tmp_path, capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert main(["serve", "--no-browser", "--port", str(taken.getsockname()[1])]) == 1
    assert main(["solve", str(tmp_path / "absent.bif")]) == 1
    first, second = capsys.readouterr().err.splitlines()
    assert "Cannot listen on 127.0.0.1" in first
    assert "absent.bif: No such file" in second


def test_the_library_imports_no_heavy_package():
    code = "import sys, explainaway.cli; print({'panel', 'pgmpy', 'pandas'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
