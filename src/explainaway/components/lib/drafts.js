// Dialogs of text that is sent as it is typed, so that a reload loses none of it.

import { h } from "explainaway/dom";
import { uniqueId } from "explainaway/link";
import { button, dialog } from "explainaway/widgets";

/** All the typing in one draft is one step to undo. */
export function startDraft(part, texts) {
  part.set({ draft: { ...texts, gesture: uniqueId() } });
}

/** `fields` has [label, tag, props] for each argument of the command that can be typed. */
export function draftDialog(part, title, command, fields) {
  const { draft } = part.local;
  const entry = ([key, [label, tag, props]]) => {
    const oninput = ({ target }) => {
      draft[key] = target.value;
      part.send(command, { ...draft }, draft.gesture);
    };
    return h("label.stacked", {}, label, h(tag, { ...props, value: draft[key], oninput }));
  };
  const done = button("Done", (event) => event.target.closest("dialog").close(), {
    class: "primary",
  });
  return dialog(title, () => part.set({ draft: null }), Object.entries(fields).map(entry), done);
}
