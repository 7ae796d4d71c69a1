// Controls that several parts share.

import { h } from "explainaway/dom";
import { uniqueId } from "explainaway/link";

const ICONS = {
  close: "M4 4l8 8M12 4l-8 8",
  plus: "M8 3v10M3 8h10",
  minus: "M3 8h10",
  fit: "M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10",
  undo: "M6 3L2.5 6.5 6 10M2.5 6.5H10a3.5 3.5 0 010 7H7",
  redo: "M10 3l3.5 3.5L10 10M13.5 6.5H6a3.5 3.5 0 000 7h3",
  locked: "M3.5 7.5h9v6h-9zM5.5 7.5V5a2.5 2.5 0 015 0v2.5",
  unlocked: "M3.5 7.5h9v6h-9zM5.5 7.5V4a2.5 2.5 0 015 0",
  down: "M4 6l4 4 4-4",
  up: "M4 10l4-4 4 4",
};

export function icon(name) {
  const box = { viewBox: "0 0 16 16", "aria-hidden": true };
  return h("svg.icon", box, h("path", { d: ICONS[name] }));
}

export function button(label, onclick, props = {}) {
  return h("button", { type: "button", onclick, ...props }, label);
}

export function iconButton(name, label, onclick, props = {}) {
  const own = { type: "button", onclick, title: label, "aria-label": label, ...props };
  return h("button.plain", own, icon(name));
}

export function checkbox(label, checked, change, props = {}) {
  const onchange = (event) => change(event.target.checked);
  return h("label.check", {}, h("input", { type: "checkbox", checked, onchange, ...props }), label);
}

/** A row of buttons of which one is pressed. Each choice is [value, label, more props]. */
export function segments(label, choices, chosen, choose) {
  return h(
    "span.segments",
    { role: "group", "aria-label": label },
    choices.map(([value, text, props]) =>
      button(text, () => choose(value), { "aria-pressed": value === chosen, ...props }),
    ),
  );
}

export function select(label, choices, chosen, choose) {
  const at = choices.findIndex(([value]) => value === chosen);
  return h(
    "select",
    { "aria-label": label, value: at, onchange: (e) => choose(choices[e.target.value][0]) },
    choices.map(([, text], place) => h("option", { value: place }, text)),
  );
}

/** Commits on Enter or on leaving, and is not overwritten while someone types in it. */
export function field(label, value, commit, { tag = "input", ...props } = {}) {
  const finish = ({ target }) => {
    if (!target.isBeingTyped) return;
    target.isBeingTyped = false;
    commit(target.value);
  };
  return h(tag, {
    "aria-label": label,
    value,
    autocomplete: "off",
    spellcheck: "false",
    onfocus: ({ target }) => target.select?.(),
    oninput: ({ target }) => (target.isBeingTyped = true),
    onblur: finish,
    onkeydown(event) {
      if (event.key === "Enter" && tag === "input" && !event.isComposing) finish(event);
      if (event.key === "Escape") Object.assign(event.target, { isBeingTyped: false, value });
    },
    ...props,
  });
}

/**
 * A range input that shows the user's value until Python has answered for it.
 * `move(value, gesture)` sends it; one drag, or one run of key presses, is one gesture.
 */
export function slider(part, id, { value, move, clamp = (own) => own, keyStep, ...props }) {
  const moving = part.local.moving?.id === id ? part.local.moving : null;
  const shown = moving?.value ?? value;
  const begin = ({ target }) => (target.gesture = uniqueId());
  const moveTo = async (target, wanted) => {
    const own = { id, value: clamp(wanted) };
    part.set({ moving: own });
    await move(own.value, target.gesture);
    if (part.local.moving === own) part.set({ moving: null });
  };
  return h("input.slider", {
    type: "range",
    role: "slider",
    ...props,
    value: shown,
    "aria-valuenow": shown,
    style: `--share: ${(shown - props.min) / (props.max - props.min)}`,
    onpointerdown: begin,
    onfocus: begin,
    oninput: ({ target }) => moveTo(target, Number(target.value)),
    onkeydown(event) {
      const step = keyStep?.(event);
      if (!step) return;
      event.preventDefault();
      moveTo(event.target, shown + step);
    },
  });
}

export function heading(title, symbol, ...controls) {
  return h("header", {}, h("h2", {}, title, symbol && h("small", {}, ` ${symbol}`)), controls);
}

export function reason(text) {
  return Boolean(text) && h("p.reason", {}, text);
}

export function progress(share, label) {
  return h("progress", { "aria-label": label, max: 1, value: share || 0 });
}

export function dialog(title, close, ...content) {
  return h(
    "dialog",
    {
      "aria-label": title,
      mounted: (el) => el.showModal(),
      onclose: close,
      onpointerdown: (event) => event.target === event.currentTarget && event.target.close(),
    },
    h(
      "div.dialog",
      {},
      heading(
        title,
        "",
        iconButton("close", "Close", (e) => e.target.closest("dialog").close()),
      ),
      content,
    ),
  );
}

/** A button that opens a list. Each item is [label, action], or a string for a heading. */
export function menu(part, label, items) {
  const isOpen = part.local.menu === label;
  const close = () => part.local.menu === label && part.set({ menu: null });
  const entry = (item) => {
    if (typeof item === "string") return h("h3", {}, item);
    const choose = () => {
      close();
      item[1]();
    };
    return button(item[0], choose);
  };
  return h(
    "span.menu",
    { onkeydown: (event) => event.key === "Escape" && close() },
    button([label, icon("down")], () => part.set({ menu: isOpen ? null : label }), {
      "aria-expanded": isOpen,
    }),
    isOpen && h("div.backdrop", { onpointerdown: close }),
    isOpen && h("div.items", {}, items.map(entry)),
  );
}
