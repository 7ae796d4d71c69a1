import { modelsFrame } from "explainaway/models_frame";

export default function trialsPage(page) {
  const { part } = page;
  const middle = part("player");
  return modelsFrame(page, ["feed", "notes"], middle, ["models", "weighing", "learned"]);
}
