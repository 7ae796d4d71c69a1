import { select } from "explainaway/widgets";

/** Chooses the level that a page is about, if there are several. */
export function levelChoice({ view, send }) {
  const choices = view.levels.map((name, place) => [place, name]);
  return (
    choices.length > 1 &&
    select("Level shown", choices, view.focus, (place) => send("focus", { place }))
  );
}
