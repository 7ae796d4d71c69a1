import { h } from "explainaway/dom";

export default function hierarchyPage({ part }) {
  return h(
    "main.hierarchy-page",
    {},
    h("div.inputs", {}, part("belief"), part("observed")),
    part("hierarchy"),
    part("arithmetic"),
  );
}
