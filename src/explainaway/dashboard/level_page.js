import { h } from "explainaway/dom";
import { hintStrip } from "explainaway/level_choice";
import { button, iconButton } from "explainaway/widgets";

const TABS = {
  remedies: "Ways to explain it away",
  convergence: "Updating against revision",
  sweeps: "Sweep",
  table: "States and table",
};

export default function levelPage(page) {
  const { view, local, part, send } = page;
  const show = (tab) => () => {
    page.set({ isFolded: false });
    send("show_tab", { tab });
  };
  const fold = () => page.set({ isFolded: !local.isFolded });
  return h(
    "main.level-page",
    {},
    h("div.inputs", {}, part("belief"), part("observed"), part("notes")),
    h(
      "div.middle",
      {},
      hintStrip(page),
      part("canvas"),
      h(
        "div.card.drawer",
        {
          class: local.isFolded ? "folded" : ["convergence", "sweeps"].includes(view.tab) && "tall",
        },
        h(
          "nav",
          { "aria-label": "Panels" },
          Object.entries(TABS).map(([tab, label]) =>
            button(label, show(tab), { "aria-current": tab === view.tab }),
          ),
          iconButton(
            local.isFolded ? "up" : "down",
            local.isFolded ? "Show the panel" : "Give the room to the network",
            fold,
          ),
        ),
        part(view.tab),
      ),
      part("arithmetic"),
    ),
    h("div.results", {}, part("error"), part("beliefs"), part("weights")),
  );
}
