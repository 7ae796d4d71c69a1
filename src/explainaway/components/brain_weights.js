import { h } from "explainaway/dom";
import { number } from "explainaway/format";
import { sheetTable } from "explainaway/sheet";
import { resultCard } from "explainaway/signals";

const ABOUT =
  "Free energy, in bits, is an upper bound on the surprise at the input. Each bit more halves a model’s odds.";

export default function brainWeights(part) {
  return resultCard(part, "Model weights", "", ({ sheet, estimates, averaged }) => ({
    body: [
      sheetTable(sheet),
      h("p.aside", {}, ABOUT),
      h(
        "p",
        {},
        `They estimate ${estimates.map((own) => number(own)).join(" and ")}. The weighted mean is `,
        h("b", {}, number(averaged)),
        ".",
      ),
    ],
  }));
}
