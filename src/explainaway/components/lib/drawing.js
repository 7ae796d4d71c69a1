// The shapes of a network: variables with their bars, and the arcs between them.

import { h } from "explainaway/dom";
import { probability } from "explainaway/format";

export const ROLE_NAMES = { hyp: "Hyp", int: "Int", pred: "Pred" };

const HEAD = 28;
const ROW = 17;
const ruler = document.createElement("canvas").getContext("2d");

export function textWidth(text, size, weight = 400) {
  ruler.font = `${weight} ${size}px system-ui, sans-serif`;
  return ruler.measureText(text).width;
}

/** Text that is squeezed a little to fit its room, and cut only after that. */
function fitted(selector, text, { size, weight, room, ...props }) {
  const letters = [...text].slice(0, 60);
  let shown = text;
  while (letters.length > 1 && textWidth(shown, size, weight) > 1.3 * room) {
    letters.pop();
    shown = `${letters.join("")}…`;
  }
  const squeeze = textWidth(shown, size, weight) > room && {
    textLength: room,
    lengthAdjust: "spacingAndGlyphs",
  };
  return h(selector, { ...props, ...squeeze, "font-size": size, "font-weight": weight }, shown);
}

/** The states to draw: all of them, or the likeliest few. */
function shownStates(node, values, most) {
  const places = node.states.map((_, at) => at);
  if (places.length <= most) return places;
  return places
    .sort((a, b) => (values?.[b] ?? 0) - (values?.[a] ?? 0))
    .slice(0, most - 1)
    .sort((a, b) => a - b);
}

function rowsOfBars(node, values, observed, most) {
  const places = shownStates(node, values, most);
  const labels = node.labelWidth ?? 56;
  const [left, length] = [labels + 12, node.width - labels - 60];
  const row = (at, line) =>
    h(
      "g",
      { transform: `translate(0 ${HEAD + ROW * line + 2})`, "data-state": node.states[at] },
      fitted("text.state", node.states[at], { x: 8, y: 12, size: 12, room: labels }),
      h("rect.track", { x: left, y: 3, width: length, height: 10, rx: 2 }),
      h("rect.bar", {
        x: left,
        y: 3,
        width: (length * (values?.[at] ?? 0)).toFixed(2),
        height: 10,
        rx: 2,
      }),
      observed &&
        h("rect.seen", {
          x: (left + length * observed[at] - 1.5).toFixed(2),
          y: 0.5,
          width: 3,
          height: 15,
        }),
      h(
        "text.value",
        { x: node.width - 7, y: 12, "text-anchor": "end", "font-size": 12 },
        probability(values?.[at]),
      ),
    );
  const more = node.states.length - places.length;
  return [
    fitted("text.name", node.label ?? node.name, {
      x: 8,
      y: 19,
      size: 14,
      weight: 600,
      room: node.width - 48,
    }),
    h(
      "text.role",
      { x: node.width - 7, y: 18, "text-anchor": "end", "font-size": 11 },
      ROLE_NAMES[node.role],
    ),
    places.map(row),
    more > 0 &&
      h(
        "text.value",
        { x: 8, y: HEAD + ROW * places.length + 14, "font-size": 11 },
        `${more} less likely states`,
      ),
  ];
}

/** From far away: a larger name, and upright bars without labels. */
function columnsOfBars(node, values, observed) {
  const [top, step] = [HEAD + 6, (node.width - 16) / node.states.length];
  const height = node.height - top - 5;
  const column = (_, at) => {
    const box = { x: 8 + step * (at + 0.06), width: 0.88 * step };
    const own = height * (values?.[at] ?? 0);
    return [
      h("rect.track", { ...box, y: top, height }),
      h("rect.bar", { ...box, y: (top + height - own).toFixed(2), height: own.toFixed(2) }),
      observed &&
        h("rect.seen", {
          ...box,
          y: (top + height * (1 - observed[at]) - 2.5).toFixed(2),
          height: 5,
        }),
    ];
  };
  const name = {
    x: node.width / 2,
    y: 23,
    size: 23,
    weight: 600,
    room: node.width - 8,
    "text-anchor": "middle",
  };
  return [
    fitted("text.name", node.label ?? node.name, name),
    node.states.slice(0, 100).map(column),
  ];
}

