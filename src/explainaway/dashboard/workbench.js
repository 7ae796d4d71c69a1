import { h } from "explainaway/dom";
import { chooseFile, download, readBase64 } from "explainaway/transfer";
import { button, iconButton, menu, segments } from "explainaway/widgets";

const VARIANTS = [
  ["sum", "SUM", { title: "Beliefs and predictions are distributions" }],
  ["max", "MAX", { title: "One hypothesis is held and one outcome is predicted" }],
];

async function open(part, file) {
  const { mostBytes } = part.fixed;
  if (file.size > mostBytes) {
    part.notify(
      `${file.name} is larger than the ${mostBytes / 2 ** 20} MiB that a browser can send. Open it with: explainaway serve FILE`,
    );
    return;
  }
  const data = await readBase64(file).catch(() => null);
  if (data === null) part.notify(`Cannot read ${file.name}.`);
  else part.send("open_file", { name: file.name, data });
}

async function save({ send }) {
  const { result } = await send("save");
  if (result) download(result.name, result.text, "application/json");
}

function onKey({ send }, event) {
  const key = event.key.toLowerCase();
  const isText = event.composedPath()[0].isBeingTyped;
  if (!(event.ctrlKey || event.metaKey) || isText || !["z", "y"].includes(key)) return;
  event.preventDefault();
  event.stopPropagation();
  send(key === "y" || event.shiftKey ? "redo" : "undo");
}

function onMounted(part) {
  if (part.view.greeting) part.notify(part.view.greeting);
  // In a notebook the keys are ours only while the focus is inside.
  (part.view.served ? document : part.element).addEventListener("keydown", (event) =>
    onKey(part, event),
  );
  if (part.view.served) {
    const content = "width=device-width, initial-scale=1";
    document.head.append(
      Object.assign(document.createElement("meta"), { name: "viewport", content }),
    );
  }
}

function header(part) {
  const { view, fixed, send } = part;
  const pageButton = (page) =>
    button(page[0].toUpperCase() + page.slice(1), () => send("go", { page }), {
      "aria-current": page === view.page && "page",
    });
  const gallery = fixed.gallery.map(([name, title]) => [
    title,
    () => send("open_gallery", { name }),
  ]);
  return h(
    "header.bar",
    {},
    h("h1", {}, "explain", h("span", {}, "away")),
    h("nav", { "aria-label": "Pages" }, view.pages.map(pageButton)),
    h("span.title", { "data-testid": "title" }, view.title),
    iconButton("undo", "Undo", () => send("undo"), { disabled: !view.canUndo }),
    iconButton("redo", "Redo", () => send("redo"), { disabled: !view.canRedo }),
    button("Reset", () => send("reset"), {
      class: "quiet",
      title: "Go back to the scenario as it was opened",
    }),
    menu(part, "Gallery", gallery),
    button("Open", () => part.element.querySelector("input[type=file]").click(), {
      title: "Open a file, or drop one on the page",
    }),
    chooseFile(fixed.suffixes, (file) => open(part, file)),
    button("Save", () => save(part)),
    segments("Variant", VARIANTS, view.variant, (variant) => send("set_variant", { variant })),
  );
}

export default function workbench(part) {
  const { view, local } = part;
  const hasFiles = (event) => event.dataTransfer.types.includes("Files");
  return h(
    "div.workbench",
    {
      class: local.isDropping && "dropping",
      tabindex: -1,
      mounted: () => onMounted(part),
      ondragover(event) {
        if (!hasFiles(event)) return;
        event.preventDefault();
        if (!local.isDropping) part.set({ isDropping: true });
      },
      ondragleave: () => part.set({ isDropping: false }),
      ondrop(event) {
        if (!hasFiles(event)) return;
        event.preventDefault();
        part.set({ isDropping: false });
        open(part, event.dataTransfer.files[0]);
      },
    },
    header(part),
    part.part(`${view.page}_page`),
  );
}
