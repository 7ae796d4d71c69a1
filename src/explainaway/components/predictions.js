import { asker } from "explainaway/asking";
import { h } from "explainaway/dom";
import { scrolling, sheetTable } from "explainaway/sheet";
import { heading, reason } from "explainaway/widgets";

export default function predictions(part) {
  const { view } = part;
  return h(
    "section.card.predictions",
    { "data-testid": "predictions" },
    heading(
      "Predictions for the next trial",
      view.hidden > 0 && `${view.hidden} lighter not shown`,
    ),
    h(
      "div.body",
      scrolling("Predictions"),
      view.sheet ? sheetTable(view.sheet, { ask: asker(part) }) : reason(view.reason),
    ),
  );
}
