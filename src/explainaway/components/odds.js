import { h } from "explainaway/dom";
import { sheetTable } from "explainaway/sheet";
import { heading } from "explainaway/widgets";

export default function odds({ view }) {
  return h(
    "section.card.odds",
    { "data-testid": "odds" },
    heading("Odds as n grows", view.name),
    h("div.body", { tabindex: 0 }, sheetTable(view.sheet)),
  );
}
