import { asker } from "explainaway/asking";
import { h } from "explainaway/dom";
import { scrolling, sheetTable } from "explainaway/sheet";
import { heading, reason } from "explainaway/widgets";

export default function evidence(part) {
  const { view } = part;
  return h(
    "section.card.evidence",
    { "data-testid": "evidence" },
    heading("Evidence", "accuracy − complexity, in bits; Bayes factors are against the best"),
    h(
      "div.body",
      scrolling("Evidence"),
      view.sheet ? sheetTable(view.sheet, { ask: asker(part) }) : reason(view.reason),
    ),
  );
}
