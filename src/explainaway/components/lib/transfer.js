// Files into and out of the page.

import { h } from "explainaway/dom";

export function chooseFile(suffixes, onFile) {
  return h("input", {
    type: "file",
    hidden: true,
    accept: suffixes.join(","),
    async onchange({ target }) {
      if (target.files.length) await onFile(target.files[0]);
      target.value = ""; // so that choosing the same file again counts as a change
    },
  });
}

export function readBase64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.onerror = reject;
    reader.readAsDataURL(file);
  });
}

export function download(title, suffix, content) {
  const stem =
    title
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]+/gu)
      ?.join("-") ?? "scenario";
  const name = [...stem].slice(0, 80).join("") + suffix;
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
