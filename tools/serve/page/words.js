// Values, pieces and counts in English.
import { colourOf, opponent } from "./position.js";

export const SIDES = { w: "White", b: "Black" };

/** @type {Record<Result, string>} */
export const RESULTS =
  { win: "win", "cursed-win": "cursed win", draw: "draw", "blessed-loss": "blessed loss", loss: "loss", unknown: "result" };

/** @type {Record<string, string | undefined>} */
const RULES = { fifty_moves: "the fifty-move rule", makruk: "Makruk’s count", asean: "ASEAN’s count", other: "the variant’s count" };

/** @param {string} rule as the server names it */
export const ruleName = (rule) => RULES[rule] ?? `the ${parseInt(rule)}-move rule`;

/** Well-known fairy pieces: a name, the usual letter, and the move in Betza's notation. */
export const FAIRIES = [
  ["archbishop", "A", "BN"], ["chancellor", "C", "RN"], ["amazon", "Z", "QN"], ["commoner", "M", "WF"],
  ["nightrider", "H", "NN"], ["camel", "L", "C"], ["ferz", "F", "F"], ["wazir", "W", "W"],
];

/** "rook" @param {{letter: string}} piece @param {Rules} rules */
export function kindOf({ letter }, rules) {
  const capital = letter.toUpperCase();
  const betza = rules.fairy.split(",").find((entry) => entry.startsWith(`${capital}=`))?.slice(2);
  if (betza) return FAIRIES.find((fairy) => fairy[2] === betza)?.[0] ?? `${capital} (${betza})`;
  return rules.pieces.find((piece) => piece.letter === capital)?.name ?? capital;
}

/** @param {{letter: string}} piece @param {Rules} rules */
export const pieceName = (piece, rules) => `${SIDES[colourOf(piece)]} ${kindOf(piece, rules)}`;

/** @param {number} count */
export const grouped = (count) => count.toLocaleString("en");

/** @param {number} count @param {string} one @param {string} [many] */
export const counted = (count, one, many = `${one}s`) =>
  `${grouped(count)} ${count === 1 ? one : many}`;

/** The winner's moves. @param {number} plies */
export const movesIn = (plies) => Math.ceil(plies / 2);

/** The winner makes the last ply. @param {number} plies @param {Colour} turn */
export const winnerOf = (plies, turn) => (plies % 2 ? turn : opponent(turn));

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

/** What a move does for the side that makes it. @param {Move} move */
export function moveWords({ outcome = "unknown", plies }) {
  if (!plies) return { win: "Win", loss: "Loss", draw: "Draw", unknown: "Not known" }[outcome];
  return `${outcome === "win" ? "Mate" : "Mated"} in ${movesIn(plies)}`;
}

/** A sentence or two on a move that was played. @param {Move} move */
export function judgement({ san, outcome = "unknown", mark, cost = 0, best }) {
  const better = best ? ` ${best.san} was best.` : "";
  if (mark === "??" || mark === "?") return `${san} gives up the ${RESULTS[best?.result ?? "unknown"]}.${better}`;
  if (mark === "?!") return `${san} cost ${counted(cost, "move")}.${better}`;
  if (mark === "!") return `${san} is the only move.`;
  return outcome === "unknown" ? `You played ${san}.` : `${san} is best.`;
}
