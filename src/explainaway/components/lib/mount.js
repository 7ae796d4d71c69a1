// Holds the views that Python sent, and draws each with its part's script.

import { h, lazy, patch } from "explainaway/dom";
import { connect } from "explainaway/link";
import { iconButton } from "explainaway/widgets";

const HINT_MS = 9000;

export function mount({ model }, scripts) {
  const element = document.createElement("div");
  element.className = "surface";
  const parts = new Map();
  let root = null;
  let notice = null;
  let lost = false;
  let drawn = [];
  let isScheduled = false;

  const link = connect(model, (news, asked) => {
    root = news.root;
    for (const [key, view] of Object.entries(news.views)) Object.assign(touch(key), { view });
    for (const [key, fixed] of Object.entries(news.fixed)) Object.assign(touch(key), { fixed });
    if (asked?.command) {
      touch(asked.part); // a refused value must spring back even though the view is unchanged
      if (news.notice) notify(news.notice.text, news.notice.is_refusal);
      else if (notice?.isRefusal) notice = null;
    }
    redraw();
  });

  for (const [event, isLost] of [
    ["connection_lost", true],
    ["client_reconnected", false],
  ]) {
    model.document?.on_event(event, () => {
      lost = isLost;
      redraw();
    });
  }

  /** What a part's script is given: its views, its own local state, and ways to act. */
  function touch(key) {
    if (!parts.has(key)) {
      parts.set(key, {
        version: 0,
        local: {},
        element,
        part: draw,
        notify,
        send: (command, args = {}, slot = null) =>
          link.send({ part: key, command, arguments: args }, slot),
        set(changes) {
          Object.assign(touch(key).local, changes);
          redraw();
        },
      });
    }
    const part = parts.get(key);
    part.version += 1;
    return part;
  }

  function notify(text, isRefusal = true) {
    const own = (notice = { text, isRefusal });
    if (!isRefusal) setTimeout(() => notice === own && dismiss(), HINT_MS);
    redraw();
  }

  function dismiss() {
    notice = null;
    redraw();
  }

  function draw(key) {
    const part = parts.get(key);
    return lazy(key, part.view.nested ? Symbol() : part.version, () =>
      part.view.fault
        ? h("section.card", {}, h("p.reason", {}, part.view.fault))
        : scripts[part.view.script](part),
    );
  }

  function redraw() {
    if (isScheduled) return;
    isScheduled = true;
    queueMicrotask(() => {
      isScheduled = false;
      const messages = h(
        "div.notices",
        {},
        lost && h("p.notice.refusal", { role: "alert" }, "The connection to the server is lost."),
        notice &&
          h(
            "p.notice",
            { role: "alert", class: notice.isRefusal && "refusal", "data-testid": "notice" },
            h("span", {}, notice.text),
            iconButton("close", "Dismiss", dismiss),
          ),
      );
      const nodes = root ? [draw(root), messages] : [];
      patch(element, drawn, nodes);
      drawn = nodes;
    });
  }

  return element;
}
