// How many positions of this ending lie at each distance, with the same side to move.
import { byId, html, isNew, report, svg } from "./dom.js";
import { materialOf, opponent } from "./position.js";
import { retryFailures } from "./replies.js";
import { SIDES, counted, grouped, movesIn, winnerOf } from "./words.js";

const CHART = { width: 388, height: 146, left: 38, top: 22, bottom: 126 };
const compact = new Intl.NumberFormat("en", { notation: "compact" });

/** 1, 2 or 5 times a power of ten. @param {number} least */
function roundStep(least) {
  const power = 10 ** Math.floor(Math.log10(Math.max(least, 1)));
  return power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
}

/** @param {number[]} counts */
const sum = (counts) => counts.reduce((total, count) => total + count, 0);

/** @param {Statistics} statistics @param {Colour} colour */
const tallyOf = (statistics, colour) => (colour === "w" ? statistics.white : statistics.black);

/** Positions by the winner's moves, from 0. @param {Statistics} statistics @param {Colour} winner @param {Colour} turn */
function matesOf(statistics, winner, turn) {
  const { wins } = tallyOf(statistics, winner);
  const counts = winner === turn ? [0, ...wins.filter((_, plies) => plies % 2)] : wins.filter((_, plies) => !(plies % 2));
  return counts.slice(0, counts.findLastIndex(Boolean) + 1);
}

/** A line from top to bottom, with a label, since a bar may be too small to see. @param {number} x @param {number} moves */
function marker(x, moves) {
  const anchor = x > CHART.width - 60 ? "end" : x < CHART.left + 50 ? "start" : "middle";
  return svg("g", { class: "marker" }, svg("line", { x1: x, x2: x, y1: CHART.top - 6, y2: CHART.bottom }),
    svg("text", { x, y: CHART.top - 10, "text-anchor": anchor }, `This position: ${moves}`));
}

/** @param {number[]} counts by moves to mate @param {number} first the least to draw @param {number} [here] */
function chart(counts, first, here) {
  const { width, height, left, top, bottom } = CHART;
  const most = Math.max(...counts);
  const pitch = Math.min((width - left - 8) / (counts.length - first), 40);
  const level = (/** @type {number} */ count) => bottom - ((bottom - top) * count) / most;
  const label = "Positions by moves to mate";
  const node = svg("svg", { class: "chart", viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label });
  for (let count = 0; count <= most; count += roundStep(most / 4)) {
    const y = level(count);
    node.append(svg("line", { x1: left, x2: width, y1: y, y2: y }),
      svg("text", { class: "count", x: left - 5, y }, compact.format(count)));
  }
  for (let moves = first; moves < counts.length; moves++) {
    const x = left + (moves - first) * pitch;
    const y = Math.min(level(counts[moves]), bottom - (counts[moves] ? 1 : 0));
    const bar = { x, y, width: pitch > 4 ? pitch - 1 : pitch + 0.3, height: bottom - y };
    node.append(svg("rect", { ...bar, class: moves === here ? "here" : undefined },
      svg("title", {}, `Mate in ${moves}: ${counted(counts[moves], "position")}`)));
    if (moves % roundStep(counts.length / 9) === 0)
      node.append(svg("text", { class: "moves", x: x + pitch / 2, y: bottom + 14 }, String(moves)));
  }
  if (here !== undefined && here < counts.length) node.append(marker(left + (here - first + 0.5) * pitch, here));
  return node;
}

/** @param {Statistics} statistics @param {Colour} turn */
function shares(statistics, turn) {
  const { legal, drawn } = tallyOf(statistics, turn);
  /** @type {[string, string, number][]} */
  const parts = [["w", "White wins", sum(matesOf(statistics, "w", turn))], ["drawn", "Draw", drawn],
    ["b", "Black wins", sum(matesOf(statistics, "b", turn))]];
  const present = parts.filter(([, , count]) => count);
  const percent = (/** @type {number} */ count) =>
    (count === legal ? "100" : count < legal / 1000 ? "<0.1" : Math.min((100 * count) / legal, 99.9).toFixed(1));
  const bar = html("div", { class: "shares" }, ...present.map(([kind, , count]) => {
    const part = html("i", { class: `swatch ${kind}` });
    part.style.flex = String(count / legal);
    return part;
  }));
  return [bar, html("div", { class: "keys" }, ...present.map(([kind, name, count]) =>
    html("span", { title: counted(count, "position") }, html("i", { class: `swatch ${kind}` }), `${name} ${percent(count)}%`)))];
}

/** @param {Statistics} statistics @param {Colour} turn */
function countsTable(statistics, turn) {
  /** @param {string} tag @param {string[]} cells */
  const row = (tag, ...cells) => html("tr", {}, ...cells.map((cell) => html(tag, {}, cell)));
  const [white, black] = [matesOf(statistics, "w", turn), matesOf(statistics, "b", turn)];
  const rows = Array.from({ length: Math.max(white.length, black.length) }, (_, moves) =>
    row("td", String(moves), grouped(white[moves] ?? 0), grouped(black[moves] ?? 0)));
  return html("div", { class: "counts" }, html("table", {}, row("th", "Moves", "White mates", "Black mates"), ...rows));
}

/** The chart is of the side that wins here, or else of the side that wins more often.
 * @param {Statistics} statistics @param {Colour} turn @param {number | null} plies */
function draw(statistics, turn, plies) {
  const isAhead = sum(matesOf(statistics, turn, turn)) >= sum(matesOf(statistics, opponent(turn), turn));
  const winner = plies === null ? (isAhead ? turn : opponent(turn)) : winnerOf(plies, turn);
  const counts = matesOf(statistics, winner, turn);
  const legal = counted(tallyOf(statistics, turn).legal, "legal position");
  const parts = [html("p", {}, `${legal} with ${SIDES[turn]} to move`), ...shares(statistics, turn)];
  if (counts.length)
    parts.push(
      html("div", { class: winner }, chart(counts, winner === turn ? 1 : 0, plies === null ? undefined : movesIn(plies))),
      html("p", { class: "muted" }, `${SIDES[winner]}’s wins by moves to mate, which go up to ${counts.length - 1}.`));
  byId("histogram").replaceChildren(...parts);
  byId("counts").replaceChildren(countsTable(statistics, turn));
}

/** @param {Shown} shown */
export function showHistogram({ view, position, analysis, statistics }) {
  const plies = analysis.value?.plies ?? null;
  byId("statistics-title").textContent = `${materialOf(position, view.rules)} on ${position.files}×${position.ranks}`;
  byId("counts-box").hidden = !statistics.value;
  report("statistics-error", statistics.error?.message, retryFailures);
  if (!isNew("histogram", statistics.value, position.turn, plies)) return;
  if (statistics.value) draw(statistics.value, position.turn, plies);
  else byId("histogram").replaceChildren();
}
