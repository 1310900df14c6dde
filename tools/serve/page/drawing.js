// The board's SVG. All the squares of one colour are one path, which keeps large boards quick.
import { svg } from "./dom.js";
import { fileName, sameSquare } from "./position.js";

/** @typedef {import("./layout.js").Layout} Layout */

const SMALLEST_FONT = 6.5;
const DIGIT_WIDTH = 0.62;

/** @param {Layout} layout @param {Square} square */
function outline(layout, square) {
  const { x, y } = layout.corner(square);
  return `M${x} ${y}h${layout.cell}v${layout.cell}h${-layout.cell}z`;
}

/** @param {Layout} layout @param {string} name @param {Square[]} squares */
export const highlight = (layout, name, squares) =>
  svg("path", { class: name, d: squares.map((square) => outline(layout, square)).join("") });

/** @param {Layout} layout */
export function chequer(layout) {
  const squares = [...layout.squares()];
  const dark = squares.filter(({ file, rank }) => (file + rank) % 2 === 0);
  return [highlight(layout, "light", squares), highlight(layout, "dark", dark)];
}

/** The sides of a square that part it from other values, or from the outside.
 * @param {Layout} layout @param {Square} square @param {(other: Square) => boolean} differs */
function borders(layout, square, differs) {
  const { cell } = layout;
  const { x, y, strip } = layout.corner(square);
  /** @param {number} right @param {number} down @param {string} path */
  const side = (right, down, path) => {
    const other = layout.shifted(square, right, down);
    const outside = sameSquare(other, square) || layout.corner(other).strip !== strip;
    return outside || (right + down > 0 && differs(other)) ? path : "";
  };
  return side(1, 0, `M${x + cell} ${y}v${cell}`) + side(0, 1, `M${x} ${y + cell}h${cell}`) +
    side(-1, 0, `M${x} ${y}v${cell}`) + side(0, -1, `M${x} ${y}h${cell}`);
}

/** @param {Layout} layout @param {(square: Square) => Paint | undefined} paint */
export function heatMap(layout, paint) {
  /** @type {Map<string, string>} */
  const areas = new Map();
  const digits = [...layout.squares()].reduce((most, square) => Math.max(most, paint(square)?.label.length ?? 0), 1);
  const font = Math.min(layout.cell * 0.3 + 4, 18, (layout.cell - 2) / (DIGIT_WIDTH * Math.max(digits, 2)));
  const labels = svg("g", { "font-size": font });
  let edges = "";
  for (const square of layout.squares()) {
    const look = paint(square);
    edges += borders(layout, square, (other) => paint(other) !== look);
    if (!look) continue;
    areas.set(look.fill, (areas.get(look.fill) ?? "") + outline(layout, square));
    if (look.label && font >= SMALLEST_FONT)
      labels.append(svg("text", { ...layout.centre(square), fill: look.ink }, look.label));
  }
  const fills = [...areas].map(([fill, d]) => svg("path", { fill, d }));
  return [highlight(layout, "light", [...layout.squares()]), ...fills, svg("path", { class: "edge", d: edges }), labels];
}

/** File letters and rank numbers, thinned out until they fit. @param {Layout} layout */
export function rulers(layout) {
  const { cell } = layout;
  const every = (/** @type {number} */ room) => [1, 2, 5].find((n) => n * cell >= room) ?? 10;
  const fileStep = every(layout.files > 26 ? 20 : 10);
  const rankStep = every(14);
  const labels = svg("g");
  for (const square of layout.squares()) {
    const { x, y, column, row } = layout.corner(square);
    if (row === 0 && square.file % fileStep === 0) {
      const at = { x: x + cell / 2, y: y + cell + 10 };
      labels.append(svg("text", { class: "ruler", ...at }, fileName(square.file)));
    }
    if (column === 0 && (square.rank + 1) % rankStep === 0) {
      const at = { x: x - 4, y: y + cell / 2 };
      labels.append(svg("text", { class: "ruler ranks", ...at }, String(square.rank + 1)));
    }
  }
  return labels;
}

/** Between strips an arrow would mislead, so the two squares light up instead.
 * @param {Layout} layout @param {Path} path */
export function arrow(layout, { from, to }) {
  if (layout.corner(from).strip !== layout.corner(to).strip)
    return highlight(layout, "lifted", [from, to]);
  const start = layout.centre(from);
  const end = layout.centre(to);
  const width = Math.max(layout.cell * 0.14, 3);
  const reach = 1 - (2.4 * width) / Math.hypot(end.x - start.x, end.y - start.y);
  return svg("line", {
    class: "arrow",
    "stroke-width": width,
    x1: start.x,
    y1: start.y,
    x2: start.x + (end.x - start.x) * reach,
    y2: start.y + (end.y - start.y) * reach,
  });
}

/** @param {Layout} layout @param {Target} target */
export function targetMark(layout, target) {
  const { x, y } = layout.centre(target);
  const label = layout.cell >= 24 ? target.label : undefined;
  const r = label ? Math.max(layout.cell * 0.24, 11) : Math.max(layout.cell * 0.16, 3);
  return svg("g", { class: `target ${target.kind ?? ""}` },
    svg("circle", { cx: x, cy: y, r }),
    svg("text", { x, y, "font-size": r * 0.95 }, label ?? ""));
}
