// The result in words, and whether it comes in time under each counting rule.
import { button, byId, html, isNew, showWait } from "./dom.js";
import { openAddress } from "./errands.js";
import { retryFailures } from "./replies.js";
import { SIDES, counted, resultWords } from "./words.js";

/** @type {Record<string, string>} */
const RULES = { fifty_moves: "the fifty-move rule", makruk: "Makruk’s count", asean: "ASEAN’s count" };

/** @param {string} headline @param {string} detail @param {Node[]} rules @param {Node[]} remedy */
function announce(headline, detail = "", rules = [], remedy = []) {
  byId("headline").textContent = headline;
  byId("detail").textContent = detail;
  byId("rules").replaceChildren(...rules);
  byId("remedy").replaceChildren(...remedy);
}

/** Whether a winning line can have a capture or a pawn move. @param {Position} position */
const mayResetClock = ({ pieces }) => pieces.length > 3 || pieces.some(({ letter }) => /p/i.test(letter));

/** @param {Count} count @param {Position} position */
function ruleItem({ rule, fits, spare }, position) {
  const name = RULES[rule] ?? rule;
  const moves = Math.floor(spare / 2);
  if (fits === "unknown") return html("li", { class: "unknown" }, `May fit ${name}: the count can restart`);
  if (fits === "no") return html("li", { class: "missed" }, `Misses ${name} by ${counted(-moves, "move")}`);
  const exact = rule !== "fifty_moves" || !mayResetClock(position);
  if (moves <= 0) return html("li", {}, `Fits ${name}${exact ? ", with no move to spare" : ""}`);
  return html("li", {}, `Fits ${name}, with ${exact ? "" : "at least "}${counted(moves, "move")} to spare`);
}

/** @param {Analysis} analysis @param {Position} position */
function announceValue({ plies, stalemate, insufficient_material: dead, counts }, position) {
  const headline = resultWords(plies, position.turn);
  const side = SIDES[position.turn];
  const rules = counts.map((count) => ruleItem(count, position));
  if (stalemate) announce(headline, `${side} is stalemated.`);
  else if (dead) announce(headline, "Too few pieces are left to give mate.");
  else if (plies === null) announce(headline, `${side} to move. Mate cannot be forced.`);
  else if (plies === 0) announce(headline, `${side} is in check and has no move.`);
  else announce(headline, `${side} to move. ${counted(plies, "ply", "plies")} with best play.`, rules);
}

/** @param {Error & {command?: string}} error */
function announceError({ message, command }) {
  const retry = button({}, retryFailures, "Try again");
  if (!command) announce("No verdict", message, [], [retry]);
  else announce("No table yet", "It is too large to solve here. Make it with:", [], [html("code", {}, command), retry]);
}

/** @param {Shown} shown */
export function showVerdict({ position, analysis }) {
  showWait("solving", analysis.wait);
  const state = analysis.value ?? analysis.error ?? Boolean(analysis.wait);
  if (!isNew("verdict", state, position.fen)) return;
  if (analysis.value) announceValue(analysis.value, position);
  else if (analysis.error) announceError(analysis.error);
  else announce(analysis.wait ? "Solving…" : "Asking…", analysis.wait && "An ending is solved once, and then it is instant.");
}

/** For a view without a position. @param {string} [failure] */
export function showFailure(failure) {
  showWait("solving", undefined);
  if (!isNew("verdict", failure, undefined)) return;
  const remedy = [button({}, openAddress, "Try again"), html("a", { class: "button", href: "./" }, "Open 8×8")];
  if (failure) announce("This link cannot be opened", failure, [], remedy);
  else announce("Loading…");
}
