import { modelsFrame } from "explainaway/models_frame";

export default function graphsPage(page) {
  const { part } = page;
  const middle = part("graphs");
  return modelsFrame(page, ["feed", "notes"], middle, ["models"]);
}
