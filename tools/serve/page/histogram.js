// How many positions on this board lie at each distance.
import { ask } from "./api.js";
import { byId, html, reportingTo, svg } from "./dom.js";
import { counted, grouped, movesIn } from "./words.js";

const CHART = { width: 388, height: 132, left: 38, top: 8, bottom: 112 };
const compact = new Intl.NumberFormat("en", { notation: "compact" });

/** @type {Statistics | undefined} */
let statistics;

/** 1, 2 or 5 times a power of ten. @param {number} least */
function roundStep(least) {
  const power = 10 ** Math.floor(Math.log10(Math.max(least, 1)));
  return power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
}

/** @param {number[]} counts for mate in 1, 2 and so on @param {number} here the mate to mark */
function chart(counts, here) {
  const { width, height, left, top, bottom } = CHART;
  const most = Math.max(...counts);
  const pitch = (width - left - 8) / counts.length;
  const level = (/** @type {number} */ count) => bottom - ((bottom - top) * count) / most;
  const label = "Positions by moves to mate";
  const node = svg("svg", { class: "chart", viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label });
  for (let count = 0; count <= most; count += roundStep(most / 4)) {
    const y = level(count);
    node.append(svg("line", { x1: left, x2: width, y1: y, y2: y }),
      svg("text", { class: "count", x: left - 5, y }, compact.format(count)));
  }
  for (const [index, count] of counts.entries()) {
    const moves = index + 1;
    const x = left + index * pitch;
    const y = Math.min(level(count), bottom - (moves === here ? 4 : 1));
    const bar = { x, y, width: pitch > 4 ? pitch - 1 : pitch + 0.3, height: bottom - y };
    node.append(svg("rect", { ...bar, class: moves === here ? "here" : undefined },
      svg("title", {}, `Mate in ${moves}: ${counted(count, "position")}`)));
    if (moves % roundStep(counts.length / 9) === 0)
      node.append(svg("text", { x: x + pitch / 2, y: bottom + 14 }, String(moves)));
  }
  return node;
}

/** @param {Statistics} board */
function countsTable({ histogram, white, black }) {
  /** @param {string} tag @param {string[]} cells */
  const row = (tag, ...cells) => html("tr", {}, ...cells.map((cell) => html(tag, {}, cell)));
  const rows = Array.from({ length: movesIn(histogram.length - 1) + 1 }, (_, moves) =>
    row("td", String(moves), grouped(histogram[2 * moves - 1] ?? 0), grouped(histogram[2 * moves] ?? 0)));
  const table = html("table", {},
    row("th", "Moves", "Rook’s side to move", "Bare king to move"), ...rows,
    row("td", "Draw", grouped(white.drawn), grouped(black.drawn)));
  return html("details", { class: "muted" }, html("summary", {}, "The counts"), html("div", { class: "counts" }, table));
}

/** @param {Statistics} board @param {number} here */
function draw(board, here) {
  const longest = board.longest_moves;
  const legal = counted(board.white.legal + board.black.legal, "legal position");
  const summary = longest ? `longest mate ${counted(longest, "move")}` : "no forced mate";
  const parts = [html("p", {}, `${legal}; ${summary}`)];
  if (longest)
    parts.push(
      html("div", {}, chart(board.histogram.filter((_, plies) => plies % 2).slice(0, longest), here)),
      html("p", { class: "muted" }, "Positions by moves to mate, with the rook’s side to move."));
  byId("histogram").replaceChildren(...parts, countsTable(board));
}

/** @param {Shown} shown */
export function showHistogram({ position: { files, ranks }, analysis, signal }) {
  byId("statistics-title").textContent = `The ${files}×${ranks} board`;
  return reportingTo("statistics-error", async () => {
    if (statistics?.files !== files || statistics.ranks !== ranks) {
      byId("histogram").replaceChildren();
      if (!analysis || analysis.insufficient_material) return; // no table was needed: solve none
      statistics = /** @type {Statistics} */ (await ask("board", { board: `${files}x${ranks}` }, signal));
    }
    draw(statistics, movesIn(analysis?.plies ?? 0));
  });
}
