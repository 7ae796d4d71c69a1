import { modelsFrame } from "explainaway/models_frame";

export default function trialsPage(page) {
  const { part } = page;
  const middle = [part("player"), part("arithmetic")];
  return modelsFrame(page, ["feed", "notes"], middle, ["models", "weighing", "learned"]);
}
