import { h } from "explainaway/dom";
import { levelChoice } from "explainaway/level_choice";

export default function costPage(page) {
  const { part } = page;
  return h(
    "main.cost-page",
    {},
    h("div", {}, levelChoice(page), part("cost"), part("approximation")),
    h("div", {}, part("sweep")),
  );
}
