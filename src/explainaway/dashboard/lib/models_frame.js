// What the pages of Models have in common.

import { h } from "explainaway/dom";
import { hintStrip } from "explainaway/level_choice";
import { pageTabs } from "explainaway/page_tabs";

const PAGES = {
  models: "One observation",
  trials: "Over trials",
  rate: "One rate",
  graphs: "Graphs from the trials",
};

export function modelsFrame(page, inputs, middle, settings) {
  const { view } = page.other("workbench");
  return h(
    "main.models-page",
    {},
    h("div.inputs", {}, inputs.map(page.part)),
    h(
      "div.middle",
      {},
      pageTabs(page, "Ways to compare", PAGES),
      hintStrip(page, { offersModels: view.page !== "trials" }),
      middle,
    ),
    h("div.results", {}, settings.map(page.part)),
  );
}
