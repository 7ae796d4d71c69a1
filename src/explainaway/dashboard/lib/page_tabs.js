import { h } from "explainaway/dom";
import { button } from "explainaway/widgets";

/** Tabs between the pages that share one entry in the header. */
export function pageTabs(page, label, pages) {
  const { view, send } = page.other("workbench");
  const tab = ([name, text]) =>
    button(text, () => send("go", { page: name }), { "aria-current": name === view.page });
  return h("nav.card.tabs", { "aria-label": label }, Object.entries(pages).map(tab));
}
