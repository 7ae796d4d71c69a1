// Keeps the work in the browser. Every page load writes under ids of its own, so two tabs never
// overwrite each other. sessionStorage says which work a reload brings back, and localStorage says
// which a new tab carries on with, unless another tab still has it open.

import { h } from "explainaway/dom";
import * as shelf from "explainaway/shelf";
import { openLink } from "explainaway/sharing";
import { MOST_BYTES } from "explainaway/transfer";
import { button, dialog, iconButton, reason } from "explainaway/widgets";

const ANSWER_MS = 150;

function pointer({ view }) {
  return `explainaway ${location.pathname} ${view.address}`;
}

function isOpenElsewhere({ local }, id) {
  return new Promise((resolve) => {
    local.tabs.addEventListener("message", ({ data }) => data.has === id && resolve(true));
    local.tabs.postMessage({ wants: id });
    setTimeout(resolve, ANSWER_MS, false);
  });
}

/** The work moves to this tab's id in one step. A tab that also has it open stores it again. */
async function restore(part, id, undoable) {
  const work = await shelf.get(id);
  if (!work) return;
  const { model, settings, opened, step } = work;
  const { ok } = await part.send("restore", { model, settings, opened, step, undoable });
  if (ok) store(part, id).then(() => part.local.tabs.postMessage({ took: id }));
}

function complain(part, why) {
  if (!part.local.hasFailed)
    part.notify(`This browser cannot keep your work: ${why}. Use Save to keep it as a file.`);
  part.local.hasFailed = true;
}

async function store(part, formerId) {
  const { view, fixed, local } = part;
  const isWorthKeeping = view.isEdited || !view.isHome || view.step > 0;
  const previous = local.stored;
  local.stored = { ...view, bulk: isWorthKeeping && fixed };
  try {
    fixed.bytes ??= new Blob([fixed.model, fixed.opened]).size;
    if (isWorthKeeping && fixed.bytes > MOST_BYTES) return complain(part, "it is too large");
    for (const storage of [sessionStorage, localStorage])
      storage.setItem(pointer(part), isWorthKeeping ? view.id : "");
    const { id, title, settings, step } = view;
    if (isWorthKeeping)
      await shelf.put(
        { id, title, settings, step, time: Date.now() },
        fixed,
        previous?.bulk !== fixed,
        formerId,
      );
    else if (previous?.id === id && previous.bulk) await shelf.remove(id);
    // Something that was only looked at can be opened again from where it came.
    if (previous?.bulk && previous.id !== id && !previous.isEdited) await shelf.remove(previous.id);
    local.hasFailed = false;
  } catch (error) {
    complain(part, error?.name ?? "storage failed");
  }
}

async function start(part) {
  const { local } = part;
  local.tabs = new BroadcastChannel("explainaway");
  local.tabs.onmessage = ({ data }) => {
    if (data.wants === part.view.id) local.tabs.postMessage({ has: data.wants });
    if (data.took === part.view.id) store(part);
  };
  try {
    const own = sessionStorage.getItem(pointer(part));
    const last = own === null && localStorage.getItem(pointer(part));
    const id = own || (last && !(await isOpenElsewhere(part, last)) && last);
    if (id) await restore(part, id, false);
    else sessionStorage.setItem(pointer(part), "");
  } catch (error) {
    complain(part, error?.name ?? "storage failed");
  }
  await openLink(part.other("workbench"));
  addEventListener("hashchange", () => openLink(part.other("workbench")));
  part.set({ isReady: true });
}

export async function showStored(part) {
  part.set({ records: await shelf.list().catch(() => []) });
}

function storedWork(part) {
  const close = () => part.set({ records: null });
  const line = ({ id, title, time }) => {
    const isHere = id === part.view.id;
    const open = () => restore(part, id, true).then(close);
    const remove = () =>
      confirm(`Remove “${title}” from this browser for good?`) &&
      shelf.remove(id).then(() => showStored(part));
    return h(
      "li",
      { key: id },
      h(
        "span",
        {},
        title,
        h("small", {}, ` ${isHere ? "open here" : new Date(time).toLocaleString()}`),
      ),
      button("Open", open, { class: "small", "aria-label": `Open ${title}`, disabled: isHere }),
      iconButton("remove", `Remove ${title}`, remove, { disabled: isHere }),
    );
  };
  const { records } = part.local;
  return dialog(
    "Work kept in this browser",
    close,
    records.length
      ? h("ul.listing", {}, records.map(line))
      : reason("Nothing yet. Whatever you change is kept here."),
  );
}

export default function keeper(part) {
  const { view, fixed, local } = part;
  const isUntouched = !local.stored && view.isHome && !view.isEdited && !view.step;
  if (local.isReady && !isUntouched && (local.kept?.view !== view || local.kept.fixed !== fixed)) {
    local.kept = { view, fixed };
    store(part);
  }
  return h("div", { mounted: () => start(part) }, local.records && storedWork(part));
}
