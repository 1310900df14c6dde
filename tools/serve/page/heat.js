// The Heat map tab: the distance for every square of one piece.
import { ask } from "./api.js";
import { DISTANCE, shade } from "./colours.js";
import { byId, choose, html, reportingTo, tint } from "./dom.js";
import { place } from "./position.js";
import { stage } from "./stage.js";
import { counted, movesIn, resultWords } from "./words.js";

const DRAW = -1;
const ILLEGAL = -2;
const MOST_KEYS = 10;

/** Colours go by the distances' order and not their size, so that neighbours differ most.
 * @param {number[]} distances in plies, ascending */
function paintsFor(distances) {
  /** @type {Map<number, Paint>} */
  const paints = new Map([[DRAW, { fill: "url(#hatch)", ink: "#10151c", label: "" }]]);
  for (const [index, plies] of distances.entries()) {
    const colours = shade(DISTANCE, index / Math.max(distances.length - 1, 1));
    paints.set(plies, { ...colours, label: String(movesIn(plies)) });
  }
  return paints;
}

/** A key for each distance, or for evenly spaced ones if there are many.
 * @param {number[]} distances */
function keyedDistances(distances) {
  const count = Math.min(distances.length, MOST_KEYS);
  const step = (distances.length - 1) / Math.max(count - 1, 1);
  return Array.from({ length: count }, (_, index) => distances[Math.round(index * step)]);
}

/** @param {number[]} cells @param {number[]} distances @param {Map<number, Paint>} paints
 * @param {Colour} turn */
function showLegend(cells, distances, paints, turn) {
  /** @param {HTMLElement} swatch @param {string} name @param {number} code */
  const key = (swatch, name, code) => {
    const squares = cells.filter((cell) => cell === code).length;
    const parts = [swatch, html("span", {}, name), html("span", { class: "muted" }, counted(squares, "square"))];
    return squares ? [html("li", {}, ...parts)] : [];
  };
  const swatch = (style = "") => html("i", { class: `swatch ${style}` });
  const keyed = keyedDistances(distances);
  byId("legend").replaceChildren(
    ...keyed.flatMap((plies) =>
      key(tint(swatch(), /** @type {Paint} */ (paints.get(plies))), resultWords(plies, turn), plies)),
    ...key(swatch("drawn"), "Draw", DRAW),
    ...key(swatch("illegal"), "Illegal", ILLEGAL));
  if (keyed.length < distances.length)
    byId("legend").append(html("li", { class: "muted" }, "The distances in between take the shades in between."));
}

/** @param {Shown} shown @param {{from: Square, plies: number[]}} map */
function paintBoard(shown, { from, plies: cells }) {
  const { position } = shown;
  const distances = [...new Set(cells)].filter((cell) => cell >= 0).sort((a, b) => a - b);
  const paints = paintsFor(distances);
  const cellAt = (/** @type {Square} */ { file, rank }) => cells[rank * position.files + file];
  showLegend(cells, distances, paints, position.turn);
  stage(shown, {
    advice: "Tap a square to put the piece there.",
    paint: (square) => paints.get(cellAt(square)),
    tap: (square) => place(position, from, square),
    describe(square) {
      const cell = cellAt(square);
      return cell === ILLEGAL ? "Illegal" : resultWords(cell === DRAW ? null : cell, position.turn);
    },
  });
}

/** @param {Shown} shown */
export function showHeat(shown) {
  const { view: { piece }, position, signal } = shown;
  choose("heat-piece", piece);
  return reportingTo("heat-error", async () => {
    try {
      paintBoard(shown, await ask("heat", { position: position.fen, piece }, signal));
    } catch (error) {
      signal.throwIfAborted();
      byId("legend").replaceChildren();
      stage(shown);
      throw error;
    }
  });
}
