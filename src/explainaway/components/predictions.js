import { h } from "explainaway/dom";
import { sheetTable } from "explainaway/sheet";
import { heading, reason } from "explainaway/widgets";

export default function predictions({ view }) {
  return h(
    "section.card.predictions",
    { "data-testid": "predictions" },
    heading(
      "Predictions for the next trial",
      view.hidden > 0 && `${view.hidden} lighter not shown`,
    ),
    h("div.body", {}, view.sheet ? sheetTable(view.sheet) : reason(view.reason)),
  );
}
