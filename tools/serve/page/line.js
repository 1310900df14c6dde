// A line: a start, and the moves from it. After the last move that was chosen it is best play.
import { opponent, readFen } from "./position.js";

/** @param {string} fen @returns {Line} */
export const lineFrom = (fen) => ({ start: fen, steps: [], ply: 0 });

/** @param {Line} line @param {number} [ply] */
export const fenAt = (line, ply = line.ply) => line.steps[ply - 1]?.fen ?? line.start;

/** Where best play takes over. @param {Line} line */
export const lastChoice = (line) => line.steps.findLastIndex((step) => step.chosen) + 1;

/** @param {Line} line @param {Move[]} steps all of them @param {number} ply @returns {Line} */
export const steppedTo = (line, steps, ply) => ({ ...line, steps: steps.slice(0, Math.max(ply, lastChoice(line))), ply });

/** Plays a move in place of whatever came next. @param {Line} line @param {Move} move @returns {Line} */
export const withChoice = (line, move) =>
  ({ ...line, steps: [...line.steps.slice(0, line.ply), { ...move, chosen: true }], ply: line.ply + 1 });

/** @param {Line} line @param {number} index of a step */
export function moverOf(line, index) {
  const { turn } = readFen(line.start);
  return index % 2 ? opponent(turn) : turn;
}

/** @param {Move} move */
export const changesResult = ({ mark }) => mark === "??" || mark === "?";

/** @param {Move} move */
export const isMistake = (move) => changesResult(move) || move.mark === "?!";

/** @param {Move} move */
export const isKnown = ({ outcome }) => outcome !== undefined && outcome !== "unknown";

/** As the parameter `moves`: a choice in UCI's form, and a run of best play as its length.
 * @param {Move[]} steps */
export function writeSteps(steps) {
  /** @type {(string | number)[]} */
  const words = [];
  for (const step of steps)
    if (step.chosen) words.push(step.uci);
    else words.push(typeof words.at(-1) === "number" ? Number(words.pop()) + 1 : 1);
  return words.join("_");
}

/** The steps before best play takes over, as that parameter. @param {Line} line */
export const writeChoices = (line) => writeSteps(line.steps.slice(0, lastChoice(line)));

/** Whether two lines differ only in how far they have been stepped. @param {Line} a @param {Line} b */
export const sameMoves = (a, b) => a.start === b.start && writeChoices(a) === writeChoices(b);
