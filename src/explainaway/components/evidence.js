import { h } from "explainaway/dom";
import { sheetTable } from "explainaway/sheet";
import { heading, reason } from "explainaway/widgets";

export default function evidence({ view }) {
  return h(
    "section.card.evidence",
    { "data-testid": "evidence" },
    heading("Evidence", "accuracy − complexity, in bits; Bayes factors are against the best"),
    h("div.body", {}, view.sheet ? sheetTable(view.sheet) : reason(view.reason)),
  );
}
