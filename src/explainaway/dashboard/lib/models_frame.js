// What the pages of Models have in common.

import { h } from "explainaway/dom";
import { hintStrip } from "explainaway/level_choice";
import { button } from "explainaway/widgets";

const PAGES = {
  models: "One observation",
  trials: "Over trials",
  rate: "One rate",
  graphs: "Graphs from the trials",
};

export function modelsFrame(page, inputs, middle, settings) {
  const { view, send } = page.other("workbench");
  const tab = ([name, label]) =>
    button(label, () => send("go", { page: name }), { "aria-current": name === view.page });
  return h(
    "main.models-page",
    {},
    h("div.inputs", {}, inputs.map(page.part)),
    h(
      "div.middle",
      {},
      h("nav.card.tabs", { "aria-label": "Ways to compare" }, Object.entries(PAGES).map(tab)),
      hintStrip(page, { offersModels: view.page !== "trials" }),
      middle,
    ),
    h("div.results", {}, settings.map(page.part)),
  );
}
