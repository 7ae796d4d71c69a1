import { h } from "explainaway/dom";
import { showExports } from "explainaway/exporter";
import { showStored } from "explainaway/keeper";
import { shareDialog } from "explainaway/sharing";
import { chooseFile, download, readBase64 } from "explainaway/transfer";
import { button, iconButton, menu, segments } from "explainaway/widgets";

const VARIANTS = [
  ["sum", "SUM", { title: "Beliefs and predictions are distributions" }],
  ["max", "MAX", { title: "One hypothesis is held and one outcome is predicted" }],
];

async function open(part, file) {
  const { mostBytes } = part.fixed;
  if (file.size > mostBytes) {
    const limit = `${mostBytes / 2 ** 20} MiB`;
    part.notify(
      `${file.name} is larger than the ${limit} that a browser can send. Open it with: explainaway serve FILE`,
    );
    return;
  }
  const data = await readBase64(file).catch(() => null);
  if (data === null) part.notify(`Cannot read ${file.name}.`);
  else await part.send("open_file", { name: file.name, data });
}

async function save(part) {
  const { result } = await part.send("save");
  if (result) download(part.view.title, ".json", result);
}

function onKey(part, event) {
  const key = event.key?.toLowerCase();
  const target = event.composedPath()[0];
  if (!(event.ctrlKey || event.metaKey) || event.altKey) return;
  if (key === "s" && part.view.served) {
    target.blur(); // which commits what is being typed
    save(part);
  } else if (
    ["z", "y"].includes(key) &&
    !target.isBeingTyped &&
    !target.matches("dialog :is(input, textarea)")
  ) {
    part.send(key === "y" || event.shiftKey ? "redo" : "undo");
  } else {
    return;
  }
  event.preventDefault();
  event.stopPropagation();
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

function openMenu(part) {
  const { view, fixed, send } = part;
  return menu(part, "Open", [
    [
      "A file…",
      () => part.element.querySelector("input[type=file]").click(),
      { title: "Or drop one on the page" },
    ],
    view.served && ["Work kept in this browser…", () => showStored(part.other("keeper"))],
    "Gallery",
    ...fixed.gallery.map(([name, title]) => [title, () => send("open_gallery", { name })]),
    fixed.classics.length > 0 && "Classic networks, from pgmpy",
    ...fixed.classics.map((name) => [
      name,
      () => send("open_classic", { name }),
      { class: "short" },
    ]),
  ]);
}

function header(part) {
  const { view, fixed, send } = part;
  const pageButton = (page) =>
    button(page[0].toUpperCase() + page.slice(1), () => send("go", { page }), {
      "aria-current": page === view.page && "page",
    });
  const share = async () => part.set({ shared: (await send("share")).result });
  return h(
    "header.bar",
    {},
    h("h1", {}, "explain", h("span", {}, "away")),
    h("nav", { "aria-label": "Pages" }, view.pages.map(pageButton)),
    h("span.title", { "data-testid": "title", title: view.title }, view.title),
    iconButton("undo", "Undo", () => send("undo"), { disabled: !view.canUndo }),
    iconButton("redo", "Redo", () => send("redo"), { disabled: !view.canRedo }),
    button("Reset", () => send("reset"), {
      class: "quiet",
      title: "Go back to the scenario as it was opened",
    }),
    button("New", () => send("new"), { title: "Draw a network from nothing" }),
    openMenu(part),
    chooseFile(fixed.suffixes, (file) => open(part, file)),
    button("Save", () => save(part)),
    view.served && button("Share", share),
    button("Export", () => showExports(part.other("exporter"))),
    segments("Variant", VARIANTS, view.variant, (variant) => send("set_variant", { variant })),
  );
}

/** So that a reload comes back to this page. */
function putInAddress(page) {
  const address = new URL(location);
  if (page === "level") address.searchParams.delete("page");
  else address.searchParams.set("page", page);
  history.replaceState(null, "", address);
}

export default function workbench(part) {
  const { view, local } = part;
  if (view.served && local.page !== view.page) putInAddress((local.page = view.page));
  const hasFiles = (event) => event.dataTransfer.types.includes("Files");
  const isReady = !view.served || part.other("keeper").local.isReady;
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
    isReady && [header(part), part.part(`${view.page}_page`)],
    part.part("exporter"),
    view.served && part.part("keeper"),
    local.shared && shareDialog(part, () => save(part)),
  );
}
