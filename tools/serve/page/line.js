// A line: a start, and the moves from it. After the last move that was chosen it is best play.
import { opponent, readFen } from "./position.js";

/** @param {string} fen @returns {Line} */
export const lineFrom = (fen) => ({ start: fen, steps: [], ply: 0 });

/** @param {Line} line @param {number} [ply] */
export const fenAt = (line, ply = line.ply) => line.steps[ply - 1]?.fen ?? line.start;

/** @param {Step | Choice} step @returns {step is Choice} */
export const isChoice = (step) => "best" in step;

/** Where best play takes over. @param {Line} line */
export const lastChoice = (line) => line.steps.findLastIndex(isChoice) + 1;

/** All the steps, to the end. @param {Line} line @param {Step[]} [bestPlay] from the last choice */
export const allSteps = (line, bestPlay) =>
  bestPlay ? [...line.steps.slice(0, lastChoice(line)), ...bestPlay] : line.steps;

/** @param {Line} line @param {(Step | Choice)[]} steps all of them @param {number} ply @returns {Line} */
export const steppedTo = (line, steps, ply) => ({ ...line, steps: steps.slice(0, Math.max(ply, lastChoice(line))), ply });

/** Plays a move in place of whatever came next.
 * @param {Line} line @param {Move} move @param {Move} best @returns {Line} */
export const withChoice = (line, move, best) =>
  ({ ...line, steps: [...line.steps.slice(0, line.ply), { ...move, best }], ply: line.ply + 1 });

/** @param {Line} line @param {number} index of a step */
export function moverOf(line, index) {
  const { turn } = readFen(line.start);
  return index % 2 ? opponent(turn) : turn;
}

/** The moves that a choice adds to the mate, or takes off the defence.
 * @param {Choice} choice @returns {number | "result"} */
export const costOf = ({ outcome, plies, best }) =>
  outcome === best.outcome ? Math.abs((plies ?? 0) - (best.plies ?? 0)) / 2 : "result";

/** The plies since the men last changed, which is when Makruk's count begins. @param {Line} line */
export function pliesCounted(line) {
  const menAt = (/** @type {number} */ ply) => fenAt(line, ply).split(" ")[0].match(/[a-z]/gi)?.sort().join("");
  const men = menAt(line.ply);
  let first = line.ply;
  while (first > 0 && menAt(first - 1) === men) first--;
  return line.ply - first;
}

/** As the parameter `moves`: a choice in UCI's form, and a run of best play as its length.
 * @param {(Step | Choice)[]} steps */
export function writeSteps(steps) {
  /** @type {(string | number)[]} */
  const words = [];
  for (const step of steps)
    if (isChoice(step)) words.push(step.uci);
    else words.push(typeof words.at(-1) === "number" ? Number(words.pop()) + 1 : 1);
  return words.join("_");
}
