import { h } from "explainaway/dom";
import { button, dialog, heading, reason } from "explainaway/widgets";

const FIELDS = {
  title: ["Title", "input", { required: true, maxlength: 200 }],
  level: ["Name of this level", "input", { required: true, maxlength: 200 }],
  hint: ["What to try", "input", { maxlength: 1000 }],
  notes: ["Notes, in Markdown", "textarea", { rows: 12, maxlength: 100_000 }],
};

/** Closing the dialog in any way keeps what was typed; Undo takes it back. */
function editor(part) {
  const { draft } = part.local;
  const close = () => {
    const { title, level } = part.view.texts;
    part.set({ draft: null });
    part.send("write", {
      ...draft,
      title: draft.title.trim() || title,
      level: draft.level.trim() || level,
    });
  };
  const entry = ([key, [label, tag, props]]) =>
    h(
      "label.stacked",
      {},
      label,
      h(tag, { ...props, value: draft[key], oninput: ({ target }) => (draft[key] = target.value) }),
    );
  const done = button("Done", (event) => event.target.closest("dialog").close(), {
    class: "primary",
  });
  return dialog("Title and notes", close, Object.entries(FIELDS).map(entry), done);
}

export default function notes(part) {
  const { view, local } = part;
  const edit = () => part.set({ draft: { ...view.texts } });
  return h(
    "section.card.notes",
    { "data-testid": "notes" },
    heading(
      "Notes",
      "",
      button("Edit", edit, { class: "small quiet", "aria-label": "Edit the title and notes" }),
    ),
    view.html
      ? h("div.body", { key: "html", sanitisedHtml: view.html, tabindex: 0 })
      : h("div.body", {}, reason("Choose Edit to give this a title and notes.")),
    local.draft && editor(part),
  );
}
