// A small graph with its arrows, and a node's computation tree.

const RADIUS = 12;
const [LEAF, LEVEL, SMALL] = [21, 46, 9.5];

/** @type {(tag: string, attributes: Record<string, string | number>, ...children: (Node | string)[]) => SVGElement} */
function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return /** @type {SVGElement} */ (made);
}

/** @type {(label: string, size: Range2, parts: SVGElement[]) => SVGElement} */
const picture = (label, [width, height], parts) =>
  shape(
    "svg",
    {
      "paint-order": "stroke",
      role: "img",
      "aria-label": label,
      width,
      viewBox: `0 0 ${width} ${height}`,
    },
    ...parts,
  );

/** @type {(name: string, at: Range2, radius: number, colour?: string) => SVGElement} */
function node(name, [x, y], radius, colour) {
  const isLong = name.length > (/^[ -~]*$/.test(name) ? 2 : 1);
  const label = shape("text", isLong ? { y: radius + 7, class: "lab-beside" } : {}, name);
  const attributes = { transform: `translate(${x} ${y})`, "data-node": name };
  const dot = shape("circle", { r: radius, ...(colour && { style: `--kind: ${colour}` }) });
  return shape("g", attributes, shape("title", {}, name), dot, label);
}

/**
 * @param {Range2} from
 * @param {Range2} to
 * @param {{arrow?: boolean, weight: string, bend?: number, radius: number}} look
 */
function edge([x0, y0], [x1, y1], { arrow, weight, bend = 0, radius }) {
  const length = Math.hypot(x1 - x0, y1 - y0);
  const turn = (Math.atan2(y1 - y0, x1 - x0) * 180) / Math.PI;
  const [end, side] = [length - radius - 1, bend / 2];
  const line = length
    ? `M${radius} ${side}Q${length / 2} ${2 * bend} ${end} ${side}`
    : `M-6 ${2 - radius}c-12 -20 24 -20 12 0`;
  const parts = [shape("path", { d: line })];
  if (arrow) parts.push(shape("path", { d: `M${end} ${side}l-9 -4v8z`, class: "lab-head" }));
  const [x, y] = length ? [length / 2, 1.6 * bend] : [0, -radius - 14];
  if (weight) {
    const upright = `translate(${x} ${y}) rotate(${-turn})`;
    parts.push(shape("text", { transform: upright, class: "lab-beside" }, weight));
  }
  return shape("g", { transform: `translate(${x0} ${y0}) rotate(${turn})` }, ...parts);
}

/** @type {(spec: BenchPicture, colourOf: (name: string) => string | undefined) => SVGElement} */
export function drawGraph({ title, names, places, edges, marks }, colourOf) {
  const isLarge = names.length > 8;
  const [width, tallest, margin] = isLarge ? [330, 230, 24] : [250, 124, 22];
  const [xs, ys] = [0, 1].map((axis) => places.map((place) => place[axis]));
  const [wide, tall] = [xs, ys].map((all) => Math.max(...all) - Math.min(...all));
  const scale = Math.min((width - 2 * margin) / wide, (tallest - 2 * margin) / tall, 70);
  const height = Math.max(tall * scale + 2 * margin, 70);
  const at = places.map(
    ([x, y]) =>
      /** @type {Range2} */ ([
        width / 2 + scale * (x - Math.min(...xs) - wide / 2),
        height / 2 + scale * (y - Math.min(...ys) - tall / 2),
      ]),
  );
  const lines = edges.map(({ ends: [i, j], arrow, weight }) => {
    const hasReturn = edges.some(({ ends }) => ends[0] === j && ends[1] === i);
    return edge(at[i], at[j], { arrow, weight, radius: RADIUS, bend: hasReturn ? 7 : 0 });
  });
  const dots = names.map((name, i) => {
    const dot = node(name, at[i], RADIUS, colourOf(name));
    const letters = marks.filter(([, marked]) => marked === name).map(([letter]) => letter);
    dot.append(shape("text", { y: -RADIUS - 8, class: "lab-letter" }, letters.join(" ")));
    return dot;
  });
  const spelled = edges.map(({ ends: [i, j], arrow }) => names[i] + (arrow ? "→" : "–") + names[j]);
  return picture(`${title}: ${spelled.join(", ")}`, [width, height], [...lines, ...dots]);
}

/** @type {(tree: BenchTree, colourOf: (name: string) => string | undefined) => SVGElement} */
export function drawTree({ title, names, root }, colourOf) {
  /** @type {SVGElement[][]} */
  const [lines, dots] = [[], []];
  const pitch = Math.max(LEAF, Math.min(70, 6.5 * Math.max(...names.map((name) => name.length))));
  let [leaves, deepest] = [0, 0];
  /** @type {(branch: BenchBranch, level: number) => Range2} */
  function place({ node: i, children }, level) {
    const below = children.map((child) => place(child, level + 1));
    const x = below.length
      ? (below[0][0] + below[below.length - 1][0]) / 2
      : pitch * (leaves++ + 0.5);
    /** @type {Range2} */
    const at = [x, 14 + LEVEL * level];
    below.forEach((from, c) =>
      lines.push(edge(from, at, { weight: children[c].weight, radius: SMALL })),
    );
    dots.push(node(names[i], at, SMALL, colourOf(names[i])));
    deepest = Math.max(deepest, at[1]);
    return at;
  }
  /** @type {(branch: BenchBranch) => string} */
  const spelled = ({ node: i, children }) =>
    names[i] + (children.length ? ` (${children.map(spelled).join(", ")})` : "");
  place(root, 0);
  return picture(`${title}: ${spelled(root)}`, [pitch * leaves, deepest + 24], [...lines, ...dots]);
}
