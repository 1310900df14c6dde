// The value over a game: a bar for each move that a table judged. White's wins rise and Black's
// fall, and a bar is taller the nearer the mate is.
import { byId, svg } from "./dom.js";
import { changesResult, isKnown, isMistake, moverOf } from "./line.js";
import { opponent, readFen } from "./position.js";
import { RESULTS, SIDES, moveNumber, movesIn } from "./words.js";

const PLOT = { width: 388, height: 76, left: 40, reach: 32 };
const LEAST_SHARE = 0.2;
const WIDEST_BAR = 24;

/** @param {Move} step @param {Colour} mover @param {number} longest plies of any step */
function barOf({ outcome, plies, result }, mover, longest) {
  if (outcome === "draw") return { kind: "drawn", height: 0, words: "draw" };
  const winner = outcome === "win" ? mover : opponent(mover);
  const share = plies ? 1 - ((1 - LEAST_SHARE) * (plies - 1)) / longest : 0.5;
  const isCursed = result === "cursed-win" || result === "blessed-loss";
  const mate = plies === 1 ? "mates" : plies ? `mates in ${movesIn(plies - 1)}` : "wins";
  return {
    kind: `${winner}${isCursed ? " cursed" : ""}`,
    height: (winner === "w" ? 1 : -1) * share * PLOT.reach,
    words: `${SIDES[winner]} ${mate}${isCursed ? `, a ${RESULTS["cursed-win"]}` : ""}`,
  };
}

/** @param {Line} line @param {Move[]} steps @param {(ply: number) => void} goTo */
export function drawPlot(line, steps, goTo) {
  const { width, height, left } = PLOT;
  const first = steps.findIndex(isKnown);
  if (first < 0) return byId("plot").replaceChildren();
  const start = readFen(line.start);
  const middle = height / 2;
  const pitch = Math.min((width - left) / (steps.length - first), WIDEST_BAR);
  const longest = Math.max(...steps.map((step) => step.plies ?? 1));
  const node = svg("svg", { class: "chart", viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": "The value over the game" },
    svg("line", { x1: left, x2: width, y1: middle, y2: middle }),
    ...["White", "Draw", "Black"].map((label, row) => svg("text", { class: "count", x: left - 5, y: middle + (row - 1) * 26 }, label)));
  for (const [ply, step] of steps.entries()) {
    if (!isKnown(step)) continue;
    const bar = barOf(step, moverOf(line, ply), longest);
    const x = left + (ply - first) * pitch;
    const shape = { x, y: middle - Math.max(bar.height, 1), width: pitch > 4 ? pitch - 1 : pitch + 0.3, height: Math.max(Math.abs(bar.height), 2) };
    const column = svg("g", { "data-ply": ply + 1 },
      svg("title", {}, `${moveNumber(start, ply)} ${step.san}${step.mark ?? ""}: ${bar.words}`),
      svg("rect", { class: "column", x, y: 0, width: pitch, height }), svg("rect", { class: bar.kind, ...shape }));
    if (isMistake(step))
      column.append(svg("circle", { class: changesResult(step) ? "blunder" : "slip", cx: x + pitch / 2, cy: middle - bar.height, r: changesResult(step) ? 4 : 2.5 }));
    column.onclick = () => goTo(ply + 1);
    node.append(column);
  }
  byId("plot").replaceChildren(node);
}
