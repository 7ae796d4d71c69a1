import { fillingChart, ticksTo } from "explainaway/chart";
import { h } from "explainaway/dom";
import { chartByCount } from "explainaway/growth";
import { observationCount } from "explainaway/settings";
import { sheetTable } from "explainaway/sheet";
import { heading } from "explainaway/widgets";

export default function rate(part) {
  const { view, fixed } = part;
  const belief = fillingChart(part, "belief", {
    title: "Belief about the rate",
    x: { label: "Rate", ticks: ticksTo(1) },
    y: { label: "Relative belief", ticks: ticksTo(1) },
    series: view.series.map((own) => ({
      ...own,
      points: own.belief.map((height, at) => [fixed.rates[at], height]),
    })),
  });
  const next = view.series.map((own) => ({ ...own, values: own.next }));
  return h(
    "section.card.rate",
    { "data-testid": "rate" },
    heading(`How often ${view.outcome}?`, "a prediction is a Beta prior, worth its strength"),
    observationCount(part),
    h(
      "div.body",
      {},
      sheetTable(view.sheet),
      h(
        "div.pair",
        {},
        belief,
        chartByCount(part, "Probability next time, as n grows", "Next time", next),
      ),
    ),
  );
}
