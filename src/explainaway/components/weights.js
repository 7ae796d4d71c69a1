import { h } from "explainaway/dom";
import { sheetTable } from "explainaway/sheet";
import { button, field, heading, iconButton, reason, slider } from "explainaway/widgets";

const STOPS = [
  0,
  ...[1, 10, 100, 1e3, 1e4, 1e5].flatMap((ten) => [1, 2, 3, 5, 7].map((own) => own * ten)),
  1e6,
];

function count(part) {
  const { n, mostN } = part.view;
  const enter = (text) => {
    const typed = Number(text.replace(/[\s,_'](?=\d{3}(?!\d))/g, ""));
    if (text.trim() && Number.isInteger(typed) && typed >= 0 && typed <= mostN) {
      part.send("set_n", { n: typed });
    } else {
      part.notify(`n is a whole number from 0 to ${mostN.toLocaleString("en")}.`);
      part.set({});
    }
  };
  return h(
    "div.count.weight",
    {},
    h("span", {}, "Observations ", h("i", {}, "n")),
    slider(part, "n", {
      "aria-label": "Number of observations n",
      "aria-valuetext": n,
      min: 0,
      max: STOPS.length - 1,
      step: 1,
      value: STOPS.findLastIndex((stop) => stop <= n),
      move: (at, gesture) => part.send("set_n", { n: STOPS[at], gesture }, gesture),
    }),
    field("Type n", n, enter, { class: "figure" }),
  );
}

export default function weights(part) {
  const { view, send } = part;
  const action = ({ label }) =>
    view.removable.includes(label) &&
    iconButton("close", `Remove ${label}`, () => send("remove", { name: label }));
  return h(
    "section.card.weights",
    { "data-testid": "weights" },
    heading(
      "Model weights",
      view.max && "by SUM",
      button("Keep as a rival", () => send("keep"), {
        class: "small",
        title: "Keep this level and belief to compare with",
      }),
    ),
    count(part),
    h(
      "div.body",
      {},
      reason(view.reason),
      view.sheet.sections[0].rows.length > 0 && sheetTable(view.sheet, { action }),
    ),
  );
}
