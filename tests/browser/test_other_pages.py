import pytest
from playwright.sync_api import expect

import explainaway as ea
from tests.browser.driving import free_port, running
from tests.examples import ROOT


def test_hierarchy(visit):
    tab, scenario = visit("three-levels"), ea.gallery.load("three-levels")
    tab.click("Hierarchy")
    sizes = tab.page.locator("[data-level] output b")
    sweep = scenario.hierarchy.sweep(scenario.observed)
    first = [f"{step.error.size:.3f}" for step in sweep]
    expect(sizes).to_have_text(first)
    tab.click(*["Step"] * 4)
    expect(sizes).to_have_text(["–", "–", first[2]])
    tab.click("Play")
    second = scenario.hierarchy.sweep(scenario.observed, sweep[0].updated)
    expect(tab.labelled("Type the value of Place = garden")).to_have_value(
        f"{sweep[0].updated['garden']:.3f}"
    )
    tab.click("Pause", "Add a level below")
    expect(sizes).to_have_count(4)
    tab.click("Remove Level 4", "Reset", "Open Object")
    tab.shows(sweep[1].error.size)
    assert second[2].error.size < sweep[2].error.size


def test_cost(visit):
    tab = visit("greeting")
    tab.click("Cost")
    expect(tab.page.locator("[data-parameter=pred] dd")).to_have_text("|Pred| = 3")
    expect(tab.cell("cost", "Error", "Its value here")).to_have_text("27")
    expect(tab.cell("cost", "Error", "Counted work")).to_have_text("12")
    tab.labelled("Parameter to sweep").select_option(label="Size of the error, in bits")
    expect(tab.labelled("Counted work against Size of the error, in bits")).to_be_visible()
    tab.click("Sampling fails")
    expect(tab.cell("approximation", "Meteorite = yes", "Exact")).to_have_text("0.900")
    expect(tab.cell("approximation", "Meteorite = yes", "Sampling")).to_have_text("0.000")


def test_a_classic_network_opens_and_is_exported(visit, tmp_path):
    tab = visit()
    tab.click("Open", "asia")
    expect(tab.node("dysp")).to_contain_text("yes: 0.4360")
    tab.click("Export")
    (path := tmp_path / "asia.xdsl").write_bytes(tab.download("Network for other tools as XDSL"))
    expect(tab.page.get_by_role("dialog")).to_contain_text("holds no roles")
    assert ea.read_network(path).marginals()["dysp"]["yes"] == pytest.approx(0.4359706)


def test_panel_serves_the_dashboard_and_each_component_alone(visit):
    port, apps = free_port(), sorted((ROOT / "components").glob("*.py"))
    options = "--address", "127.0.0.1", "--port", port
    with running(port, "panel", "serve", ROOT / "dashboard/app.py", *apps, *options) as address:
        visit(f"{address}app").shows(2.572)
        for app in apps:
            tab = visit(address + app.stem)
            expect(tab.page.locator(".surface .card").first).to_be_visible()
            expect(tab.page.get_by_text("fault in explainaway")).to_have_count(0)
            tab.page.close()
        tab = visit(f"{address}sliders_and_error")
        tab.type("Type the value of Disease = yes", "15/17")
        tab.shows(0)
