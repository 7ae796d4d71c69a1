import { h } from "explainaway/dom";
import { pageTabs } from "explainaway/page_tabs";
import { button } from "explainaway/widgets";

export const SIGNALS = { sound: "Sound", video: "Video", text: "Text", brain: "Brain" };

export default function codingPage(page) {
  const { signal, controls, results, hasNotes } = page.view;
  const invitation = button(
    `Open the lesson on ${signal === "brain" ? "the brain" : signal}`,
    () => page.send("open_lesson"),
    { class: "invitation" },
  );
  return h(
    "main.coding-page",
    {},
    h(
      "div.inputs",
      {},
      pageTabs(page, "Signals", SIGNALS),
      page.part(controls),
      hasNotes ? page.part("notes") : invitation,
    ),
    h("div.studies", { class: signal }, results.map(page.part)),
  );
}
