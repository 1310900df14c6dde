// The Heat map tab: the distance for every square of one piece.
import { ask } from "./api.js";
import { DISTANCE, shade } from "./colours.js";
import { byId, choose, html, reportingTo, tint } from "./dom.js";
import { place } from "./position.js";
import { stage } from "./stage.js";
import { SIDES, counted, movesIn, resultWords, winnerOf } from "./words.js";

const DRAW = -1;
const ILLEGAL = -2;
const MOST_SWATCHES = 12;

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

/** @param {number[]} distances @param {Map<number, Paint>} paints @param {Colour} turn */
function scaleOf(distances, paints, turn) {
  if (!distances.length) return [];
  const count = Math.min(distances.length, MOST_SWATCHES);
  const swatches = Array.from({ length: count }, (_, index) => {
    const plies = distances[Math.round((index * (distances.length - 1)) / Math.max(count - 1, 1))];
    const paint = /** @type {Paint} */ (paints.get(plies));
    return tint(html("span", {}, paint.label), paint);
  });
  return [
    html("h3", {}, `Moves until ${SIDES[winnerOf(distances[0], turn)]} mates`),
    html("div", { class: "scale" }, ...swatches),
  ];
}

/** @param {number[]} cells */
function keysOf(cells) {
  /** @param {string} name @param {number} code @param {string} style */
  const key = (name, code, style) => {
    const squares = counted(cells.filter((cell) => cell === code).length, "square");
    return html("span", {}, html("i", { class: `swatch ${style}` }), `${name}: ${squares}`);
  };
  return html("div", { class: "keys" }, key("Draw", DRAW, "drawn"), key("Illegal", ILLEGAL, "illegal"));
}

/** @param {Shown} shown @param {{from: Square, plies: number[]}} map */
function paintBoard(shown, { from, plies: cells }) {
  const { position } = shown;
  const distances = [...new Set(cells)].filter((cell) => cell >= 0).sort((a, b) => a - b);
  const paints = paintsFor(distances);
  const cellAt = (/** @type {Square} */ { file, rank }) => cells[rank * position.files + file];
  byId("legend").replaceChildren(...scaleOf(distances, paints, position.turn), keysOf(cells));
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
