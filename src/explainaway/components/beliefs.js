import { h } from "explainaway/dom";
import { size } from "explainaway/format";
import { sheetTable } from "explainaway/sheet";
import { button, checkbox, heading, reason } from "explainaway/widgets";

const KINDS = [null, "update", "revise"];

export default function beliefs({ view, send }) {
  const left = (kind, at) =>
    h(
      "td",
      {},
      h("b.figure", { "data-testid": `size-${kind ?? "prior"}` }, size(view.sizes[at], view.max)),
      kind &&
        button("Apply", () => send("apply", { kind }), {
          class: "small",
          "aria-label": `Apply the ${kind}d belief`,
          disabled: view.sizes[at] == null,
        }),
    );
  return h(
    "section.card.beliefs",
    { "data-testid": "beliefs" },
    heading(
      "Updating and revision",
      "",
      view.canJoin && checkbox("Joint", view.joint, (joint) => send("show_joint", { joint })),
    ),
    h(
      "div.body",
      {},
      reason(view.reason),
      view.sheet &&
        sheetTable(view.sheet, {
          footer: h("tr", {}, h("th", { scope: "row" }, "Error left"), KINDS.map(left)),
        }),
      view.notes?.map((note) => h("p.aside", {}, note)),
    ),
  );
}
