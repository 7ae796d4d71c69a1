"""Download as notebook: the code runs, and rebuilds the scenario and the dashboard's results."""

import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt

import explainaway as ea
from explainaway.answers.reading import attempt
from explainaway.product import Product
from tests.examples import one_arc, random_joint, random_level, sprinkler
from tests.pages.awkward import AWKWARD, awkward_scenario
from tests.pages.cells import run_cells
from tests.pages.visitor import Visitor

REMEDIES = {
    "update": "updated",
    "revise": "revised",
    "revise_model": "revised_model",
    "add_observation": "added",
    "intervene": "intervened",
}


def download(scenario, focus=0):
    visitor = Visitor(scenario)
    visitor.workbench.focus = focus
    text = visitor.do("exporter", "notebook")
    visitor.workbench.session.close()
    return visitor.workbench, text


def assert_same(found, wanted):
    if isinstance(wanted, ea.ExplainAwayError):
        assert found is None or type(found) is type(wanted)
    elif isinstance(wanted, dict):
        assert found == wanted
    else:
        frames = (pd.DataFrame(own.to_pandas()) for own in (found, wanted))
        pd.testing.assert_frame_equal(*frames, rtol=1e-9, atol=1e-9)
        if isinstance(wanted, ea.Remedy):
            assert found.size == pytest.approx(wanted.size, abs=1e-9)


def rebuilt(scenario, focus=0):
    """The notebook's names, once they have been compared with the workbench that it came from."""
    workbench, text = download(scenario, focus)
    names, _ = run_cells(text)
    assert names["scenario"] == replace(scenario, lesson=None)
    assert (names["workbench"].scenario, names["workbench"].focus) == (names["scenario"], focus)
    if not workbench.level.pred:
        return names
    assert_same(names["predicted"], attempt(lambda: workbench.predicted))
    if workbench.observed.parts:
        assert_same(names["error"], attempt(lambda: workbench.error))
        assert_same(names["weights"], attempt(lambda: workbench.weights))
        for kind, remedy in workbench.remedies.items():
            assert_same(names.get(REMEDIES[kind]), remedy)
    if "run" in names or scenario.page == "trials":
        assert_same(names["run"], attempt(lambda: workbench.run))
    if len(scenario.stages) > 1:
        for found, wanted in zip(names["steps"], workbench.steps, strict=True):
            assert_same(found.error, wanted.error)
    return names


@pytest.mark.parametrize("name", ea.gallery.names())
def test_a_lesson_is_rebuilt_at_its_start_and_its_end(name):
    scenario = ea.gallery.load(name)
    rebuilt(scenario)
    rebuilt(scenario.at_step(len(scenario.lesson.steps)))


@pytest.mark.parametrize("variant", ["sum", "max"])
@pytest.mark.parametrize("focus", range(3))
def test_each_level_of_a_hierarchy(focus, variant):
    scenario = ea.gallery.load("three-levels").with_stage(2, rule="revise")
    rebuilt(replace(scenario, variant=variant), focus)


def test_a_belief_set_halfway_down_a_hierarchy():
    workbench = ea.Workbench(ea.gallery.load("three-levels"))
    workbench.focus = 1
    workbench.belief = {"Animal": [0.9, 0.1]}
    for focus in range(3):
        rebuilt(workbench.scenario, focus)


def test_the_present_settings_are_downloaded():
    visitor = Visitor(one_arc([0.01, 0.99], [[0.9, 0.1], [0.05, 0.95]]))
    visitor.workbench.belief, visitor.workbench.observed = {"H": [1 / 3, 2 / 3]}, {"P": "p0"}
    names, _ = run_cells(visitor.do("exporter", "notebook"))
    assert names["error"].size == pytest.approx(np.log2(3))
    assert names["updated"].value["h0"] == pytest.approx(0.9)


@pytest.mark.parametrize("seed", range(6))
def test_joint_beliefs_and_observations_keep_every_digit(seed):
    random = np.random.default_rng(seed)
    level = random_level(random, zeros=0.2)
    joints = (random_joint(random, own) for own in (level.hyp_states, level.pred_states))
    scenario = ea.Scenario.of(level, *joints).with_stage(0, revisable=())
    rebuilt(replace(scenario, variant=["sum", "max"][seed % 2]))


def test_what_is_seen_and_done_is_kept():
    level = sprinkler().seeing({"Rain": "no"}).doing({"Sprinkler": "yes"})
    names = rebuilt(ea.Scenario.of(level, observed={"Wet": "yes"}))
    assert names["predicted"]["yes"] == pytest.approx(0.9)


def test_an_undefined_result_does_not_stop_the_notebook():
    names = rebuilt(ea.Scenario.of(one_arc([1, 0], [[1, 0], [0, 1]]), observed={"P": "p1"}))
    assert isinstance(names["updated"], ea.Impossible)
    assert names["revised"].value["h1"] == 1


def test_unfinished_work_is_rebuilt():
    rebuilt(ea.Scenario.blank())
    rebuilt(ea.Scenario.of(sprinkler()).with_stage(0, observed=Product()))


def test_too_many_numbers_are_refused_with_a_way_out():
    level = one_arc(np.full(500, 1 / 500), np.full((500, 500), 1 / 500))
    reply = Visitor(ea.Scenario.of(level)).send("exporter", "notebook")
    assert not reply["ok"]
    assert "ea.load" in reply["notice"]["text"]


@pytest.mark.parametrize("text", AWKWARD.values(), ids=AWKWARD)
def test_names_stay_text_in_the_code(text):
    names = rebuilt(awkward_scenario(text))
    assert names["predicted"][text] == pytest.approx(0.45)
    hyp = names["network"][f"H {text}"]
    assert hyp.label == hyp.description == names["scenario"].notes == text
    rebuilt(replace(awkward_scenario(text, has_trials=False), variant="max"))


@pytest.mark.parametrize("text", AWKWARD.values(), ids=AWKWARD)
def test_names_stay_text_in_the_prose(text):
    def rendered(own):
        cells = json.loads(download(awkward_scenario(own))[1])["cells"]
        prose = "\n\n".join("".join(c["source"]) for c in cells if c["cell_type"] == "markdown")
        assert "$" not in prose
        return BeautifulSoup(MarkdownIt().render(prose), "html.parser")

    def tags(page):
        return [tag.name for tag in page.find_all() if tag.name != "code"]

    page = rendered(text)
    assert tags(page) == tags(rendered("plain"))
    assert page.h1.text == repr(text)
