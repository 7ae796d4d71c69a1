import { fitting, panned, zoomed } from "explainaway/camera";
import { h, lazy } from "explainaway/dom";
import { arcShape, nodeShape, ROLE_NAMES, route } from "explainaway/drawing";
import { iconButton, segments } from "explainaway/widgets";

export default function canvas(part) {
  const { view, fixed, local, send } = part;
  if (local.subject !== fixed.subject)
    Object.assign(local, { subject: fixed.subject, camera: null, selected: null });
  const size = local.size ?? { width: 600, height: 400 };
  const camera = local.camera ?? fitting(fixed.nodes, size);
  const byName = new Map(fixed.nodes.map((node) => [node.name, node]));
  const observed = new Map(view.observed);
  const isFar = camera.scale < 0.72;
  const zoom = (factor, at = [size.width / 2, size.height / 2]) =>
    part.set({ camera: zoomed(camera, factor, at) });
  const node = (own, at) =>
    lazy(
      own.name,
      JSON.stringify([
        own,
        view.bars[at],
        observed.get(own.name),
        isFar,
        local.selected === own.name,
      ]),
      () =>
        h(
          "g.node",
          {
            class: `${own.role} ${local.selected === own.name ? "selected" : ""}`,
            "data-node": own.name,
            transform: `translate(${own.x - own.width / 2} ${own.y - own.height / 2})`,
            onclick: () => part.set({ selected: own.name }),
          },
          nodeShape(own, view.bars[at], observed.get(own.name), {
            isFar,
            mostBars: fixed.mostBars,
          }),
        ),
    );
  return h(
    "section.card.canvas",
    {},
    h(
      "div.toolbar",
      {},
      segments("Role", Object.entries(ROLE_NAMES), byName.get(local.selected)?.role, (role) =>
        send("set_role", { names: [local.selected], role }),
      ),
      iconButton("minus", "Zoom out", () => zoom(0.8)),
      iconButton("plus", "Zoom in", () => zoom(1.25)),
      iconButton("fit", "Fit", () => part.set({ camera: null })),
    ),
    h(
      "div.stage",
      {
        mounted: (el) => new ResizeObserver(([e]) => part.set({ size: e.contentRect })).observe(el),
      },
      h(
        "svg.network",
        {
          "data-testid": "canvas",
          onpointermove: (e) =>
            e.buttons && part.set({ camera: panned(camera, e.movementX, e.movementY) }),
        },
        h(
          "g",
          { transform: `translate(${camera.x} ${camera.y}) scale(${camera.scale})` },
          lazy("arcs", fixed, () =>
            h(
              "g",
              {},
              fixed.arcs.map(([a, b]) =>
                h(
                  "g.arc",
                  {},
                  arcShape(route(byName.get(a), byName.get(b), fixed.nodes), byName.get(b).do),
                ),
              ),
            ),
          ),
          h("g", {}, fixed.nodes.map(node)),
        ),
      ),
    ),
  );
}
