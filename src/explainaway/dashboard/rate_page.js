import { modelsFrame } from "explainaway/models_frame";

export default function ratePage(page) {
  return modelsFrame(page, ["observed", "notes"], page.part("rate"), ["models", "odds"]);
}
