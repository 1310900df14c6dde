// Values, pieces and counts in English.
import { colourOf, opponent } from "./position.js";

export const SIDES = { w: "White", b: "Black" };

/** @type {Record<string, string>} */
const KINDS = { k: "king", q: "queen", r: "rook", b: "bishop", n: "knight", p: "pawn" };

/** @param {Piece} piece */
export const kindOf = (piece) => KINDS[piece.letter.toLowerCase()];

/** @param {Piece} piece */
export const pieceName = (piece) => `${SIDES[colourOf(piece)]} ${kindOf(piece)}`;

/** @param {number} count */
export const grouped = (count) => count.toLocaleString("en");

/** @param {number} count @param {string} one @param {string} [many] */
export const counted = (count, one, many = `${one}s`) =>
  `${grouped(count)} ${count === 1 ? one : many}`;

/** The winner's moves. @param {number} plies */
export const movesIn = (plies) => Math.ceil(plies / 2);

/** The winner makes the last ply. @param {number} plies @param {Colour} turn */
const winnerOf = (plies, turn) => (plies % 2 ? turn : opponent(turn));

/** @param {number | null} plies @param {Colour} turn */
export function resultWords(plies, turn) {
  if (plies === null) return "Draw";
  const winner = SIDES[winnerOf(plies, turn)];
  if (plies === 0) return `Checkmate: ${winner} wins`;
  return `${winner} mates in ${counted(movesIn(plies), "move")}`;
}

/** "12." or "12…" @param {Position} start @param {number} ply counted from the start */
export function moveNumber(start, ply) {
  const half = ply + (start.turn === "b" ? 1 : 0);
  return `${start.move_number + Math.floor(half / 2)}${half % 2 ? "…" : "."}`;
}
