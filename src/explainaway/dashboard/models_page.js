import { modelsFrame } from "explainaway/models_frame";

export default function modelsPage(page) {
  const middle = ["evidence", "growth", "arithmetic", "predictions"].map(page.part);
  return modelsFrame(page, ["belief", "observed", "notes"], middle, [
    "models",
    "weighing",
    "inquiry",
  ]);
}