export function nodeShape(node, values, observed, { isFar, mostBars }) {
  const { width, height } = node;
  const radius = node.role === "int" ? 3 : 9;
  const head = `M0 ${HEAD}V${radius}q0 -${radius} ${radius} -${radius}H${width - radius}q${radius} 0 ${radius} ${radius}V${HEAD}z`;
  const summary = node.states
    .slice(0, 30)
    .map((state, at) => `${state}: ${probability(values?.[at], 4)}`);
  return [
    h("title", {}, [`${node.name} (${ROLE_NAMES[node.role]})`, ...summary].join("\n")),
    h("rect.box", { width, height, rx: radius }),
    h("path.head", { d: head }),
    isFar ? columnsOfBars(node, values, observed) : rowsOfBars(node, values, observed, mostBars),
  ];
}

export function contains(node, [x, y], margin = 0) {
  return (
    Math.abs(x - node.x) < node.width / 2 + margin &&
    Math.abs(y - node.y) < node.height / 2 + margin
  );
}

/** Where the line from a node's centre towards a point leaves its box. */
export function edgePoint(node, [x, y], margin = 0) {
  const [dx, dy] = [x - node.x, y - node.y];
  const share =
    1 /
    Math.max(
      Math.abs(dx) / (node.width / 2 + margin),
      Math.abs(dy) / (node.height / 2 + margin),
      1e-9,
    );
  return [node.x + dx * share, node.y + dy * share];
}

/** A curve that bends no more than it must to miss the other variables. */
export function route(from, to, nodes) {
  const length = Math.hypot(to.x - from.x, to.y - from.y) || 1;
  const isNear = (node, axis) =>
    node[axis] > Math.min(from[axis], to[axis]) - 260 &&
    node[axis] < Math.max(from[axis], to[axis]) + 260;
  const others =
    nodes.length > 150
      ? []
      : nodes.filter(
          (node) => node !== from && node !== to && isNear(node, "x") && isNear(node, "y"),
        );
  let best = null;
  for (const bend of [0, 50, -50, 100, -100, 160, -160, 230, -230]) {
    const control = [
      (from.x + to.x) / 2 + (bend * (to.y - from.y)) / length,
      (from.y + to.y) / 2 - (bend * (to.x - from.x)) / length,
    ];
    const [start, end] = [edgePoint(from, control), edgePoint(to, control, 2)];
    const at = (t) =>
      [0, 1].map(
        (axis) => (1 - t) ** 2 * start[axis] + 2 * t * (1 - t) * control[axis] + t * t * end[axis],
      );
    const steps = Math.min(80, Math.ceil(length / 14));
    const hits = Array.from({ length: steps }, (_, step) => at((step + 0.5) / steps)).filter(
      (point) => others.some((node) => contains(node, point, 5)),
    ).length;
    const cost = hits + Math.abs(bend) / 120;
    if (!best || cost < best.cost) best = { cost, start, control, end, middle: at(0.5) };
    if (!hits) break;
  }
  return best;
}

export function arcShape({ start, control, end, middle }, isCut) {
  const isInside =
    (control[0] - end[0]) * (start[0] - end[0]) + (control[1] - end[1]) * (start[1] - end[1]) <= 0;
  const behind = isInside ? start : control;
  const angle = (Math.atan2(end[1] - behind[1], end[0] - behind[0]) * 180) / Math.PI;
  const d = `M${start}Q${behind} ${end}`;
  return [
    h("path.reach", { d }),
    h("path.line", { d }),
    h("path.tip", { d: "M1 0L-11 -5v10z", transform: `translate(${end}) rotate(${angle})` }),
    isCut && h("path.cross", { d: "M-7 -7L7 7M7 -7L-7 7", transform: `translate(${middle})` }),
  ];
}

export function bounds(nodes, margin) {
  const side = (axis, size, sign) =>
    sign * Math.max(...nodes.map((node) => sign * node[axis] + node[size] / 2 + margin));
  const [left, top] = [side("x", "width", -1), side("y", "height", -1)];
  return { left, top, width: side("x", "width", 1) - left, height: side("y", "height", 1) - top };
}
