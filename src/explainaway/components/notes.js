import { h } from "explainaway/dom";
import { heading } from "explainaway/widgets";

export default function notes({ view }) {
  return h(
    "section.card.notes",
    { hidden: !view.html, "data-testid": "notes" },
    heading("Notes"),
    h("div.body", { sanitisedHtml: view.html, tabindex: 0 }),
  );
}
