// The Heat map tab: the result for every square of one piece.
import { MATES, shade } from "./colours.js";
import { byId, choose, html, isNew, onChoice, refill, report, tint } from "./dom.js";
import { colourOf, isKing, sameSquare, squareName } from "./position.js";
import { retryFailures } from "./replies.js";
import { change, place } from "./view.js";
import { counted, movesIn, pieceName, resultWords, winnerOf } from "./words.js";

const DRAW = -1;
const ILLEGAL = -2;

/** @type {Record<string, string | undefined>} */
const NAMED = { rook: "Rr", "white-king": "K", "black-king": "k" };

/** The piece that varies: the one that the view names, or else the first but a king, White's first.
 * @param {View} view @param {Position} position @returns {Piece | undefined} */
export function heatPiece({ piece: name }, { pieces }) {
  const others = pieces.filter((piece) => !isKing(piece));
  return pieces.find((piece) => squareName(piece) === name || NAMED[name]?.includes(piece.letter)) ??
    others.find((piece) => colourOf(piece) === "w") ?? others[0] ?? pieces[0];
}

/** From White's quickest mate, through the draw, to Black's quickest. Colours go by the distances'
 * order and not their size, so that neighbours differ most.
 * @param {number[]} cells @param {Colour} turn @returns {Map<number, Paint>} */
function paintsFor(cells, turn) {
  const distances = [...new Set(cells)].filter((cell) => cell >= 0).sort((a, b) => a - b);
  /** @param {Colour} winner @returns {[number, Paint][]} */
  const mates = (winner) => distances.filter((plies) => winnerOf(plies, turn) === winner).map((plies, index, all) =>
    [plies, { ...shade(MATES[winner], all.length > 1 ? index / (all.length - 1) : 0.4), label: String(movesIn(plies)) }]);
  return new Map([...mates("w"), [DRAW, { fill: "url(#hatch)", ink: "", label: "" }], ...mates("b").reverse()]);
}

/** @param {number} cell @param {Colour} turn */
const cellWords = (cell, turn) => (cell === ILLEGAL ? "Illegal" : resultWords(cell === DRAW ? null : cell, turn));

/** @param {number[]} cells @param {Map<number, Paint>} paints @param {Colour} turn */
function legendItems(cells, paints, turn) {
  const squares = new Map();
  for (const cell of cells) squares.set(cell, (squares.get(cell) ?? 0) + 1);
  return [...paints.keys(), ILLEGAL].filter((cell) => squares.has(cell)).map((cell) => {
    const swatch = html("i", { class: `swatch ${cell === DRAW ? "drawn" : cell === ILLEGAL ? "illegal" : ""}` });
    if (cell >= 0) tint(swatch, /** @type {Paint} */ (paints.get(cell)));
    return html("li", {}, swatch, html("span", {}, cellWords(cell, turn)),
      html("span", { class: "muted" }, counted(squares.get(cell), "square")));
  });
}

/** Like pieces are told apart by their squares. @param {Shown} shown @param {Piece} [chosen] */
function showPieces({ view, position: { pieces, fen } }, chosen) {
  if (isNew("heat-piece", fen, view.rules))
    refill(byId("heat-piece"), pieces.toSorted((a, b) => (a.letter < b.letter ? -1 : 1)).map((piece) => {
      const hasTwin = pieces.some((other) => other.letter === piece.letter && !sameSquare(other, piece));
      return html("button", { value: squareName(piece) }, pieceName(piece, view.rules) + (hasTwin ? ` ${squareName(piece)}` : ""));
    }));
  choose("heat-piece", chosen ? squareName(chosen) : "");
  onChoice("heat-piece", (piece) => change({ piece }));
}

/** @param {Shown} shown @returns {Scene} */
export function showHeat(shown) {
  const { position, heat } = shown;
  const piece = heatPiece(shown.view, position);
  const cells = heat.value?.plies ?? [];
  const paints = paintsFor(cells, position.turn);
  showPieces(shown, piece);
  report("heat-error", heat.error?.message, retryFailures);
  if (isNew("legend", heat.value)) byId("legend").replaceChildren(...legendItems(cells, paints, position.turn));
  if (!heat.value || !piece) return {};
  const cellAt = (/** @type {Square} */ { file, rank }) => cells[rank * position.files + file];
  const byTouch = matchMedia("(hover: none)").matches;
  return {
    advice: byTouch ? "Tap a square to read it, and again to go there." : "Click a square to put the piece there.",
    paint: (square) => paints.get(cellAt(square)),
    tap: (square) => place(piece, square, true),
    describe: (square) => cellWords(cellAt(square), position.turn),
  };
}
